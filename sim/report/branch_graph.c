#include "sim/report/branch_graph.h"

// A way counts if it is at most twice as long as the shortest, and this much more. So the work for
// a finding grows with its distance, and not with the size of its function.
enum { DETOUR = 256 };

struct BranchGraph {
    const Listing *listing;
    uint32_t *target;       // of each branch, or NO_INST
    uint32_t *first_jumper; // the first branch to each instruction, or NO_INST
    uint32_t *next_jumper;  // the next branch with the same target, or NO_INST
    uint32_t *steps_left;   // to the end of the way, plus 1; 0 outside a search
    uint32_t *reached;      // those whose steps_left is set, in order
    uint32_t *taken;        // those of them that are on a way
    uint32_t reached_count, taken_count;
};

BranchGraph *branch_graph_new(const Listing *listing)
{
    uint32_t count = listing->count;
    BranchGraph *graph = g_new(BranchGraph, 1);
    *graph = (BranchGraph){.listing = listing,
                           .target = g_new(uint32_t, count),
                           .first_jumper = g_new(uint32_t, count),
                           .next_jumper = g_new(uint32_t, count),
                           .steps_left = g_new0(uint32_t, count),
                           .reached = g_new(uint32_t, count),
                           .taken = g_new(uint32_t, count)};
    for (uint32_t i = 0; i < count; i++)
        graph->first_jumper[i] = NO_INST;
    for (uint32_t i = 0; i < count; i++) {
        const Inst *inst = &listing->insts[i];
        uint32_t target =
            inst_has_branch_target(inst) ? listing_index_at(listing, inst->branch_target) : NO_INST;
        graph->target[i] = target;
        if (target != NO_INST) {
            graph->next_jumper[i] = graph->first_jumper[target];
            graph->first_jumper[target] = i;
        }
    }
    return graph;
}

void branch_graph_free(BranchGraph *graph)
{
    g_free(graph->target);
    g_free(graph->first_jumper);
    g_free(graph->next_jumper);
    g_free(graph->steps_left);
    g_free(graph->reached);
    g_free(graph->taken);
    g_free(graph);
}

static bool falls_through(const Inst *inst)
{
    return inst->flow != FLOW_BRANCH && inst->flow != FLOW_INDIRECT && inst->flow != FLOW_END;
}

static void reach(BranchGraph *graph, uint32_t index, uint32_t steps_left)
{
    if (graph->steps_left[index] != 0)
        return;
    graph->steps_left[index] = steps_left;
    graph->reached[graph->reached_count++] = index;
}

// Breadth first, against the flow of control.
static uint32_t search_back(BranchGraph *graph, uint32_t from, uint32_t to, bool avoids_barriers)
{
    const Inst *insts = graph->listing->insts;
    uint32_t shortest = 0;
    reach(graph, to, 1);
    for (uint32_t i = 0; i < graph->reached_count; i++) {
        uint32_t index = graph->reached[i];
        uint32_t steps = graph->steps_left[index];
        if (shortest != 0 && steps > 2 * shortest + DETOUR)
            break;
        if (i > 0 && (index == from || (avoids_barriers && inst_arrives_at_barrier(&insts[index]))))
            continue;
        bool follows_from = index > 0 && index - 1 == from && falls_through(&insts[from]);
        if (shortest == 0 && (follows_from || graph->target[from] == index))
            shortest = steps;
        if (index > 0 && falls_through(&insts[index - 1]))
            reach(graph, index - 1, steps + 1);
        for (uint32_t k = graph->first_jumper[index]; k != NO_INST; k = graph->next_jumper[k])
            reach(graph, k, steps + 1);
    }
    return shortest;
}

// Takes an instruction that the search reached, once.
static void take(BranchGraph *graph, uint32_t index)
{
    if (index >= graph->listing->count || graph->steps_left[index] == 0)
        return;
    graph->steps_left[index] = 0;
    graph->taken[graph->taken_count++] = index;
}

static void take_successors(BranchGraph *graph, uint32_t index)
{
    if (falls_through(&graph->listing->insts[index]))
        take(graph, index + 1);
    take(graph, graph->target[index]);
}

uint32_t branch_graph_between(BranchGraph *graph, uint32_t from, uint32_t to, bool avoids_barriers,
                              GArray *places)
{
    uint32_t shortest = search_back(graph, from, to, avoids_barriers);
    if (shortest != 0)
        take_successors(graph, from);
    for (uint32_t i = 0; i < graph->taken_count; i++) {
        uint32_t index = graph->taken[i];
        if (index != to &&
            !(avoids_barriers && inst_arrives_at_barrier(&graph->listing->insts[index])))
            take_successors(graph, index);
    }
    for (uint32_t i = 0; i < graph->reached_count; i++)
        graph->steps_left[graph->reached[i]] = 0;
    g_array_append_vals(places, graph->taken, graph->taken_count);
    graph->reached_count = graph->taken_count = 0;
    return shortest;
}
