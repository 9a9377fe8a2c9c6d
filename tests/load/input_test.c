#include "tests/load/inputs.h"

Test(load_input, a_file_without_gpu_code_is_refused_by_what_it_is)
{
    static const struct {
        const char *command, *part;
    } cases[] = {
        {":", "is empty"},
        {"printf ' \\r\\n\\n'", "is empty"},
        {"cat \"$WAVESIM\"", "holds no AMD GPU code"},
        {"echo s_endpgm | gzip", "is compressed"},
        {"printf '\\377\\376s\\000_\\000'", "UTF-16"},
        {"printf 's_nop 0\\000\\n%70s\\n' s_endpgm", "has a zero byte at offset 7"},
        {"echo '{\"grid\": 1}'", "is JSON, not code"},
        {"echo 'define void @f() { ret void }' | llvm-as-22", "bitcode"},
        {"llc-22 -mtriple=r600 -mcpu=cypress -filetype=obj </dev/null", "R600"},
        {"printf '\\000\\000\\201\\277\\000'", "no whole number of words"},
    };
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        prepare_with_shell(folder, "%s >input", cases[i].command);
        g_autoptr(GError) error = refusal_of(folder, "input", OPTIONS(.mcpu = "gfx900"));
        EXPECT_MENTIONS(error->message, cases[i].part);
    }
    g_autoptr(GError) absent = refusal_of(folder, "absent", NO_OPTIONS);
    EXPECT_MENTIONS(absent->message, "No such file");
}

Test(load_input, raw_code_is_one_function_for_the_given_target)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write_bytes(folder, "named-like-text.s", (const uint32_t[]){0x7e000281, 0xbfb00000}, 8);
    g_autoptr(Program) program =
        load_file(folder, "named-like-text.s", OPTIONS(.mcpu = "gfx1100", .wave_size = 64));
    g_autofree char *code = instructions_of(program);
    cr_expect_str_eq(code, "v_mov_b32_e32 v0, 1\ns_endpgm\n");
    cr_expect_eq(function_named(program, "code")->wave_size, 64);
    g_autoptr(GError) error = refusal_of(folder, "named-like-text.s", NO_OPTIONS);
    EXPECT_MENTIONS(error->message, "--mcpu");
}

Test(load_input, a_folder_is_searched_by_content_and_name)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(folder,
                       "echo s_endpgm >gpu.amdgcn; echo s_endpgm >notes.txt; echo ret >host.s; "
                       "llvm-mc-22 -triple=amdgcn -mcpu=gfx900 -filetype=obj gpu.amdgcn -o gpu; "
                       "llvm-mc-22 -triple=x86_64 -filetype=obj host.s -o host.o");
    const char *const names[] = {"gpu.amdgcn", "gpu", "notes.txt", "host.s", "host.o"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = folder_path(folder, names[i]);
        cr_expect_eq(load_recognises(path, NO_OPTIONS), g_str_has_prefix(names[i], "gpu"), "%s",
                     names[i]);
    }
}
