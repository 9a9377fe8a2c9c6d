#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <string.h>

#define TARGET ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n"
#define FAULT "ds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_waitcnt lgkmcnt(0)\n"
#define RENAMED "s_nop 0\nds_read_b32 v7, v3 offset:8\nv_mov_b32_e64 v9, v7\ns_waitcnt lgkmcnt(0)\n"

typedef struct {
    const char *command;
    int status;
} Step;

static void expect_steps(const Folder *folder, const Step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Outcome) outcome = run_shell(folder, "%s", steps[i].command);
        cr_expect_eq(outcome->status, steps[i].status, "%s: %d\n%s%s", steps[i].command,
                     outcome->status, outcome->out, outcome->err);
    }
}

Test(report_baseline, survives_renamed_registers_but_not_a_new_finding)
{
    static const struct {
        const char *text;
        int status;
    } edits[] = {
        {TARGET RENAMED, 0},
        {TARGET FAULT RENAMED, 1},
        {TARGET "ds_read_b32 v1, v0\nv_not_b32 v2, v1\n", 1},
    };
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET FAULT);
    prepare_with_shell(folder, "$WAVESIM check a.s --write-baseline known.json");
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        folder_write(folder, "a.s", edits[i].text);
        expect_steps(folder, &(Step){"$WAVESIM check a.s --baseline known.json", edits[i].status},
                     1);
    }
}

Test(report_baseline, tells_folders_apart_and_follows_its_checkout)
{
    static const Step steps[] = {
        {"cd one && $WAVESIM check a --write-baseline ci/known.json", 0},
        {"cd one && $WAVESIM check b --baseline ci/known.json", 1},
        {"cd one/b && $WAVESIM check k.s --baseline ../ci/known.json", 1},
        {"cd one/a && $WAVESIM check ./k.s --baseline ../ci/known.json", 0},
        {"cp -r one two && $WAVESIM check $PWD/two/a --baseline two/ci/known.json", 0},
        {"cd two && $WAVESIM check a --baseline ../one/ci/known.json", 0},
        {"cd two && $WAVESIM check b --baseline ../one/ci/known.json", 1},
        {"cd one && $WAVESIM check ../two/a --write-baseline ../two/known.json", 0},
        {"mv two three && $WAVESIM check three/a --baseline three/known.json", 0},
    };
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "one/a/k.s", TARGET FAULT);
    folder_write(folder, "one/b/k.s", TARGET FAULT);
    folder_write(folder, "one/ci/known.json", "");
    expect_steps(folder, steps, G_N_ELEMENTS(steps));
}

Test(report_baseline, replaces_only_a_baseline_and_only_after_a_whole_check)
{
    static const Step steps[] = {
        {"$WAVESIM check a.s --write-baseline known.json && cp known.json before", 0},
        {"$WAVESIM check --write-baseline a.s b.s", 2},
        {"cmp a.s b.s", 0},
        {"$WAVESIM check b.s absent.s --write-baseline known.json", 2},
        {"mkfifo pipe; $WAVESIM check b.s pipe -j1 --write-baseline known.json & "
         "exec 3> pipe; kill -INT $!; exec 3>&-; wait $!",
         1},
        {"$WAVESIM run b.s --write-baseline known.json; cmp known.json before", 0},
        {"$WAVESIM check b.s --write-baseline known.json && ! cmp known.json before", 0},
    };
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET FAULT "s_trap 2\n");
    folder_write(folder, "b.s", TARGET FAULT "s_trap 2\n");
    expect_steps(folder, steps, G_N_ELEMENTS(steps));
}

Test(report_baseline, the_fingerprints_for_github_differ_and_survive_edits)
{
    static const char *const paths[] = {
        "runs.0.results.0.partialFingerprints.primaryLocationLineHash",
        "runs.0.results.1.partialFingerprints.primaryLocationLineHash"};
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET FAULT FAULT);
    g_autoptr(Outcome) before = run_wavesim(folder, "check", "a.s", "--format", "sarif", NULL);
    folder_write(folder, "a.s", TARGET RENAMED RENAMED);
    g_autoptr(Outcome) after = run_wavesim(folder, "check", "./a.s", "--format", "sarif", NULL);
    cr_expect_str_neq(json_text_at(before->json, paths[0]), json_text_at(before->json, paths[1]));
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        cr_expect_str_eq(json_text_at(before->json, paths[i]), json_text_at(after->json, paths[i]));
}

Test(report_baseline, version_1_covers_later_uses_of_its_load_and_no_other_load)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(
        folder, "known.json",
        "{\"version\":1,\"baseline\":[{\"file\":\"a.s\",\"target\":\"gfx900\","
        "\"function\":\"code\",\"rule\":\"missing-wait\",\"instruction\":\"v_mov_b32_e32 v4, v2\","
        "\"related\":\"ds_read_b64 v[2:3], v0\",\"count\":1}]}");
    folder_write(folder, "a/a.s",
                 TARGET "ds_read_b64 v[2:3], v0\nv_mov_b32 v4, v2\nv_not_b32 v5, v3\n");
    folder_write(folder, "b/a.s", TARGET "ds_read_b64 v[2:3], v0\nv_mov_b32 v4, v2\n" FAULT);
    static const Step steps[] = {{"$WAVESIM check a --baseline known.json", 0},
                                 {"$WAVESIM check b --baseline known.json", 1}};
    expect_steps(folder, steps, G_N_ELEMENTS(steps));
}

Test(report_baseline, a_version_1_warning_covers_what_is_now_undecided)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "known.json",
                 "{\"version\":1,\"baseline\":[{\"file\":\"a.s\",\"target\":\"gfx900\","
                 "\"function\":\"code\",\"rule\":\"barrier-wait\",\"instruction\":\"s_barrier\","
                 "\"related\":\"ds_write_b32 v0, v1\",\"count\":1}]}");
    folder_write(folder, "a/a.s", TARGET "ds_write_b32 v0, v1\ns_barrier\ns_endpgm\n");
    folder_write(folder, "b/a.s", TARGET "ds_write_b32 v0, v2\ns_barrier\ns_endpgm\n");
    static const Step steps[] = {{"$WAVESIM check a", 3},
                                 {"$WAVESIM check a --baseline known.json", 0},
                                 {"$WAVESIM check b --baseline known.json", 3}};
    expect_steps(folder, steps, G_N_ELEMENTS(steps));
}
