#include "tests/support/cli.h"

#include <criterion/criterion.h>

#define TARGET ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n"
#define WRONG "ds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm\n"
#define ASSEMBLE "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "

// Every third is wrong.
static void write_functions(const Folder *folder, const char *name, uint32_t count)
{
    g_autoptr(GString) text = g_string_new(TARGET);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(text, ".type f%u,@function\nf%u:\n%s", i, i,
                               i % 3 == 0 ? WRONG : "s_endpgm\n");
    folder_write(folder, name, text->str);
}

static void expect_summary(const Outcome *outcome, int status, uint32_t functions, uint32_t errors)
{
    cr_assert_eq(outcome->status, status, "%s%s", outcome->out, outcome->err);
    cr_expect_eq(json_number_at(outcome->json, "summary.functions"), functions);
    cr_expect_eq(json_number_at(outcome->json, "summary.errors"), errors);
}

Test(cli_check, the_exit_status_is_the_verdict)
{
    static const struct {
        const char *text, *flags;
        int status;
    } rows[] = {
        {"s_endpgm", "", 0},
        {WRONG, "", 1},
        {"ds_write_b32 v0, v0\ns_barrier", "", 3},
        {"ds_read_b32 v0, v0\ns_barrier", "--pedantic", 0},
        {"ds_read_b32 v0, v0\ns_barrier", "--werror --pedantic", 1},
        {"v_mov_b32 v0, v1", "--entry function", 1},
        {"no_such_instruction", "", 2},
        {"s_endpgm", "--entry shader", 2},
        {"s_endpgm", "--shard 3/2", 2},
        {"s_setpc_b64 s[4:5]", "", 3},
    };
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        folder_write(folder, "a.s", rows[i].text);
        g_autoptr(Outcome) outcome =
            run_shell(folder, "$WAVESIM check - --mcpu gfx900 %s < a.s", rows[i].flags);
        cr_expect_eq(outcome->status, rows[i].status, "%s %s", rows[i].text, rows[i].flags);
    }
}

Test(cli_check, a_folder_has_each_function_checked_once_and_in_its_source)
{
    g_autoptr(Folder) folder = folder_new();
    write_functions(folder, "tree/source/z.s", 3);
    folder_write(folder, "tree/notes.txt", "s_endpgm is not code here");
    folder_write(folder, "tree/.hidden/b.s", TARGET WRONG);
    prepare_with_shell(folder, ASSEMBLE "tree/source/z.s -o tree/a.o && ln -s . tree/loop");
    g_autoptr(Outcome) outcome = run_wavesim(folder, "check", "tree", "--format", "json", NULL);
    expect_summary(outcome, 1, 3, 1);
    cr_expect_str_eq(json_text_at(outcome->json, "findings.0.file"), "tree/source/z.s");

    folder_write(folder, "empty/notes.txt", "nothing");
    g_autoptr(Outcome) empty = run_wavesim(folder, "check", "empty", NULL);
    cr_expect_eq(empty->status, 2);
    g_autoptr(Outcome) other = run_wavesim(folder, "check", "tree", "--kernel", "absent", NULL);
    cr_expect_eq(other->status, 2);

    prepare_with_shell(folder, "iconv -t UTF-16 tree/source/z.s >tree/wide.s");
    g_autoptr(Outcome) unreadable = run_wavesim(folder, "check", "tree", NULL);
    cr_expect(unreadable->status == 2 && strstr(unreadable->err, "wide.s: is UTF-16"));
}

Test(cli_check, a_closed_standard_input_does_not_reach_the_assembler)
{
    g_autoptr(Folder) folder = folder_new();
    write_functions(folder, "a.s", 2);
    g_autoptr(Outcome) outcome = run_shell(folder, "$WAVESIM check a.s --format json <&-");
    expect_summary(outcome, 1, 2, 1);
}

Test(cli_check, a_bad_file_does_not_hide_the_others)
{
    g_autoptr(Folder) folder = folder_new();
    write_functions(folder, "a.s", 2);
    g_autoptr(Outcome) outcome =
        run_wavesim(folder, "check", "absent.s", "a.s", "--format", "json", NULL);
    expect_summary(outcome, 2, 2, 1);
    cr_expect_eq(json_number_at(outcome->json, "summary.incomplete"), 1);
    cr_expect_not_null(strstr(outcome->err, "absent.s"));
}

