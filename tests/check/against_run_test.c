// check and fix against run, whose late schedule turns a missing wait into wrong values.
#include "sim/load/plan.h"
#include "tests/check/expect.h"
#include "tests/check/fix/repair.h"
#include "tests/check/random_program.h"
#include "tests/support/program.h"
#include "tests/support/run.h"

// WAVESIM_TEST_SEEDS asks for more seeds on each target. A batch shares a file, since the assembler
// takes longer to start than a kernel takes to check and run.
enum { BATCH = 24, SEEDS_A_FAMILY = 1000000 };

// One file, and what check says of it with no error taken as repaired.
typedef struct {
    Program *program;
    GPtrArray *findings;
    uint32_t wave_size;
} Batch;

static Batch batch_of(const char *mcpu, uint32_t wave_size, const char *text)
{
    Program *program = assemble_program(mcpu, wave_size, text);
    CheckOptions options = {.assumes_no_repair = true, .over_waits = OVER_WAITS_IGNORED};
    return (Batch){program, check_program(program, &options), wave_size};
}

static void batch_clear(Batch *batch)
{
    program_free(batch->program);
    g_ptr_array_unref(batch->findings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

typedef struct {
    GBytes *prompt, *late;
    GPtrArray *seen;   // by run
    GPtrArray *proved; // by check, borrowed
} Trial;

static void trial_clear(Trial *trial)
{
    g_bytes_unref(trial->prompt);
    g_bytes_unref(trial->late);
    g_ptr_array_unref(trial->seen);
    g_ptr_array_unref(trial->proved);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

// Moves the monitor's findings, if it is on, to `seen`.
static GBytes *result_of(const Plan *plan, const RunSetup *setup, GPtrArray *seen, uint32_t seed)
{
    g_autoptr(Run) run = run_plan(plan, setup);
    g_autofree char *listed = list_findings(run->result->findings);
    cr_assert(run->result->completed, "seed %u: %s", seed, listed);
    g_ptr_array_extend_and_steal(seen, g_steal_pointer(&run->result->findings));
    return g_bytes_new(run_buffer(run, 0), RANDOM_PROGRAM_BYTES);
}

static Trial try_seed(const Batch *batch, uint32_t seed)
{
    g_autofree char *launch =
        g_strdup_printf(RANDOM_PROGRAM_LAUNCH, seed, batch->wave_size * random_program_waves(seed));
    g_autoptr(GError) error = NULL;
    Plan *plan = load_plan_for_program(batch->program, launch, &error);
    cr_assert_not_null(plan, "%s", error != NULL ? error->message : "");
    GPtrArray *seen = findings_new();
    Trial trial = {result_of(plan, &(RunSetup){.monitor = &(MonitorOptions){0}}, seen, seed),
                   result_of(plan, &(RunSetup){.options.schedule = SCHEDULE_LATE}, seen, seed),
                   seen, g_ptr_array_new()};
    plan->program = NULL;
    plan_free(plan);
    for (uint32_t i = 0; i < batch->findings->len; i++) {
        Finding *finding = batch->findings->pdata[i];
        if (g_ascii_strtoull(finding->site.function + 1, NULL, 10) == seed)
            g_ptr_array_add(trial.proved, finding);
    }
    return trial;
}

static bool is_about_counters(const Finding *finding)
{
    return finding->rule != RULE_WAIT_STATES && finding->rule != RULE_ALU_HAZARD &&
           finding->rule != RULE_XNACK_CLAUSE && finding->severity != SEVERITY_WARNING;
}

static bool lacks_wait(const GPtrArray *findings)
{
    for (uint32_t i = 0; i < findings->len; i++)
        if (is_about_counters(findings->pdata[i]))
            return true;
    return false;
}

// A race has its cause at a barrier, and a callee's early store at the call. A function that breaks
// the convention is blamed itself.
static bool accounts_for(const GPtrArray *proved, const Finding *seen)
{
    bool is_caused_earlier = seen->rule == RULE_LDS_RACE ||
                             (seen->rule == RULE_WRITE_BACK_WAIT && seen->site.function[0] == 'f');
    for (uint32_t i = 0; i < proved->len; i++) {
        const Finding *finding = proved->pdata[i];
        bool is_undecided = finding->rule == RULE_UNDECIDED;
        bool is_at_return = g_str_has_prefix(finding->site.instruction, "s_setpc_b64");
        if (finding->site.line == seen->site.line
                ? is_undecided || is_about_counters(finding) == is_about_counters(seen)
                : finding->rule == RULE_ABI_WAIT || (is_undecided && is_at_return) ||
                      ((is_undecided || finding->rule == RULE_LDS_LOAD_PENDING) &&
                       is_caused_earlier))
            return true;
    }
    return false;
}

static void expect_of(bool holds, const char *complaint, const Batch *batch, const Trial *trial,
                      uint32_t seed)
{
    if (holds)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *label = g_strdup_printf("k%u:", seed);
    for (uint32_t line = 1; line <= batch->program->text->len; line++) {
        const char *own = program_text_line(batch->program, line);
        if (text->len != 0 && g_str_equal(own, ".rodata"))
            break;
        if (text->len != 0 || g_str_equal(own, label))
            g_string_append_printf(text, "%u %s\n", line, own);
    }
    g_autofree char *seen = list_findings(trial->seen);
    g_autofree char *proved = list_findings(trial->proved);
    cr_expect_fail("%s, wave%u, seed %u: %s\n%.20000s\nrun:\n%.9000s\ncheck:\n%.9000s",
                   batch->program->target->name, batch->wave_size, seed, complaint, text->str, seen,
                   proved);
}

typedef struct {
    uint32_t clean, corrupted;
} Counts;

static void compare_batch(const char *mcpu, uint32_t wave_size, uint32_t first, Counts *counts)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, ".amdgcn_target \"amdgcn-amd-amdhsa--%s\"\n", mcpu);
    for (uint32_t seed = first; seed < first + BATCH; seed++)
        random_program(text, target_by_name(mcpu), wave_size, seed);
    g_auto(Batch) original = batch_of(mcpu, wave_size, text->str);
    g_auto(FixResult) result = {0};
    g_autofree char *fixed_text = fix_text(mcpu, wave_size, text->str, true, &result);
    g_auto(Batch) fixed = batch_of(mcpu, wave_size, fixed_text);
    for (uint32_t seed = first; seed < first + BATCH; seed++) {
        g_auto(Trial) before = try_seed(&original, seed);
        bool agree = g_bytes_equal(before.prompt, before.late);
        counts->clean += !lacks_wait(before.proved);
        counts->corrupted += !agree;
        bool is_covered = true;
        for (uint32_t i = 0; i < before.seen->len; i++)
            is_covered &= accounts_for(before.proved, before.seen->pdata[i]);
        expect_of(is_covered, "only run finds something", &original, &before, seed);
        expect_of(agree || lacks_wait(before.seen), "the schedules differ unreported", &original,
                  &before, seed);

        g_auto(Trial) after = try_seed(&fixed, seed);
        expect_of(after.proved->len + after.seen->len == 0, "fix left something", &fixed, &after,
                  seed);
        expect_of(g_bytes_equal(before.prompt, after.late), "fix changed the result", &fixed,
                  &after, seed);
    }
}

static void compare_on(const char *mcpu, uint32_t wave_size)
{
    const char *asked = g_getenv("WAVESIM_TEST_SEEDS");
    uint64_t seeds = asked != NULL ? g_ascii_strtoull(asked, NULL, 10) : BATCH;
    uint32_t first = SEEDS_A_FAMILY * (2 * target_by_name(mcpu)->family + wave_size / 64);
    Counts counts = {0};
    for (uint32_t done = 0; done < seeds; done += BATCH)
        compare_batch(mcpu, wave_size, first + done, &counts);
    cr_expect(counts.clean > 0 && counts.corrupted > 0, "%u clean, %u corrupted", counts.clean,
              counts.corrupted);
}

#define COMPARE_ON(mcpu, wave_size)                      \
    Test(check_against_run, on_##mcpu##_wave##wave_size) \
    {                                                    \
        compare_on(#mcpu, wave_size);                    \
    }

COMPARE_ON(gfx600, 64)
COMPARE_ON(gfx700, 64)
COMPARE_ON(gfx803, 64)
COMPARE_ON(gfx900, 64)
COMPARE_ON(gfx908, 64)
COMPARE_ON(gfx90a, 64)
COMPARE_ON(gfx942, 64)
COMPARE_ON(gfx950, 64)
COMPARE_ON(gfx1010, 32)
COMPARE_ON(gfx1030, 64)
COMPARE_ON(gfx1100, 64)
COMPARE_ON(gfx1150, 32)
COMPARE_ON(gfx1200, 32)
COMPARE_ON(gfx1200, 64)
