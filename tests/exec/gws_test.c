// What each instruction does is from its page in AMD's RDNA2 manual.
#include "tests/support/cli.h"
#include "tests/support/run.h"

#include <criterion/criterion.h>

#define LAUNCH(groups, is_cooperative)                                                 \
    "{\"grid\": [" #groups "], \"block\": [1], \"cooperative\": " #is_cooperative ", " \
    "\"args\": [{\"buffer\": \"u32\", \"count\": 64}]}"

// The buffer is in s[8:9], the workgroup in s2, and four times that in v4.
#define START                                                                            \
    "s_load_dwordx2 s[8:9], s[0:1], 0\n s_mov_b32 m0, 0\n v_lshlrev_b32_e64 v4, 2, s2\n" \
    "v_mov_b32 v8, 0\n s_waitcnt lgkmcnt(0)\n"
#define GWS(text) "ds_gws_" text " gds\n s_waitcnt lgkmcnt(0)\n"
// Workgroup 3 comes rounds after the others.
#define DELAY "s_mul_i32 s10, s2, 20000\n 9: s_sub_u32 s10, s10, 1\n s_cbranch_scc0 9b\n"
#define STORE "v_add_u32_e64 v5, s2, 1\n global_store_dword v4, v5, s[8:9]\n"
#define WAIT "s_waitcnt vmcnt(0)\n"
#define INVALIDATE "buffer_wbinvl1_vol\n"
#define LOAD_LAST "global_load_dword v6, v8, s[8:9] offset:12\n s_waitcnt vmcnt(0)\n"
#define BARRIER "v_mov_b32 v2, 3\n" GWS("barrier v2")

static Run *run_gws(const char *text, const char *launch)
{
    return run_setup(&(RunSetup){.mcpu = "gfx900",
                                 .text = text,
                                 .launch = launch,
                                 .threads = 2,
                                 .monitor = &(MonitorOptions){0}});
}

static void expect_ordered(const char *text)
{
    g_autoptr(Run) run = run_gws(text, LAUNCH(4, true));
    const GPtrArray *findings = run->result->findings;
    cr_assert_eq(findings->len, 0, "%s", ((const Finding *)findings->pdata[0])->message);
    cr_expect_eq(run->v[6][0], 4);
}

static void expect_finding(const char *text, const char *launch, Rule rule, const char *words)
{
    g_autoptr(Run) run = run_gws(text, launch);
    const char *message = run_only_finding(run, rule)->message;
    cr_expect_not_null(strstr(message, words), "%s", message);
}

Test(exec_gws, a_barrier_starts_with_a_count_for_every_workgroup_and_can_be_used_again)
{
    expect_ordered(START BARRIER DELAY STORE WAIT BARRIER INVALIDATE LOAD_LAST);
}

Test(exec_gws, a_barrier_does_not_stand_for_a_wait_or_an_invalidate)
{
    expect_finding(START STORE BARRIER WAIT INVALIDATE LOAD_LAST, LAUNCH(4, true), RULE_GLOBAL_RACE,
                   "wait");
    expect_finding(START STORE WAIT BARRIER LOAD_LAST, LAUNCH(4, true), RULE_GLOBAL_RACE,
                   "invalidate");
    expect_finding(START BARRIER STORE WAIT INVALIDATE LOAD_LAST, LAUNCH(4, true), RULE_GLOBAL_RACE,
                   "no flag orders");
}

// Workgroup 3 stores and signals, and the others wait at resource 5 and load.
#define HAND_OVER(signal)                                                                 \
    START "s_cmp_eq_u32 s2, 3\n s_cbranch_scc0 1f\n" DELAY STORE WAIT signal "s_endpgm\n" \
          "1: s_mov_b32 m0, 0x20000\n s_nop 0\n" GWS("sema_p offset:3") INVALIDATE LOAD_LAST

Test(exec_gws, semaphores_release_as_many_as_they_are_raised_by)
{
    expect_ordered(HAND_OVER(GWS("sema_v offset:5") GWS("sema_v offset:5") GWS("sema_v offset:5")));
    expect_ordered(HAND_OVER("v_mov_b32 v2, 3\n" GWS("sema_br v2 offset:5")));
    expect_ordered(HAND_OVER(GWS("sema_release_all offset:5")));
    expect_finding(HAND_OVER("v_mov_b32 v2, 2\n" GWS("sema_br v2 offset:5")), LAUNCH(4, true),
                   RULE_DEADLOCK, "workgroup 2 waits at a semaphore");
    expect_finding(HAND_OVER(GWS("sema_release_all offset:4")), LAUNCH(4, true), RULE_DEADLOCK,
                   "workgroup 0 waits at a semaphore");
}

Test(exec_gws, init_sets_the_counter)
{
    const char *text = START "v_mov_b32 v2, 1\n" GWS("init v2 offset:1") GWS("sema_p offset:1")
        GWS("sema_p offset:1");
    g_autoptr(Run) run = run_gws(text, LAUNCH(1, true));
    const Finding *finding = run_only_finding(run, RULE_DEADLOCK);
    cr_expect_eq(finding->site.line, 11);
}

Test(exec_gws, a_barrier_that_one_workgroup_skips_is_a_deadlock)
{
    expect_finding(START "s_cmp_eq_u32 s2, 1\n s_cbranch_scc1 1f\n" BARRIER "1: s_endpgm\n",
                   LAUNCH(4, true), RULE_DEADLOCK, "barrier between workgroups");
}

Test(exec_gws, the_launch_must_be_cooperative_and_fit)
{
    expect_finding(START BARRIER, LAUNCH(4, false), RULE_DEADLOCK, "only a cooperative launch");
    expect_finding(START BARRIER, LAUNCH(100000, true), RULE_REFUSED_LAUNCH, "holds only");
}

// Workgroup 0 sleeps before the barrier and workgroup 3 after it, 40 times 100 * 64 cycles each.
#define SLEEP_IF(group) \
    "s_cmp_eq_u32 s2, " #group "\n s_cbranch_scc0 1f\n .rept 40\n s_sleep 100\n .endr\n 1:\n"

Test(exec_gws, no_wave_passes_a_barrier_in_the_timing_model_before_the_last_has_come)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.s", START SLEEP_IF(0) BARRIER SLEEP_IF(3) "s_endpgm\n");
    folder_write(folder, "k.json",
                 "{\"code\": \"k.s\", \"mcpu\": \"gfx900\", \"launches\": [" LAUNCH(4, true) "]}");
    g_autoptr(Outcome) outcome = run_wavesim(folder, "run", "k.json", "--format", "json", NULL);
    cr_assert_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
    cr_expect_float_eq(json_number_at(outcome->json, "run.cycles"), 2 * 40 * 100 * 64, 10000);
}
