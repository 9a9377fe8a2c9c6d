// LLVM decides where a shader looks for its scratch, for Mesa and for PAL.
#include "tests/support/cli.h"
#include "tests/support/run.h"

#include <criterion/criterion.h>

// Each lane stores its id and a 7 on its stack, and gives back the first plus the second.
#define SHADER                                                                              \
    "define %s void @shader(<4 x i32> inreg %%unused, <4 x i32> inreg %%out, i32 %%id) {\n" \
    "  %%array = alloca [8 x i32], addrspace(5)\n"                                          \
    "  %%index = and i32 %%id, 3\n"                                                         \
    "  %%first = getelementptr i32, ptr addrspace(5) %%array, i32 %%index\n"                \
    "  %%second = getelementptr i32, ptr addrspace(5) %%array, i32 7\n"                     \
    "  store volatile i32 %%id, ptr addrspace(5) %%first\n"                                 \
    "  store volatile i32 7, ptr addrspace(5) %%second\n"                                   \
    "  %%a = load volatile i32, ptr addrspace(5) %%first\n"                                 \
    "  %%b = load volatile i32, ptr addrspace(5) %%second\n"                                \
    "  %%at = shl i32 %%id, 2\n"                                                            \
    "  %%sum = add i32 %%a, %%b\n"                                                          \
    "  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %%sum, <4 x i32> %%out, i32 %%at, "  \
    "i32 0, i32 0)\n"                                                                       \
    "  ret void\n}\n"

static void run_shader(const char *os, const char *stage, const char *mcpu, const char *flags)
{
    g_autoptr(Folder) folder = folder_new();
    g_autofree char *source = g_strdup_printf(SHADER, stage);
    folder_write(folder, "k.ll", source);
    prepare_with_shell(folder, "llc-22 -mtriple=amdgcn--%s -mcpu=%s %s k.ll -o k.s", os, mcpu,
                       flags);
    bool has_pointer = strcmp(os, "mesa3d") == 0;
    g_autofree char *launch = g_strdup_printf(
        "{\"code\": \"k.s\", \"mcpu\": \"%s\", \"grid\": 3, \"block\": 128, \"registers\": "
        "{\"%s\":"
        " [{\"buffer\": \"u32\", \"count\": 128, \"save\": \"out.bin\"}, 512, \"%s\"]}}",
        mcpu, has_pointer ? "s[6:9]" : "s[4:7]",
        g_str_has_prefix(mcpu, "gfx1") ? "0x31016fac" : "0x27fac");
    folder_write(folder, "k.json", launch);
    g_autoptr(Outcome) run = run_wavesim(folder, "run", "k.json", "--werror", NULL);
    cr_assert_eq(run->status, 0, "%s %s %s: %s%s", os, stage, mcpu, run->out, run->err);
    g_autofree uint32_t *out = (uint32_t *)folder_read(folder, "out.bin", NULL);
    for (uint32_t id = 0; id < 128; id++)
        cr_assert_eq(out[id], id + 7, "%s %s %s, work-item %u", os, stage, mcpu, id);
}

Test(exec_scratch, shaders_of_mesa_and_pal_get_theirs)
{
    static const char *const targets[] = {"gfx700", "gfx803", "gfx900", "gfx1030", "gfx1100"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        run_shader("", "amdgpu_vs", targets[i], "");
        run_shader("mesa3d", "amdgpu_cs", targets[i], "");
        run_shader("mesa3d", "amdgpu_vs", targets[i], "");
        run_shader("amdpal", "amdgpu_cs", targets[i], "");
        run_shader("amdpal", "amdgpu_vs", targets[i], "");
    }
    run_shader("amdpal", "amdgpu_cs", "gfx900", "-mattr=+enable-flat-scratch");
    run_shader("amdpal", "amdgpu_vs", "gfx1030", "-mattr=+enable-flat-scratch");
}

#define SPILL(soffset)                                   \
    "buffer_store_dword v0, off, s[8:11], " soffset "\n" \
    "buffer_load_dword v5, off, s[8:11], " soffset "\n"  \
    "s_waitcnt vmcnt(0)\n"
#define REST_OF_DESCRIPTOR "s_mov_b32 s10, -1\n s_mov_b32 s11, 0xe80000\n"
#define FLAT_SPILL                                                                          \
    "s_mov_b32 s9, 0\n scratch_store_dword off, v0, s9\n scratch_load_dword v5, off, s9\n " \
    "s_waitcnt 0\n"

static void expect_round_trip(const char *mcpu, const char *text, const char *registers)
{
    g_autofree char *launch = g_strdup_printf("{\"block\": 192, \"registers\": {%s}}", registers);
    g_autoptr(Run) run = run_cleanly(&(RunSetup){.mcpu = mcpu, .text = text, .launch = launch});
    cr_expect_eq(run->v[5][9], 9, "%s", text);
}

