#include "sim/check/graph/graph.h"

void graph_clear(Graph *graph)
{
    code_release(&graph->code);
    g_free(graph->blocks);
    g_free(graph->edges);
    g_free(graph->steps);
    g_free(graph->step_marks);
    g_clear_pointer(&graph->msb_gaps, g_ptr_array_unref);
}

bool graph_has_exit(const Graph *graph, Exit exit)
{
    for (uint32_t i = 0; i < graph->block_count; i++)
        if (graph->blocks[i].exit == exit)
            return true;
    return false;
}

uint32_t graph_block_of(const Graph *graph, uint32_t step)
{
    uint32_t low = 0;
    for (uint32_t high = graph->block_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (block_end(&graph->blocks[middle]) <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Inst *block_last_inst(const Graph *graph, const Block *block)
{
    if (block->step_count != 0)
        return graph->steps[block_end(block) - 1];
    const Inst *last = graph->steps[0];
    for (uint32_t step = 1; step < graph->step_count; step++) {
        const Inst *inst = graph->steps[step];
        if (inst->address > last->address && code_contains(&graph->code, inst->address))
            last = inst;
    }
    return last;
}
