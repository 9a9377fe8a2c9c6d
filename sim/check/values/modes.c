#include "sim/check/values/modes.h"

#include "sim/check/graph/worklist.h"
#include "sim/check/values/evaluate.h"
#include "sim/check/values/joins.h"

static bool has_modes(const Code *code)
{
    const Target *target = code->program->target;
    for (const Inst *inst = code->insts; inst < code->insts + code->count; inst++)
        if ((inst->flags & INST_INDEXED) ||
            (inst->unit == UNIT_SALU && issue_modes_written(target, inst) != 0))
            return true;
    return false;
}

Modes *modes_find(const Graph *graph)
{
    if (!has_modes(&graph->code))
        return NULL;
    Modes *modes = g_new0(Modes, graph->step_count);
    Valuation valuation;
    valuation_init(&valuation, graph->code.program->target, graph->code.function, true, false);
    g_autoptr(GPtrArray) states = g_ptr_array_new_full(graph->block_count, g_free);
    g_ptr_array_set_size(states, (gint)graph->block_count);
    states->pdata[0] = g_new(Registers, 1);
    registers_at_entry(&valuation, states->pdata[0]);
    g_auto(Worklist) unvisited = worklist_new(graph->block_count);
    worklist_add(&unvisited, 0);
    for (uint32_t index; worklist_take(&unvisited, &index);) {
        const Block *block = &graph->blocks[index];
        Registers registers = *(Registers *)states->pdata[index];
        for (uint32_t step = block->first_step; step < block_end(block); step++) {
            modes[step] = modes_before(&valuation, &registers, graph->steps[step]);
            evaluate(&valuation, &registers, graph->steps[step], step, index);
        }
        if (block->exit == EXIT_CALL)
            registers_after_call(&valuation, &registers, NULL, block_end(block) - 1, index);
        for (uint32_t i = 0; i < block->edge_count; i++) {
            const Edge *edge = &block_edges(graph, block)[i];
            Registers crossing = registers;
            if (edge_closes_loop(edge))
                registers_forget_stale(&valuation, &crossing, edge->to);
            Registers *known = states->pdata[edge->to];
            if (known == NULL)
                states->pdata[edge->to] = g_memdup2(&crossing, sizeof crossing);
            if (known == NULL ||
                registers_join(&valuation, known, &crossing, edge->to, edge_closes_loop(edge)))
                worklist_add(&unvisited, edge->to);
        }
    }
    valuation_clear(&valuation);
    return modes;
}
