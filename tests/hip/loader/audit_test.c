#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_loader, ours_wins_over_the_rpath_of_the_program)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "other.c", "int hipGetDeviceCount(int *count) { return *count = 7; }");
    folder_write(folder, "main.c",
                 "int hipGetDeviceCount(int *);"
                 "int main(void) { int count; hipGetDeviceCount(&count); return 10 + count; }");
    prepare_with_shell(
        folder, "cc -shared other.c -Wl,-soname,libamdhip64.so.6 -o libamdhip64.so.6 && " HIPCC
                " -x c main.c -x none libamdhip64.so.6 -o main "
                "-Wl,--disable-new-dtags,-rpath,\"$PWD\"");
    g_autoptr(Outcome) outcome = run_shell(folder, EXEC " ./main");
    cr_expect_eq(outcome->status, 11, "%s", outcome->err);
}

// The second name is as a wheel has it. Neither file is there.
Test(hip_loader, ours_answers_a_dlopen_of_any_path_as_that_release_of_rocm)
{
    static const char *const cases[][2] = {{"/opt/rocm/lib/libamdhip64.so.5", "5\n"},
                                           {"./libamdhip64-3f2a.so.6.2", "6\n"},
                                           {"libamdhip64.so", "7\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome =
            run_shell(NULL,
                      EXEC " \"${WAVESIM%%/*}/tests/bin/python3\" -c 'import ctypes as c; "
                           "v = c.c_int(); c.CDLL(\"%s\").hipRuntimeGetVersion(c.byref(v)); "
                           "print(v.value // 10000000)'",
                      cases[i][0]);
        cr_expect_str_eq(outcome->out, cases[i][1], "%s", outcome->err);
    }
}
