// What passes a limit is refused at once, in little memory.
#include "sim/load/bytes.h"
#include "tests/load/launch/plans.h"

// A sanitizer reserves terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MEMORY_CAP ":"
#else
#define MEMORY_CAP "ulimit -v 1000000"
#endif

#define EXPECT_QUICK_REFUSAL(command, part) \
    EXPECT_REFUSED(run_shell(folder, MEMORY_CAP "; timeout 30 $WAVESIM %s", command), 2, part)

static void expect_launch_refused(const Folder *folder, const char *members, const char *part)
{
    g_autofree char *text = g_strdelimit(g_strconcat("{" RAW, members, "}", NULL), "'", '"');
    folder_write(folder, "l.json", text);
    EXPECT_QUICK_REFUSAL("run l.json", part);
}

Test(load_limits, of_a_launch)
{
    static const char *const cases[][2] = {
        {"'grid': 1e10", "must be from 1 to 4294967295"},
        {"'grid': 4e9, 'block': 2", "pass the limit of 2^32 - 1"},
        {"'grid': [1e6, 1e6, 1e6]", "pass the limit of 2^32"},
        {"'block': [64, 64]", "pass the limit of 1024"},
        {"'scratch': 1e9", "must be from 0 to 1048576"},
        {"'warmup': 1e9", "must be from 0 to 1000"},
        {"'args': [{'buffer': 'f32', 'count': 1e12}]", "must be from 0 to 4294967296"},
        {"'args': [{'contents': 'sparse'}]", "limit of 256 MiB"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    prepare_with_shell(folder, "truncate -s 300M sparse");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_launch_refused(folder, cases[i][0], cases[i][1]);

    g_autoptr(GString) buffers = g_string_new("'args': [{'null': true}");
    for (uint32_t i = 0; i < 2000; i++)
        g_string_append(buffers, ", {'buffer': 'f32', 'count': 4e9, 'init': 1}");
    expect_launch_refused(folder, g_string_append(buffers, "]")->str, "but this machine has");
    g_autofree char *brackets = g_strnfill(1000000, '[');
    g_autofree char *deep = g_strconcat("'args': ", brackets, NULL);
    expect_launch_refused(folder, deep, "limit of 64 levels");
    g_autofree char *spaces = g_strnfill(17 << 20, ' ');
    expect_launch_refused(folder, spaces, "limit of 16 MiB");
}

Test(load_limits, of_a_compressed_bundle)
{
    g_autoptr(Folder) folder = folder_new();
    uint8_t header[64] = {'C', 'C', 'O', 'B', 3, 0, 1};
    write_unsigned(header + 16, 8, UINT64_C(1) << 40);
    folder_write_bytes(folder, "huge", header, sizeof header);
    EXPECT_QUICK_REFUSAL("info huge", "limit of 4 GiB");
    write_unsigned(header + 16, 8, UINT64_C(1) << 28);
    folder_write_bytes(folder, "false", header, sizeof header);
    EXPECT_QUICK_REFUSAL("info false", "truncated or damaged");
}

Test(load_limits, of_assembly)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(
        folder,
        "for i in $(seq 70); do echo \".include \\\"$((i + 1))\\\"\" >$i; done; "
        "for i in $(seq 30); do printf '.include \"w%%d\"\\n' $((i + 1)) $((i + 1)) >w$i; done; "
        "echo '.include \"self.s\"' >self.s");
    folder_write(folder, "bss.s", "s_endpgm\n.bss\n.zero 1 << 40\n");
    EXPECT_QUICK_REFUSAL("info 1 --mcpu gfx900", "deeper than the limit of 64");
    EXPECT_QUICK_REFUSAL("info w1 --mcpu gfx900", "limit of 256 MiB");
    EXPECT_QUICK_REFUSAL("info self.s --mcpu gfx900",
                         "self.s:1:1: error: the file includes itself");
    EXPECT_QUICK_REFUSAL("info bss.s --mcpu gfx900", "limit of 4 GiB");
}

// The alarm is brought forward, since the test cannot wait for it.
Test(load_limits, an_assembler_that_runs_out_of_time_is_reported)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "t.s", "s_endpgm\n");
    folder_write(folder, "slow", "#!/bin/sh\nkill -ALRM $$\n");
    EXPECT_REFUSED(
        run_shell(folder, "chmod +x slow; WAVESIM_LLVM_MC=./slow $WAVESIM info t.s --mcpu gfx900"),
        2, "limit of 60 seconds");
}