// As ACO writes them, and as LLVM did before it added the offset to the descriptor.
Test(exec_scratch, other_ways_to_find_it_are_read_from_the_code)
{
    expect_round_trip("gfx803", "s_mov_b64 s[8:9], s[0:1]\n" REST_OF_DESCRIPTOR SPILL("s5"), "");
    expect_round_trip(
        "gfx803", "s_load_dwordx2 s[8:9], s[0:1], 0\n s_waitcnt 0\n" REST_OF_DESCRIPTOR SPILL("s3"),
        "");
    expect_round_trip("gfx900",
                      "s_add_u32 flat_scratch_lo, s0, s5\n"
                      "s_addc_u32 flat_scratch_hi, s1, 0x7fff0000\n" FLAT_SPILL,
                      "");
    expect_round_trip("gfx900",
                      "buffer_store_dword v0, off, s[0:3], s32\n"
                      "buffer_load_dword v5, off, s[0:3], s32\n s_waitcnt 0",
                      "");
}

Test(exec_scratch, the_launch_can_name_the_registers_or_set_the_offset)
{
    expect_round_trip("gfx803", "s_or_b64 s[8:9], s[6:7], 0\n" REST_OF_DESCRIPTOR SPILL("s20"),
                      "\"s[6:7]\": \"scratch_address\", \"s20\": \"scratch_wave_offset\"");
    expect_round_trip("gfx803", "s_mov_b64 s[8:9], s[0:1]\n" REST_OF_DESCRIPTOR SPILL("s5"),
                      "\"s5\": 0");
}

static void expect_shader_fault(const char *text, const char *launch, const char *cause)
{
    g_autoptr(Run) run = run_setup(&(RunSetup){.mcpu = "gfx700", .text = text, .launch = launch});
    const char *message = run_only_finding(run, RULE_MEMORY_FAULT)->message;
    cr_expect_not_null(strstr(message, cause), "%s", message);
}

Test(exec_scratch, a_shader_faults_without_its_descriptor_or_the_right_offset)
{
    expect_shader_fault(".section .AMDGPU.config\n.long 0xb848, 0xc0041, 0xb860, 0x1000\n"
                        ".text\n.type main,@function\nmain:\n" SPILL("s5"),
                        NULL, "builds none");
    expect_shader_fault("s_mov_b64 s[8:9], s[0:1]\n" REST_OF_DESCRIPTOR SPILL("0"), NULL,
                        "add the wave's scratch offset");
    expect_shader_fault("s_mov_b64 s[8:9], s[0:1]\n" REST_OF_DESCRIPTOR SPILL("s6"),
                        "{\"registers\": {\"s5\": \"scratch_wave_offset\"}}",
                        "add the wave's scratch offset");
}

static void expect_fault(const char *mcpu, const char *body, const char *directives,
                         const char *cause)
{
    g_autofree char *text = g_strdup_printf(
        ".amdgcn_target \"amdgcn-amd-amdhsa--%s\"\n.globl k\n.p2align 8\n.type "
        "k,@function\nk:\n%s\n"
        "s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k\n.amdhsa_private_segment_fixed_size 8\n"
        ".amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 16\n%s\n.end_amdhsa_kernel\n",
        mcpu, body, directives);
    g_autoptr(Run) run =
        run_setup(&(RunSetup){.mcpu = mcpu, .text = text, .launch = "{\"grid\": 1, \"block\": 1}"});
    const char *message = run_only_finding(run, RULE_MEMORY_FAULT)->message;
    cr_expect_not_null(strstr(message, cause), "%s", message);
}

#define WITH_OFFSET ".amdhsa_system_sgpr_private_segment_wavefront_offset 1\n"

Test(exec_scratch, each_missing_step_of_the_set_up_is_a_fault_even_in_one_wave)
{
    const char *spill = "buffer_store_dword v0, off, s[0:3], 0";
    expect_fault("gfx700", spill, WITH_OFFSET ".amdhsa_user_sgpr_private_segment_buffer 1",
                 "add the wave's scratch offset");
    expect_fault("gfx900", spill, WITH_OFFSET ".amdhsa_user_sgpr_dispatch_ptr 1",
                 ".amdhsa_user_sgpr_private_segment_buffer 1");
    expect_fault("gfx900", "s_mov_b64 flat_scratch, s[0:1]\n" FLAT_SPILL,
                 WITH_OFFSET ".amdhsa_user_sgpr_flat_scratch_init 1", "plus the wave's offset");
    expect_fault(
        "gfx900",
        "s_mov_b64 s[4:5], src_private_base\n v_mov_b32 v1, s5\n flat_store_dword v[0:1], v0",
        WITH_OFFSET, "flat_scratch");
    expect_fault("gfx1100", "scratch_store_b32 off, v0, off", "",
                 ".amdhsa_enable_private_segment 1");
}
