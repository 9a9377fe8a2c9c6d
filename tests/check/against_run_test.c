// check and fix against run, whose late schedule turns a missing wait into wrong values.
#include "sim/monitor/monitor.h"
#include "tests/check/expect.h"
#include "tests/check/fix/repair.h"
#include "tests/check/random_program.h"
#include "tests/support/run.h"

// WAVESIM_TEST_SEEDS asks for a longer search.
enum { DEFAULT_SEEDS = 12, WAVE_SIZE = 64 };

typedef struct {
    GBytes *prompt, *late;
    bool check_objects, run_objects;
} Trial;

static void trial_clear(Trial *trial)
{
    g_bytes_unref(trial->prompt);
    g_bytes_unref(trial->late);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static bool lacks_wait(const GPtrArray *findings)
{
    for (uint32_t i = 0; i < findings->len; i++) {
        Rule rule = ((const Finding *)findings->pdata[i])->rule;
        if (rule == RULE_MISSING_WAIT || rule == RULE_LDS_LOAD_PENDING)
            return true;
    }
    return false;
}

static Trial try_program(const char *mcpu, const char *text)
{
    g_autofree char *launch = g_strdup_printf(RANDOM_PROGRAM_LAUNCH, WAVE_SIZE);
    g_autoptr(Monitor) monitor = monitor_new(&(MonitorOptions){0});
    g_autoptr(Run) run =
        run_cleanly(&(RunSetup){mcpu,
                                text,
                                WAVE_SIZE,
                                launch,
                                {.observer_count = 1, .observers = {monitor_observer(monitor)}}});
    g_autoptr(GPtrArray) seen = findings_new();
    monitor_take_findings(monitor, seen);
    g_autoptr(ExecResult) late =
        exec_run(run->plan, &(ExecOptions){.schedule = SCHEDULE_LATE}, NULL);
    g_autoptr(GPtrArray) proved =
        check_program(run->plan->program, &(CheckOptions){.over_waits = OVER_WAITS_IGNORED});
    Trial trial = {g_bytes_new(run_buffer(run, 0), RANDOM_PROGRAM_BYTES),
                   g_bytes_new(exec_result_buffer(late, 0), RANDOM_PROGRAM_BYTES),
                   lacks_wait(proved), lacks_wait(seen)};

    g_autofree char *listed = list_findings(seen);
    cr_expect(proved->len > 0 || seen->len == 0, "%s: only run finds\n%sin\n%s", mcpu, listed,
              text);
    cr_expect(trial.check_objects || !trial.run_objects, "%s: check misses\n%sin\n%s", mcpu, listed,
              text);
    cr_expect(trial.run_objects || g_bytes_equal(trial.prompt, trial.late),
              "%s: the schedules differ unreported in\n%s", mcpu, text);
    return trial;
}

static void compare_on(const char *mcpu)
{
    const char *asked = g_getenv("WAVESIM_TEST_SEEDS");
    uint64_t seeds = asked != NULL ? g_ascii_strtoull(asked, NULL, 10) : DEFAULT_SEEDS;
    uint32_t clean = 0;
    uint32_t corrupted = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        g_autofree char *text = random_program(mcpu, seed + 1000 * target_by_name(mcpu)->family);
        g_auto(Trial) original = try_program(mcpu, text);
        clean += !original.check_objects;
        corrupted += !g_bytes_equal(original.prompt, original.late);

        g_auto(FixResult) result = {0};
        g_autofree char *fixed = fix_text(mcpu, WAVE_SIZE, text, true, &result);
        g_auto(Trial) repaired = try_program(mcpu, fixed);
        // The warning about LDS addresses that check cannot decide has no repair.
        if (result.left->len == 1 && ((const Finding *)result.left->pdata[0])->fix == NULL)
            continue;
        cr_expect(result.left->len == 0 && !repaired.check_objects, "%s: fix left\n%s", mcpu,
                  fixed);
        cr_expect(g_bytes_equal(original.prompt, repaired.late), "%s: fix changed\n%s", mcpu, text);
    }
    cr_expect(clean > 0 && corrupted > 0, "%u clean, %u corrupted", clean, corrupted);
}

Test(check_against_run, on_gcn)
{
    compare_on("gfx900");
}

Test(check_against_run, on_rdna2)
{
    compare_on("gfx1030");
}

Test(check_against_run, on_rdna4)
{
    compare_on("gfx1200");
}
