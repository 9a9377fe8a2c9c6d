#include "sim/report/spans.h"

// A way counts if it is at most twice as long as the shortest, and this much more. So the work for
// a finding grows with its distance, and not with the size of its function.
enum { DETOUR = 256 };

struct Spans {
    const Listing *listing;
    uint32_t *target;       // of each branch, or NO_INST
    uint32_t *first_jumper; // the first branch to each instruction, or NO_INST
    uint32_t *next_jumper;  // the next branch with the same target, or NO_INST
    uint32_t *steps_left;   // to the end of the span, plus 1; 0 outside a search
    uint32_t *reached;      // those whose steps_left is set, in order
    uint32_t *taken;        // those of them that are in the span
    uint32_t reached_count, taken_count;
};

Spans *spans_new(const Listing *listing)
{
    uint32_t count = listing->count;
    Spans *spans = g_new(Spans, 1);
    *spans = (Spans){.listing = listing,
                     .target = g_new(uint32_t, count),
                     .first_jumper = g_new(uint32_t, count),
                     .next_jumper = g_new(uint32_t, count),
                     .steps_left = g_new0(uint32_t, count),
                     .reached = g_new(uint32_t, count),
                     .taken = g_new(uint32_t, count)};
    for (uint32_t i = 0; i < count; i++)
        spans->first_jumper[i] = NO_INST;
    for (uint32_t i = 0; i < count; i++) {
        const Inst *inst = &listing->insts[i];
        uint32_t target =
            inst_has_branch_target(inst) ? listing_index_at(listing, inst->branch_target) : NO_INST;
        spans->target[i] = target;
        if (target != NO_INST) {
            spans->next_jumper[i] = spans->first_jumper[target];
            spans->first_jumper[target] = i;
        }
    }
    return spans;
}

void spans_free(Spans *spans)
{
    g_free(spans->target);
    g_free(spans->first_jumper);
    g_free(spans->next_jumper);
    g_free(spans->steps_left);
    g_free(spans->reached);
    g_free(spans->taken);
    g_free(spans);
}

static bool falls_through(const Inst *inst)
{
    return inst->flow != FLOW_BRANCH && inst->flow != FLOW_INDIRECT && inst->flow != FLOW_END;
}

static void reach(Spans *spans, uint32_t index, uint32_t steps_left)
{
    if (spans->steps_left[index] != 0)
        return;
    spans->steps_left[index] = steps_left;
    spans->reached[spans->reached_count++] = index;
}

// Breadth first, against the flow of control.
static uint32_t search_back(Spans *spans, uint32_t from, uint32_t to, bool avoids_barriers)
{
    const Inst *insts = spans->listing->insts;
    uint32_t shortest = 0;
    reach(spans, to, 1);
    for (uint32_t i = 0; i < spans->reached_count; i++) {
        uint32_t index = spans->reached[i];
        uint32_t steps = spans->steps_left[index];
        if (shortest != 0 && steps > 2 * shortest + DETOUR)
            break;
        if (i > 0 && (index == from || (avoids_barriers && inst_is_barrier(&insts[index]))))
            continue;
        bool follows_from = index > 0 && index - 1 == from && falls_through(&insts[from]);
        if (shortest == 0 && (follows_from || spans->target[from] == index))
            shortest = steps;
        if (index > 0 && falls_through(&insts[index - 1]))
            reach(spans, index - 1, steps + 1);
        for (uint32_t k = spans->first_jumper[index]; k != NO_INST; k = spans->next_jumper[k])
            reach(spans, k, steps + 1);
    }
    return shortest;
}

// Takes an instruction that the search reached, once.
static void take(Spans *spans, uint32_t index)
{
    if (index >= spans->listing->count || spans->steps_left[index] == 0)
        return;
    spans->steps_left[index] = 0;
    spans->taken[spans->taken_count++] = index;
}

static void take_successors(Spans *spans, uint32_t index)
{
    if (falls_through(&spans->listing->insts[index]))
        take(spans, index + 1);
    take(spans, spans->target[index]);
}

uint32_t spans_between(Spans *spans, uint32_t from, uint32_t to, bool avoids_barriers, GArray *span)
{
    uint32_t shortest = search_back(spans, from, to, avoids_barriers);
    if (shortest != 0)
        take_successors(spans, from);
    for (uint32_t i = 0; i < spans->taken_count; i++) {
        uint32_t index = spans->taken[i];
        if (index != to && !(avoids_barriers && inst_is_barrier(&spans->listing->insts[index])))
            take_successors(spans, index);
    }
    for (uint32_t i = 0; i < spans->reached_count; i++)
        spans->steps_left[spans->reached[i]] = 0;
    g_array_append_vals(span, spans->taken, spans->taken_count);
    spans->reached_count = spans->taken_count = 0;
    return shortest;
}
