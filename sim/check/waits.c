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
        bool is_kept = subject->pedantic || subject->graph->steps[step]->op == OP_LOAD_TO_LDS;
        if (is_kept && span->address != VALUE_UNKNOWN && ++loads > MAX_RECORDED_LOADS)
            *span = (Span){0};
    }
}

// Each attempt is cheaper and less precise than the one before. Returns whether values were
// followed.
static bool raise_alarms(Subject *subject, Alarms *alarms)
{
    static const uint32_t states[] = {MAX_STATES_A_BLOCK, 1};
    Walker walker = {.subject = subject, .alarms = alarms};
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        alarms_init(alarms, subject);
        if (subject->loads_to_lds || subject->sees_aperture)
            subject->records = g_new0(StepRecord, subject->graph->step_count);
        if (paths_solve(subject, &walker, states[i])) {
            if (subject->records != NULL)
                limit_records(subject);
            return true;
        }
        alarms_clear(alarms);
        g_clear_pointer(&subject->records, g_free);
    }
    alarms_init(alarms, subject);
    flow_solve(&walker);
    return false;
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
    g_auto(Alarms) alarms = {0};
    bool follows_values = raise_alarms(subject, &alarms);
    if (subject->has_foreign_flat && subject->pedantic) {
        Walker walker = {.subject = subject, .alarms = &alarms, .flats = FLAT_ASSUMED_ANYWHERE};
        if (!follows_values || !paths_solve(subject, &walker, MAX_STATES_A_BLOCK))
            flow_solve(&walker);
    }
    alarms_report(&alarms, findings);
    if (over_waits != NULL)
        keep_loose_waits(&alarms, over_waits);
    if (!follows_values && subject->sees_aperture)
        g_ptr_array_add(findings, finding_new(RULE_INCOMPLETE, SEVERITY_NOTE, subject->program,
                                              subject->graph->steps[0],
                                              "this function has too many paths to tell which of "
                                              "its FLAT accesses go to LDS"));
}

uint32_t waits_check(Subject *subject, Spacing *spacing, OverWaitMode mode, GPtrArray *findings)
{
    g_autoptr(OverWaits) over_waits = mode != OVER_WAITS_IGNORED ? over_waits_new(subject) : NULL;
    bool starts_precise =
        subject_needs_values(subject) || (subject->pedantic && subject->has_foreign_flat);
    if (starts_precise)
        report_alarms(subject, over_waits, findings);
    Walker walker = {.subject = subject, .over_waits = over_waits, .meets_need = starts_precise};
    if (!starts_precise || over_waits != NULL)
        flow_solve(&walker);
    if (!starts_precise && walker.meets_need)
        report_alarms(subject, over_waits, findings);
    if (over_waits == NULL)
        return 0;

    // A wait is loosened only as far as is safe wherever the FLAT addresses point.
    if (subject->has_foreign_flat) {
        walker.flats = FLAT_ASSUMED_ANYWHERE;
        walker.meets_need = true;
        flow_solve(&walker);
    }
    uint32_t count =
        over_waits_report(over_waits, spacing, mode == OVER_WAITS_LISTED ? findings : NULL);
    return mode == OVER_WAITS_LISTED ? 0 : count;
}
