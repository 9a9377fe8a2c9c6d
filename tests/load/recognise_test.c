#include "tests/load/inputs.h"

#define TARGET ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n"
#define ASSEMBLE "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "

static Folder *folder_with_sources(void)
{
    Folder *folder = folder_new();
    folder_write(folder, "snippet", "ds_read_b32 v1, v0\nv_mov_b32 v2, v1\n");
    folder_write(folder, "wrong.s", TARGET "ds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm\n");
    folder_write(folder, "good.s", TARGET "s_endpgm\n");
    prepare_with_shell(folder, ASSEMBLE "wrong.s -o wrong.o");
    return folder;
}

Test(load_recognise, a_file_has_the_same_verdict_in_a_folder_as_when_named)
{
    static const struct {
        const char *name, *maker, *flags;
        int status;
    } rows[] = {
        {"k.txt", "cp wrong.s", "", 1},
        {"k.s", "cp snippet", "--mcpu gfx900", 1},
        {"k.s", "cp snippet", "", 2},
        {"k.txt", "cp snippet", "--mcpu gfx900", 1},
        {"k.s", "echo .long 0xd86c0000, 0x01000000, 0x7e040301 >", "--mcpu gfx900", 1},
        {"k.lst", "$WAVESIM disasm wrong.s -o", "--mcpu gfx900", 1},
        {"k.bin", "llvm-objcopy-22 -O binary -j .text wrong.o", "--mcpu gfx900", 1},
        {"k.a", "ar rc k.a wrong.o && mv k.a", "", 1},
        {"k.hsaco", "touch", "", 2},
        {"k.o", "touch", "", 2},
        {"k.co", "echo version https://git-lfs.github.com/spec/v1 >", "", 2},
        {"k.co", "head -c 3 wrong.o >", "", 2},
        {"k.co", "ln -s absent", "", 2},
    };
    g_autoptr(Folder) folder = folder_with_sources();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        prepare_with_shell(folder, "rm -rf d && mkdir d && cp good.s d && %s d/%s", rows[i].maker,
                           rows[i].name);
        g_autoptr(Outcome) named =
            run_shell(folder, "$WAVESIM check d/%s %s", rows[i].name, rows[i].flags);
        g_autoptr(Outcome) found = run_shell(folder, "$WAVESIM check d %s", rows[i].flags);
        cr_expect_eq(named->status, rows[i].status, "%s: %s", rows[i].maker, named->err);
        cr_expect_eq(found->status, rows[i].status, "%s: %s", rows[i].maker, found->err);
    }
}

Test(load_recognise, what_is_passed_over_is_counted)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "d/good.s", TARGET "s_endpgm\n");
    folder_write(folder, "d/other.s", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\ns_endpgm\n");
    folder_write(folder, "d/host.s", ".text\nmain: movl $1, %eax\nret\n.long 0\n");
    folder_write(folder, "d/part.inc", "v_mov_b32 v[x], 0\nv_mov_b32 v[y], 0\n");
    folder_write(folder, "d/README.md", "# Use\nWrite this:\n" TARGET);
    folder_write(folder, "d/test.ll",
                 "; CHECK: s_endpgm // 000000000000: BF810000\ndefine void @k()");
    folder_write(folder, "d/.git/k.s", "");
    g_autoptr(Outcome) check = run_shell(folder, "$WAVESIM check d --mcpu gfx900 --format json");
    cr_assert_eq(check->status, 0, "%s", check->err);
    cr_expect_eq(json_number_at(check->json, "summary.passed_over"), 6);
}

Test(load_recognise, only_assembly_speaks_for_its_copy)
{
    g_autoptr(Folder) folder = folder_with_sources();
    prepare_with_shell(folder, "mkdir d && cp wrong.o d/a.hsaco && cp wrong.o d/b.hsaco");
    g_autoptr(Outcome) binaries = run_shell(folder, "$WAVESIM check d");
    EXPECT_MENTIONS(binaries->out, "2 errors in 1 group");
    prepare_with_shell(folder, "sed '/v_mov/s/$/ ; wavesim: ignore missing-wait/' wrong.s "
                               ">d/z.amdgcn && $WAVESIM check d && cp wrong.s d/zz.s");
    g_autoptr(Outcome) texts = run_shell(folder, "$WAVESIM check d");
    cr_expect(texts->status == 1 && g_str_has_prefix(texts->out, "d/zz.s:3"), "%s", texts->out);
}
