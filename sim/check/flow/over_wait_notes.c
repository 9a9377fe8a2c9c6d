// From what the code asks of its waits to a note on each that gives more.
#include "sim/check/flow/demands.h"
#include "sim/check/flow/explain.h"
#include "sim/check/flow/ordering.h"

static bool is_in_effect(const OverWaits *over_waits, const Handover *handover)
{
    return over_waits->demands[handover->giver].needed.limit[handover->counter] > handover->given;
}

static int compare_handovers(gconstpointer a, gconstpointer b)
{
    const Handover *first = a;
    const Handover *second = b;
    if (first->giver != second->giver)
        return first->giver < second->giver ? -1 : 1;
    return (first->taker > second->taker) - (first->taker < second->taker);
}

// Leaves the handovers that are in effect, by giver, and puts each on its taker. A wait that takes
// one may then keep what it would have given, and the takers come later, so one pass settles all.
static void settle_handovers(OverWaits *over_waits)
{
    GArray *handovers = over_waits->handovers;
    g_array_sort(handovers, compare_handovers);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < handovers->len; i++) {
        Handover handover = g_array_index(handovers, Handover, i);
        if (!is_in_effect(over_waits, &handover))
            continue;
        wait_tighten(&over_waits->demands[handover.taker].needed, handover.counter, handover.taken);
        g_array_index(handovers, Handover, kept++) = handover;
    }
    g_array_set_size(handovers, kept);
}

static bool stands_beside_fence(const Subject *subject, uint32_t step, int direction)
{
    const Graph *graph = subject->graph;
    const Block *block = &graph->blocks[graph_block_of(graph, step)];
    while (step - block->first_step < block->step_count && graph->steps[step]->op == OP_WAIT)
        step += (uint32_t)direction;
    if (step - block->first_step >= block->step_count)
        return direction < 0 && block == graph->blocks && subject->is_callable;
    return is_fence_point(subject->program->target, graph->steps[step]);
}

// A count that retires nothing cannot stall. It is worth a note only if the whole instruction can
// go, and is not part of a fence.
static bool is_too_strict(const Subject *subject, const Inst *inst, const Demand *demand)
{
    bool is_needed = false;
    bool waits = false;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        if ((demand->busy_counters >> counter & 1) &&
            demand->needed.limit[counter] > inst->wait.limit[counter])
            return true;
        is_needed |= demand->needed.limit[counter] != NO_WAIT;
        waits |= inst->wait.limit[counter] != NO_WAIT;
    }
    return waits && !is_needed && !stands_beside_fence(subject, demand->step, 1) &&
           !stands_beside_fence(subject, demand->step, -1);
}

static Wait tighter_of(const Wait *a, const Wait *b)
{
    Wait wait = *a;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        wait_tighten(&wait, counter, b->limit[counter]);
    return wait;
}

static void relate_taker(Finding *note, const OverWaits *over_waits, uint32_t taker)
{
    const Subject *subject = over_waits->subject;
    const Inst *inst = &subject->graph->code.insts[taker];
    Wait wait = tighter_of(&inst->wait, &over_waits->demands[taker].needed);
    char *text = wait_instructions(subject->program->target, &wait);
    finding_relate(note, subject->program, inst, "this wait then takes over the rest, as %s", text);
    g_array_index(note->related, Related, note->related->len - 1).fix = text;
}

static Finding *note_on(const OverWaits *over_waits, const Inst *inst, const Wait *needed,
                        SideEffect effect)
{
    const Program *program = over_waits->subject->program;
    char *fix = wait_instructions(program->target, needed);
    Finding *note;
    if (*fix != '\0') {
        g_autofree char *brief = g_strdelimit(g_strdup(fix), "\n", ' ');
        note = finding_new(RULE_OVER_WAIT, SEVERITY_NOTE, program, inst,
                           "this wait is stricter than needed; %s is enough", brief);
    } else if (effect == SIDE_EFFECT_NONE) {
        note = finding_new(RULE_OVER_WAIT, SEVERITY_NOTE, program, inst, "this wait is not needed");
    } else {
        g_free(fix);
        fix = g_strdup("s_nop 0");
        note = finding_new(RULE_OVER_WAIT, SEVERITY_NOTE, program, inst,
                           "this wait is needed only as a wait state");
    }
    note->fix = fix;
    return note;
}

uint32_t over_waits_report(OverWaits *over_waits, Spacing *spacing, GPtrArray *findings)
{
    const Subject *subject = over_waits->subject;
    const Code *code = &subject->graph->code;
    const Handover *handover = NULL;
    const Handover *end = NULL;
    if (over_waits->handovers != NULL) {
        settle_handovers(over_waits);
        handover = (const Handover *)over_waits->handovers->data;
        end = handover + over_waits->handovers->len;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < code->count; i++) {
        const Demand *demand = &over_waits->demands[i];
        const Inst *inst = &code->insts[i];
        if (!demand->is_weighed || !code_contains(code, inst->address) ||
            !is_too_strict(subject, inst, demand))
            continue;
        SideEffect effect = spacing_side_effect(spacing, demand->step);
        if (effect == SIDE_EFFECT_CURES)
            continue;
        count++;
        if (findings == NULL)
            continue;
        Finding *note = note_on(over_waits, inst, &demand->needed, effect);
        for (uint32_t taker = NO_INDEX; handover != end && handover->giver <= i; handover++) {
            if (handover->giver == i && handover->taker != taker)
                relate_taker(note, over_waits, handover->taker);
            taker = handover->giver == i ? handover->taker : NO_INDEX;
        }
        g_ptr_array_add(findings, note);
    }
    return count;
}
