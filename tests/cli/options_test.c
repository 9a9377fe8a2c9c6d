#include "tests/load/inputs.h"

Test(cli_options, flags_are_taken_as_compilers_spell_them)
{
    static const char *const spellings[] = {"'a b.s' --mcpu gfx900 -I inc --defsym N=1",
                                            "-mcpu=gfx900 -Iinc --defsym=N=1 'a b.s'",
                                            "--mcpu=gfx900 --include=inc -defsym N=1 -- -dash.s",
                                            "-dash.s --mcpu gfx900 -I inc --defsym N=1",
                                            "- --mcpu gfx900 -I inc --defsym N=1 -o - <'a b.s'"};
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a b.s", ".include \"i\"\n");
    folder_write(folder, "-dash.s", ".include \"i\"\n");
    folder_write(folder, "inc/i", "s_nop N\n");
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(Outcome) outcome = run_shell(folder, "$WAVESIM disasm %s", spellings[i]);
        cr_expect(outcome->status == 0 && strstr(outcome->out, "s_nop 1"), "%s: %s", spellings[i],
                  outcome->err);
    }
}

Test(cli_options, a_mistake_gets_a_hint)
{
    static const char *const cases[][2] = {
        {"info k.s --mpcu gfx900", "did you mean '--mcpu'?"},
        {"info k.s --offload-arch=gfx900", "did you mean '--mcpu'?"},
        {"info k.s --zzz", "'wavesim info --help' lists the flags"},
        {"info k.s --format jsno", "did you mean 'json'?"},
        {"info k.s --format sarif", "takes text or json"},
        {"info k.s --wave-size 16", "takes 32 or 64"},
        {"info k.s --block 0", "a whole number from 1 to 1024"},
        {"info k.s --mcpu", "--mcpu needs a value"},
        {"info k.s --brief=yes", "takes no value"},
        {"run k.s -j many", "-j takes a whole number"},
        {"info", "info needs FILE"},
        {"info a b", "'b' is one too many"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_REFUSED(run_shell(NULL, "$WAVESIM %s", cases[i][0]), 2, cases[i][1]);
}
