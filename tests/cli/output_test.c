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
    prepare_with_shell(folder, "mkfifo pipe; for signal in TERM HUP USR1 PIPE ALRM XCPU RTMIN; do "
                               "ulimit -c 0; $WAVESIM disasm pipe -o out & exec 3>pipe; "
                               "ls .wavesim-* && kill -s $signal $! && ! wait $! && exec 3>&- && "
                               "test \"$(cat out)\" = old && ! ls .wavesim-* || exit 1; done");
}

static Folder *folder_with_inputs(void)
{
    Folder *folder = folder_with_code();
    folder_write(folder, "main.s",
                 ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n.include \"part.inc\"\n"
                 "s_endpgm\n.rodata\n.incbin \"table.bin\"\n");
    folder_write(folder, "part.inc", "s_nop 0\n");
    folder_write(folder, "launch.json",
                 "{\"code\": \"main.s\", \"args\": [{\"buffer\": \"u8\", \"file\": \"in.bin\", "
                 "\"expect\": \"want.bin\"}, {\"contents\": \"packed.bin\"}]}");
    prepare_with_shell(folder, "for f in in want packed table; do printf '\\1\\2\\3\\4' >$f.bin; "
                               "done; ln -s main.s link; ln main.s twin; mkdir d; cp k.s d; "
                               "$WAVESIM device mi25 -o mi25.json; "
                               "$WAVESIM check k.s --write-baseline known.json");
    return folder;
}

Test(cli_output, no_output_replaces_an_input_or_another_output)
{
    static const char *const commands[] = {
        "info k.o -o ./k.o",
        "disasm main.s -o part.inc",
        "check main.s -o link",
        "check main.s -o twin",
        "check main.s -o table.bin",
        "check d -o d/k.s",
        "check - -o k.s <k.s",
        "check k.s --write-baseline k.s",
        "check k.s --baseline known.json -o known.json",
        "check k.s --write-baseline new -o new",
        "fix main.s -o main.s",
        "fix main.s -o part.inc",
        "run launch.json -o main.s",
        "run launch.json --trace launch.json",
        "run launch.json --trace part.inc",
        "run launch.json -o in.bin",
        "run launch.json -o want.bin",
        "run launch.json -o packed.bin",
        "run launch.json --device mi25.json -o mi25.json",
        "run launch.json --trace new -o ./new",
        "run main.s --arg 'u8[4],save=want.bin' --arg 'u8[4],expect=want.bin'",
        "run main.s --arg 'u8[],file=in.bin,save=in.bin' -o in.bin",
        "view launch.json --screenshot launch.json",
    };
    g_autoptr(Folder) folder = folder_with_inputs();
    const char *survey = "find . -type f | sort | xargs cksum";
    g_autoptr(Outcome) before = run_shell(folder, "%s", survey);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        EXPECT_REFUSED(run_shell(folder, "$WAVESIM %s >/dev/null", commands[i]), 2,
                       "would overwrite");
        g_autoptr(Outcome) after = run_shell(folder, "%s", survey);
        cr_assert_str_eq(after->out, before->out, "%s", commands[i]);
    }
}

Test(cli_output, what_is_meant_to_be_updated_may_be)
{
    g_autoptr(Folder) folder = folder_with_inputs();
    prepare_with_shell(folder,
                       "$WAVESIM run main.s --arg 'u8[],file=in.bin,save=./in.bin' && "
                       "$WAVESIM fix -i main.s && "
                       "$WAVESIM check k.s --baseline known.json --write-baseline known.json"
                       " && $WAVESIM run launch.json -o /dev/null --trace /dev/null");
}

// The sanitizers cannot start under such a limit.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
Test(cli_output, running_out_of_memory_is_a_message)
{
    g_autoptr(Folder) folder = folder_with_code();
    folder_write(folder, "big.s", ".rept 600000\ns_nop 0\n.endr\ns_endpgm\n");
    prepare_with_shell(folder, "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "
                               "big.s -o big.o");
    static const char *const commands[] = {"check -j2", "run -j2 --grid 8"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        EXPECT_REFUSED(run_shell(folder, "ulimit -v 50000; $WAVESIM %s big.o -o out", commands[i]),
                       3, "out of memory");
    prepare_with_shell(folder, "test \"$(cat out)\" = old && ! ls .wavesim-*");
}

// Many small allocations, on two threads, leave none for GLib's own message.
Test(cli_output, running_out_of_memory_bit_by_bit_is_no_crash)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s",
                 "s_load_dwordx2 s[4:5], s[0:1], 0\n v_lshl_add_u32 v1, s2, 6, v0\n"
                 "v_lshlrev_b32 v1, 2, v1\n s_waitcnt 0\n global_store_dword v1, v0, s[4:5]\n");
    prepare_with_shell(folder, "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "
                               "k.s -o k.o");
    for (uint32_t mib = 20; mib <= 44; mib += 3) {
        g_autoptr(Outcome) run = run_shell(
            folder, "ulimit -v %u; $WAVESIM run k.o -j2 --grid 20000 --arg 'u32[1280000]'",
            mib << 10);
        cr_expect(run->status == 0 || (run->status <= 3 && strstr(run->err, "memory") != NULL) ||
                      (run->status == 3 && strstr(run->out, "memory") != NULL),
                  "%u MiB: status %d: %s", mib, run->status, run->err);
    }
}
#endif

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
