#include "sim/check/flow/flow.h"

#include "sim/check/graph/worklist.h"

typedef struct {
    PendingSet pending; // at its start
    bool is_reached;
} BlockState;

static bool arrive(BlockState *state, const PendingSet *pending)
{
    if (state->is_reached)
        return pending_set_join(&state->pending, pending);
    pending_set_copy(&state->pending, pending);
    state->is_reached = true;
    return true;
}

void flow_solve(Walker *walker)
{
    const Graph *graph = walker->info->graph;
    g_autofree BlockState *states = g_new0(BlockState, graph->block_count);
    g_auto(Worklist) unvisited = worklist_new(graph->block_count);
    g_auto(PendingSet) pending = {0};
    g_auto(PendingSet) crossing = {0};
    walk_entry(walker->info, &pending);
    arrive(&states[0], &pending);
    worklist_add(&unvisited, 0);
    for (uint32_t index; worklist_take(&unvisited, &index);) {
        const Block *block = &graph->blocks[index];
        pending_set_copy(&pending, &states[index].pending);
        walk_block(walker, index, &pending, NULL);
        for (uint32_t i = 0; i < block->edge_count; i++) {
            const Edge *edge = &block_edges(graph, block)[i];
            bool matters = edge_matters(walker, edge);
            if (matters) {
                pending_set_copy(&crossing, &pending);
                walk_edge(walker, edge, &crossing);
            }
            if (arrive(&states[edge->to], matters ? &crossing : &pending))
                worklist_add(&unvisited, edge->to);
        }
    }
    for (uint32_t i = 0; i < graph->block_count; i++)
        pending_set_clear(&states[i].pending);
}
