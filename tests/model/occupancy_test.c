#include "sim/model/occupancy.h"

#include "tests/load/inputs.h"

enum { KERNELS = 24 };

// Kernels that claim random registers and LDS, for random blocks.
static char *random_kernels(const Target *target, GRand *random)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < KERNELS; i++) {
        // LLVM leaves out that LDS comes in granules, so these sizes need no rounding.
        uint32_t lds = i % 3 == 0 ? 5120 * g_rand_int_range(random, 1, 6) : 4;
        uint32_t block = 64 << g_rand_int_range(random, 0, 3);
        g_string_append_printf(
            text,
            "@lds%u = internal addrspace(3) global [%u x i8] poison\n"
            "define amdgpu_kernel void @k%u() \"amdgpu-flat-work-group-size\"=\"%u,%u\" {\n"
            "  store volatile i8 0, ptr addrspace(3) @lds%u\n"
            "  call void asm sideeffect \"\", \"~{v%d},~{s%d}",
            i, lds, i, block, block, i, g_rand_int_range(random, 0, 256 >> i % 4),
            g_rand_int_range(random, 0, 40));
        if (target_has(target, FEATURE_AGPRS))
            g_string_append_printf(text, ",~{a%d}", g_rand_int_range(random, 0, 64));
        g_string_append(text, "\"()\n  ret void\n}\n");
    }
    return g_string_free(text, FALSE);
}

Test(model_occupancy, equals_that_of_llvm)
{
    static const char *const targets[][2] = {
        {"gfx700", ""},  {"gfx803", ""},  {"gfx908", ""},         {"gfx90a", ""},
        {"gfx950", ""},  {"gfx1010", ""}, {"gfx1030", "+cumode"}, {"gfx1100", "+wavefrontsize64"},
        {"gfx1102", ""}, {"gfx1200", ""}};
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t t = 0; t < G_N_ELEMENTS(targets); t++) {
        g_autofree char *source = random_kernels(target_by_name(targets[t][0]), random);
        folder_write(folder, "k.ll", source);
        prepare_with_shell(folder, "llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=%s -mattr=%s k.ll",
                           targets[t][0], targets[t][1]);
        g_autoptr(Program) program = load_file(folder, "k.s", NO_OPTIONS);
        g_autofree char *assembly = folder_read(folder, "k.s", NULL);
        const char *comment = assembly;
        cr_assert_eq(program->functions->len, KERNELS);
        for (guint i = 0; i < KERNELS; i++) {
            const Function *kernel = &g_array_index(program->functions, Function, i);
            comment = strstr(comment, "; Occupancy: ") + strlen("; Occupancy: ");
            uint64_t wanted = g_ascii_strtoull(comment, NULL, 10);
            Occupancy occupancy = occupancy_of(program->target, kernel, kernel->max_block_size,
                                               kernel->descriptor.lds_bytes);
            // LLVM does not round what the registers allow down to whole workgroups.
            uint32_t waves = occupancy.limit == LIMIT_VGPRS ? occupancy.register_waves
                                                            : occupancy.waves_per_simd;
            cr_expect_eq(waves, wanted, "%s %s: %u, not %u, by %s", targets[t][0], kernel->name,
                         waves, (uint32_t)wanted, occupancy_limit_name(occupancy.limit));
        }
    }
}
