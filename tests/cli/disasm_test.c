#include "tests/load/inputs.h"

Test(cli_disasm, the_listing_equals_that_of_llvm_objdump)
{
    g_autoptr(Folder) folder = folder_new();
    write_hip_source(folder);
    prepare_with_shell(
        folder, COMPILE_HIP
        " -O0 --offload-arch=gfx942 --offload-device-only --no-gpu-bundle-output -c -o k.co && "
        "lines() { grep '// 0' | grep -v 's_nop\\|s_code_end' | sed 's/ <.*//; s/  */ /g; s/ "
        "*\\/\\//\\/\\//'; } && "
        "$WAVESIM disasm k.co | lines >ours && llvm-objdump-22 -d k.co | lines >theirs && "
        "test $(wc -l <ours) -gt 100 && diff ours theirs >&2");
}

Test(cli_disasm, json_has_addresses_lines_and_branch_targets)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s", "top:\n v_mov_b32 v0, 1234\n\n s_cbranch_scc0 top\n");
    g_autoptr(Outcome) outcome =
        run_wavesim(folder, "disasm", "k.s", "--mcpu=tahiti", "--format=json", NULL);
    cr_assert_eq(outcome->status, 0);
    cr_expect_eq(json_number_at(outcome->json, "version"), 1);
    cr_expect_str_eq(json_text_at(outcome->json, "instructions.0.text"), "v_mov_b32_e32 v0, 0x4d2");
    cr_expect_str_eq(json_text_at(outcome->json, "instructions.0.target"), "gfx600");
    cr_expect_eq(json_number_at(outcome->json, "instructions.0.size"), 8);
    cr_expect_eq(json_number_at(outcome->json, "instructions.1.address"), 8);
    cr_expect_eq(json_number_at(outcome->json, "instructions.1.line"), 4);
    cr_expect_eq(json_number_at(outcome->json, "instructions.1.branch_target"), 0);
}

Test(cli_disasm, an_unknown_word_is_listed_and_is_not_clean)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write_bytes(folder, "k.bin", (const uint32_t[]){0xffffffff, 0xbf810000}, 8);
    g_autoptr(Outcome) outcome = run_wavesim(folder, "disasm", "k.bin", "--mcpu=gfx900", NULL);
    cr_expect_eq(outcome->status, 3);
    EXPECT_MENTIONS(outcome->out, ".long 0xffffffff");
    EXPECT_MENTIONS(outcome->out, "s_endpgm");
    EXPECT_MENTIONS(outcome->err, "1 word is no instruction");
}
