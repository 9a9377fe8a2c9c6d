#include "tests/load/inputs.h"
#include "tests/support/program.h"

#define KERNEL "programs.0.functions.0."

Test(cli_info, a_hip_kernel_is_demangled_with_its_arguments)
{
    g_autoptr(Folder) folder = folder_new();
    write_hip_source(folder);
    prepare_with_shell(folder, COMPILE_HIP " --offload-arch=gfx90a:xnack- -c -o k.o");
    g_autoptr(Outcome) text = run_wavesim(folder, "info", "k.o", NULL);
    EXPECT_MENTIONS(text->out, "gfx90a:xnack-: 3 kernels, 1 function without a descriptor\n");
    EXPECT_MENTIONS(
        text->out,
        "\nkernel ns::scale<float>(float*, float)\n  symbol     _ZN2ns5scaleIfEEvPT_S1_\n");
    EXPECT_MENTIONS(text->out, "2. float: a value of 4 bytes at offset 8\n");
    EXPECT_MENTIONS(text->out, "variable bias: 4 bytes\n");

    g_autoptr(Outcome) json =
        run_wavesim(folder, "info", "k.o", "--kernel=scale<int>", "--format=json", NULL);
    cr_expect_str_eq(json_text_at(json->json, "programs.0.target_id"), "gfx90a:xnack-");
    cr_expect_str_eq(json_text_at(json->json, KERNEL "arguments.0.type"), "int*");
    cr_expect_str_eq(json_text_at(json->json, KERNEL "arguments.0.kind"), "global_buffer");
    cr_expect_eq(json_number_at(json->json, KERNEL "max_block"), 1024);
    cr_expect_null(json_at(json->json, "programs.0.functions.1"));
    EXPECT_REFUSED(run_wavesim(folder, "info", "k.o", "--kernel=scael", NULL), 2,
                   "did you mean 'scale'?");
}

// A CU of gfx900 has 64 KiB of LDS, and four SIMDs of 256 VGPRs.
Test(cli_info, occupancy_names_what_limits_it)
{
    static const struct {
        const char *flags, *limit;
        uint32_t waves;
    } cases[] = {{"", "vgprs", 3},
                 {"--lds 0x7000", "lds", 2},
                 {"--block 64", "vgprs", 3},
                 {"--block 64 --lds 12288", "lds", 1}};
    g_autoptr(Folder) folder = folder_new();
    g_autofree char *source =
        kernel_text("gfx900", 64, "v_mov_b32 v70, s9\ns_endpgm",
                    ".amdhsa_next_free_vgpr 84\n.amdhsa_group_segment_fixed_size "
                    "4096\n.amdhsa_private_segment_fixed_size 20");
    folder_write(folder, "k.s", source);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome =
            run_shell(folder, "$WAVESIM info k.s --format json %s", cases[i].flags);
        cr_expect_str_eq(json_text_at(outcome->json, KERNEL "occupancy.limit"), cases[i].limit);
        cr_expect_eq(json_number_at(outcome->json, KERNEL "occupancy.waves_per_simd"),
                     cases[i].waves);
        cr_expect(json_number_at(outcome->json, KERNEL "vgprs") == 71 &&
                  json_number_at(outcome->json, KERNEL "sgprs") == 10);
        cr_expect(json_number_at(outcome->json, KERNEL "lds") == 4096 &&
                  json_number_at(outcome->json, KERNEL "scratch") == 20);
    }
}

Test(cli_info, agprs_are_counted_where_hand_written_metadata_hides_them)
{
    g_autoptr(Folder) folder = folder_new();
    g_autofree char *kernel =
        kernel_text("gfx942", 64, "v_accvgpr_write_b32 a99, v7\ns_endpgm", NULL);
    g_autofree char *source = g_strconcat(
        kernel,
        ".amdgpu_metadata\namdhsa.version: [1, 0]\namdhsa.kernels:\n"
        "  - {.name: k, .symbol: k.kd, .vgpr_count: 256, .sgpr_count: 64, .wavefront_size: 64,\n"
        "     .kernarg_segment_size: 0, .kernarg_segment_align: 8, .max_flat_workgroup_size: 64,\n"
        "     .group_segment_fixed_size: 0, .private_segment_fixed_size: "
        "0}\n.end_amdgpu_metadata\n",
        NULL);
    folder_write(folder, "k.s", source);
    g_autoptr(Outcome) outcome = run_wavesim(folder, "info", "k.s", NULL);
    EXPECT_MENTIONS(outcome->out, "8 VGPRs, 100 AGPRs");
}

Test(cli_info, a_name_stays_text)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s", ".type f,@function\nf: s_endpgm\n");
    prepare_with_shell(folder,
                       "llvm-mc-22 -triple=amdgcn -mcpu=gfx900 -filetype=obj k.s -o k.o && "
                       "llvm-objcopy-22 --redefine-sym \"f=$(printf 'a\"\\033[2J\\377')\" k.o");
    const char *const commands[] = {"info", "disasm"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) text = run_wavesim(folder, commands[i], "k.o", NULL);
        EXPECT_MENTIONS(text->out, "a\"\\x1b[2J");
        g_autoptr(Outcome) json = run_wavesim(folder, commands[i], "k.o", "--format=json", NULL);
        cr_expect_str_eq(
            json_text_at(json->json, i == 0 ? KERNEL "name" : "instructions.0.function"),
            "a\"\x1b[2J\xef\xbf\xbd");
    }
}
