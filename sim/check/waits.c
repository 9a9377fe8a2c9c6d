#include "sim/check/waits.h"

#include "sim/check/flow/flow.h"
#include "sim/check/flow/paths.h"

// The cheap pass tells no more loads to LDS apart than this, which bounds its states.
enum { MAX_RECORDED_LOADS = 256 };

static void limit_records(Subject *subject)
{
    uint32_t loads = 0;
    for (uint32_t step = 0; step < subject->graph->step_count; step++) {
        Span *span = &subject->records[step].span;
        const Inst *inst = subject->graph->steps[step];
        bool is_kept = subject->pedantic || inst->op == OP_LOAD_TO_LDS ||
                       (inst->op == OP_STORE && inst->memory.segment == SEGMENT_SCRATCH);
        if (is_kept && span->address != VALUE_UNKNOWN && ++loads > MAX_RECORDED_LOADS)
            *span = (Span){0};
    }
}

// With no states a block, it follows no values. Returns false if it gave up.
static bool raise_alarms(Subject *subject, Alarms *alarms, uint32_t states_a_block)
{
    alarms_init(alarms, subject);
    if (states_a_block != 0 && subject_needs_addresses(subject))
        subject->records = g_new0(StepRecord, subject->graph->step_count);
    Assumption last = subject->pedantic ? ASSUME_NOTHING : ASSUME_WORST;
    for (Assumption assumption = ASSUME_BEST; assumption <= last; assumption++) {
        Walker walker = {.subject = subject, .assumption = assumption, .alarms = alarms};
        if (!subject_depends_on(subject, assumption))
            continue;
        if (states_a_block == 0) {
            flow_solve(&walker);
        } else if (!paths_solve(subject, &walker, states_a_block)) {
            alarms_clear(alarms);
            g_clear_pointer(&subject->records, g_free);
            return false;
        }
    }
    if (subject->records != NULL)
        limit_records(subject);
    return true;
}

// A wait that is too loose for one operation is not called too strict for another.
static void keep_loose_waits(const Alarms *alarms, OverWaits *over_waits)
{
    for (uint32_t i = 0; i < alarms->all->len; i++) {
        const Alarm *alarm = alarms->all->pdata[i];
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            if (alarm_has_culprit(alarm, counter) &&
                alarm->culprits[counter].trail.wait != NO_INDEX)
                over_waits_keep(over_waits, alarm->culprits[counter].trail.wait, counter);
    }
}

static void report_alarms(Subject *subject, OverWaits *over_waits, GPtrArray *findings)
{
    // Each attempt is cheaper and less precise than the one before, and the last always ends.
    g_auto(Alarms) alarms = {0};
    if (!raise_alarms(subject, &alarms, MAX_STATES_A_BLOCK) && !raise_alarms(subject, &alarms, 1))
        raise_alarms(subject, &alarms, 0);
    alarms_report(&alarms, findings);
    if (over_waits != NULL)
        keep_loose_waits(&alarms, over_waits);
}

// The cheap pass. A wait is loosened only as far as is safe under every assumption. Returns whether
// an operation meets a need, unless the alarms have been reported.
static bool pass_cheaply(const Subject *subject, OverWaits *over_waits, bool is_reported)
{
    if (is_reported && over_waits != NULL)
        over_waits_expect_needs(over_waits);
    bool meets_need = false;
    for (Assumption assumption = ASSUME_BEST; assumption <= ASSUME_NOTHING; assumption++) {
        bool may_alarm =
            !is_reported && !meets_need && (assumption != ASSUME_NOTHING || subject->pedantic);
        if (!subject_depends_on(subject, assumption) || (!may_alarm && over_waits == NULL))
            continue;
        Walker walker = {.subject = subject,
                         .assumption = assumption,
                         .over_waits = over_waits,
                         .meets_need = !may_alarm};
        flow_solve(&walker);
        meets_need |= may_alarm && walker.meets_need;
    }
    return meets_need;
}

uint32_t waits_check(Subject *subject, Spacing *spacing, OverWaitMode mode, GPtrArray *findings)
{
    g_autoptr(OverWaits) over_waits = mode != OVER_WAITS_IGNORED ? over_waits_new(subject) : NULL;
    // The cheap pass takes its addresses from the precise one.
    if (subject_needs_addresses(subject) || pass_cheaply(subject, over_waits, false)) {
        report_alarms(subject, over_waits, findings);
        pass_cheaply(subject, over_waits, true);
    }
    if (over_waits == NULL)
        return 0;
    uint32_t count =
        over_waits_report(over_waits, spacing, mode == OVER_WAITS_LISTED ? findings : NULL);
    return mode == OVER_WAITS_LISTED ? 0 : count;
}
