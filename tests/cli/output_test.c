#include "tests/load/inputs.h"

static Folder *folder_with_code(void)
{
    Folder *folder = folder_new();
    folder_write(
        folder, "k.s",
        ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n.rept 200\ns_nop 0\n.endr\ns_trap 2\n");
    prepare_with_shell(folder, "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "
                               "k.s -o k.o; echo old >out");
    return folder;
}

Test(cli_output, a_full_disk_is_an_error)
{
    static const char *const commands[] = {"--version >/dev/full",   "info --help >/dev/full",
                                           "info k.o >/dev/full",    "disasm k.o -o /dev/full",
                                           "run k.o -o /dev/full",   "run k.o --trace /dev/full",
                                           "device mi100 >/dev/full"};
    g_autoptr(Folder) folder = folder_with_code();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        EXPECT_REFUSED(run_shell(folder, "$WAVESIM %s", commands[i]), 2, "No space left on device");
}

Test(cli_output, a_failure_leaves_the_old_file_and_no_other)
{
    g_autoptr(Folder) folder = folder_with_code();
    EXPECT_REFUSED(run_shell(folder, "ulimit -f 2; $WAVESIM disasm k.o -o out"), 2,
                   "out: cannot write: File too large");
    EXPECT_REFUSED(run_wavesim(folder, "disasm", "k.o", "--kernel", "none", "-o", "out", NULL), 2,
                   "has no kernel");
    EXPECT_REFUSED(run_wavesim(folder, "disasm", "k.o", "-o", "absent/out", NULL), 2,
                   "No such file");
    prepare_with_shell(folder,
                       "test \"$(cat out)\" = old && test \"$(ls -A | xargs)\" = 'k.o k.s out'");
}

// The command waits for its input, with its output open.
Test(cli_output, a_killed_command_leaves_the_old_file_and_no_other)
{
    g_autoptr(Folder) folder = folder_with_code();
    prepare_with_shell(folder, "mkfifo pipe; $WAVESIM disasm pipe -o out & exec 3>pipe; "
                               "ls .wavesim-* && kill $! && ! wait $! && "
                               "test \"$(cat out)\" = old && ! ls .wavesim-*");
}

Test(cli_output, an_input_is_not_overwritten_by_a_report)
{
    g_autoptr(Folder) folder = folder_with_code();
    EXPECT_REFUSED(run_wavesim(folder, "info", "k.o", "-o", "./k.o", NULL), 2, "would overwrite");
    prepare_with_shell(folder, "$WAVESIM info k.o");
}

// script(1) gives the command a terminal.
Test(cli_output, colour_is_only_for_a_terminal_that_wants_it)
{
    static const struct {
        const char *command;
        bool has_colour;
    } cases[] = {
        {"script -qc '$WAVESIM run k.o' /dev/null", true},
        {"NO_COLOR= script -qc '$WAVESIM run k.o' /dev/null", true},
        {"NO_COLOR=1 script -qc '$WAVESIM run k.o' /dev/null", false},
        {"TERM=dumb script -qc '$WAVESIM run k.o' /dev/null", false},
        {"script -qc '$WAVESIM run k.o -o out; cat out' /dev/null", false},
        {"$WAVESIM run k.o", false},
    };
    g_autoptr(Folder) folder = folder_with_code();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = run_shell(
            folder, "unset NO_COLOR; export TERM=xterm SHELL=/bin/sh; %s", cases[i].command);
        EXPECT_MENTIONS(outcome->out, "error");
        cr_expect_eq(strstr(outcome->out, "\x1b[1") != NULL, cases[i].has_colour, "%s",
                     cases[i].command);
    }
}
