#include "sim/check/flow/alarms.h"

#include "sim/check/flow/explain.h"

void alarms_init(Alarms *alarms, const Subject *subject)
{
    *alarms =
        (Alarms){subject, g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL)};
}

void alarms_clear(Alarms *alarms)
{
    g_clear_pointer(&alarms->all, g_ptr_array_unref);
    g_clear_pointer(&alarms->by_site, g_hash_table_unref);
}

static bool is_error(const Alarm *alarm)
{
    return alarm->need.certainty == CERTAINTY_CERTAIN && !alarm->assumes_flat_to_lds;
}

// A function lacks its entry wait only once, and gets one warning about LDS addresses.
static gpointer site_key(const Alarms *alarms, const Alarm *alarm)
{
    Reason reason = alarm->need.reason;
    if (reason == REASON_ENTRY || reason == REASON_LDS_UNDECIDED)
        return GSIZE_TO_POINTER((size_t)reason << 1 | 1);
    size_t index = (size_t)(alarm->inst - alarms->subject->graph->code.insts);
    return GSIZE_TO_POINTER(((index * RULE_COUNT + alarm->rule) << 1 | is_error(alarm)) << 1);
}

static Alarm *find_alarm(Alarms *alarms, const Alarm *fresh)
{
    gpointer key = site_key(alarms, fresh);
    Alarm *alarm = g_hash_table_lookup(alarms->by_site, key);
    if (alarm == NULL) {
        alarm = g_memdup2(fresh, sizeof *fresh);
        g_ptr_array_add(alarms->all, alarm);
        g_hash_table_insert(alarms->by_site, key, alarm);
    }
    return alarm;
}

// A mark is checked at the first instruction after the waits, but it is the last wait that is
// wrong.
static const Inst *site_of_need(const Graph *graph, const Moment *moment, Reason reason)
{
    if (moment->step == NO_INDEX)
        return moment->inst;
    uint32_t step = moment->step;
    bool blames_wait = reason == REASON_MARK && graph->step_marks[step].count == 0 &&
                       step > graph->blocks[graph_block_of(graph, step)].first_step &&
                       graph->steps[step - 1]->op == OP_WAIT;
    return graph->steps[step - blames_wait];
}

Wait alarms_raise(Alarms *alarms, const Moment *moment, Need need, const Operation *operation,
                  FlatAssumption flats)
{
    const Subject *subject = alarms->subject;
    Counter counter = operation_counter(subject, operation);
    Wait wait =
        need.reason == REASON_ENTRY ? function_entry_wait(&subject->counters) : wait_for_nothing();
    wait_tighten(&wait, counter, operation_limit(operation));
    Alarm fresh = {.inst = site_of_need(subject->graph, moment, need.reason),
                   .rule = rule_of_reason(need.reason),
                   .need = need,
                   .is_at_end = moment->step == NO_INDEX,
                   .wait = wait};
    fresh.culprits[counter] = *operation;
    if (flats == FLAT_ASSUMED_ANYWHERE) {
        if (g_hash_table_contains(alarms->by_site, site_key(alarms, &fresh)))
            return wait;
        fresh.assumes_flat_to_lds = true;
    }
    Alarm *alarm = find_alarm(alarms, &fresh);
    if (alarm->inst == fresh.inst && wait.limit[counter] < alarm->wait.limit[counter]) {
        alarm->wait.limit[counter] = wait.limit[counter];
        alarm->culprits[counter] = *operation;
        alarm->need = need.certainty >= alarm->need.certainty ? need : alarm->need;
    }
    return wait;
}

void alarms_raise_dirty(Alarms *alarms, const Block *block, uint32_t store)
{
    find_alarm(alarms, &(Alarm){.inst = block_last_inst(alarms->subject->graph, block),
                                .rule = RULE_SCALAR_CACHE_DIRTY,
                                .need = {.reason = REASON_DIRTY_CACHE, CERTAINTY_CERTAIN},
                                .is_at_end = block->exit == EXIT_CODE_END,
                                .wait = wait_for_nothing(),
                                .culprits[COUNTER_LGKM].step = store});
}

// A warning leaves its operation pending, so later instructions would repeat it.
static bool repeats_warning(const Alarm *alarm, GHashTable *warned)
{
    bool is_new = false;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        size_t cause = (size_t)alarm->culprits[counter].step * RULE_COUNT + alarm->rule;
        if (alarm->wait.limit[counter] != NO_WAIT)
            is_new |= g_hash_table_add(warned, GSIZE_TO_POINTER(cause));
    }
    return !is_new;
}

void alarms_report(const Alarms *alarms, GPtrArray *findings)
{
    g_autoptr(GHashTable) warned = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < alarms->all->len; i++) {
        const Alarm *alarm = alarms->all->pdata[i];
        if (is_error(alarm) || !repeats_warning(alarm, warned))
            g_ptr_array_add(findings,
                            explain_alarm(alarms->subject, alarm,
                                          is_error(alarm) ? SEVERITY_ERROR : SEVERITY_WARNING));
    }
}