Test(cli_check, shards_share_out_the_functions_and_threads_change_nothing)
{
    g_autoptr(Folder) folder = folder_new();
    write_functions(folder, "a.s", 90);
    prepare_with_shell(folder, ASSEMBLE "a.s -o a.o && cp a.o b.o");
    double functions = 0;
    double errors = 0;
    for (uint32_t shard = 1; shard <= 3; shard++) {
        g_autoptr(Outcome) part =
            run_shell(folder, "$WAVESIM check a.o --format json --shard %u/3", shard);
        cr_expect_gt(json_number_at(part->json, "summary.functions"), 15);
        functions += json_number_at(part->json, "summary.functions");
        errors += json_number_at(part->json, "summary.errors");
    }
    cr_expect(functions == 90 && errors == 30);

    g_autoptr(Outcome) one = run_shell(folder, "$WAVESIM check a.o a.s b.o --format json -j1");
    g_autoptr(Outcome) many = run_shell(folder, "$WAVESIM check a.o a.s b.o --format json -j5");
    expect_summary(one, 1, 270, 90);
    cr_expect_str_eq(one->out, many->out);
}

Test(cli_check, a_kernel_is_checked_with_its_callees)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s",
                 TARGET ".type k,@function\nk: s_call_b64 s[30:31], helper\ns_endpgm\n"
                        ".type other,@function\nother:\n" WRONG
                        ".type helper,@function\nhelper: s_setpc_b64 s[30:31]\n");
    g_autoptr(Outcome) outcome = run_shell(folder, "$WAVESIM check a.s --kernel k --format json");
    expect_summary(outcome, 1, 2, 1);
    cr_expect_str_eq(json_text_at(outcome->json, "findings.0.function"), "helper");
}

// Opening the pipe for writing returns once check reads it, so the signal comes between two files.
Test(cli_check, ctrl_c_gives_a_partial_report)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET "s_endpgm");
    g_autoptr(Outcome) outcome =
        run_shell(folder, "mkfifo pipe; $WAVESIM check a.s pipe -j1 --format json & "
                          "exec 3> pipe; kill -INT $!; cat a.s >&3; exec 3>&-; wait $!");
    expect_summary(outcome, 3, 1, 0);
    cr_expect_not_null(strstr(json_text_at(outcome->json, "findings.0.message"), "interrupted"));
}

Test(cli_fix, prints_the_result_and_writes_in_place_only_when_asked)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET WRONG);
    g_autoptr(Outcome) printed = run_wavesim(folder, "fix", "a.s", NULL);
    cr_expect_eq(printed->status, 0);
    cr_expect_str_eq(printed->out, TARGET
                     "ds_read_b32 v1, v0\ns_waitcnt lgkmcnt(0)\nv_mov_b32 v2, v1\ns_endpgm\n");
    g_autofree char *untouched = folder_read(folder, "a.s", NULL);
    cr_expect_str_eq(untouched, TARGET WRONG);

    g_autoptr(Outcome) quiet = run_wavesim(folder, "fix", "-i", "a.s", NULL);
    g_autofree char *replaced = folder_read(folder, "a.s", NULL);
    cr_expect_str_empty(quiet->out);
    cr_expect_str_eq(replaced, printed->out);
}

Test(cli_fix, says_what_it_cannot_do)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET "ds_read_b32 v1, v0\n.long 0x7e040301\n");
    g_autoptr(Outcome) left = run_wavesim(folder, "fix", "a.s", NULL);
    cr_expect_eq(left->status, 1);
    cr_expect_not_null(strstr(left->err, "a.s:3:1: error"), "%s", left->err);

    prepare_with_shell(folder, ASSEMBLE "a.s -o a.o && cp a.o before.o");
    g_autoptr(Outcome) binary = run_wavesim(folder, "fix", "-i", "a.o", NULL);
    cr_expect_eq(binary->status, 2);
    cr_expect_not_null(strstr(binary->err, "machine code"), "%s", binary->err);
    prepare_with_shell(folder, "cmp a.o before.o");
}
