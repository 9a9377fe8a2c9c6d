#include "sim/check/graph/msbs.h"

#include "sim/check/graph/worklist.h"
#include "sim/rules/vgpr_msbs.h"

#include <string.h>

typedef struct {
    Msbs msbs;
    bool is_reached;
} MsbState;

static bool arrive(MsbState *state, Msbs msbs)
{
    Msbs both = state->is_reached ? msbs_join(state->msbs, msbs) : msbs;
    bool changed = !state->is_reached || both.unknown != state->msbs.unknown;
    *state = (MsbState){both, true};
    return changed;
}

// By instruction, over all its copies.
static MsbState *follow(const Graph *graph)
{
    MsbState *by_inst = g_new0(MsbState, graph->code.count);
    g_autofree MsbState *by_block = g_new0(MsbState, graph->block_count);
    g_auto(Worklist) unvisited = worklist_new(graph->block_count);
    arrive(&by_block[0], (Msbs){0});
    worklist_add(&unvisited, 0);
    for (uint32_t index; worklist_take(&unvisited, &index);) {
        const Block *block = &graph->blocks[index];
        Msbs msbs = by_block[index].msbs;
        for (uint32_t step = block->first_step; step < block_end(block); step++) {
            arrive(&by_inst[graph_inst_index(graph, step)], msbs);
            msbs = msbs_after(msbs, graph->steps[step]);
        }
        for (uint32_t i = 0; i < block->edge_count; i++) {
            uint32_t to = block_edges(graph, block)[i].to;
            if (arrive(&by_block[to], msbs))
                worklist_add(&unvisited, to);
        }
    }
    return by_inst;
}

static bool decode_again(const Code *code, const Inst *inst, uint8_t msbs, Inst *again)
{
    size_t available = 0;
    const uint8_t *bytes = program_bytes_at(code->program, inst->address, &available);
    return decode_with_msbs(function_isa(code->program, code->function), msbs, bytes, inst->size,
                            inst->address, again) == DECODE_OK;
}

static bool use_same_registers(const Inst *a, const Inst *b)
{
    return a->read_count == b->read_count && a->write_count == b->write_count &&
           memcmp(a->reads, b->reads, a->read_count * sizeof(RegRange)) == 0 &&
           memcmp(a->writes, b->writes, a->write_count * sizeof(RegRange)) == 0;
}

// Returns whether its registers are known.
static bool extend(const Code *code, Inst *inst, Msbs msbs)
{
    if ((msbs.ones | msbs.unknown) == 0 || inst->op == OP_INVALID)
        return true;
    Inst least;
    Inst most;
    if (!decode_again(code, inst, msbs.ones, &least))
        return false;
    *inst = least;
    return msbs.unknown == 0 || (decode_again(code, inst, msbs.ones | msbs.unknown, &most) &&
                                 use_same_registers(&least, &most));
}

static void add_gap(Graph *graph, const Inst *inst)
{
    if (graph->msb_gaps == NULL)
        graph->msb_gaps = g_ptr_array_new();
    g_ptr_array_add(graph->msb_gaps, (gpointer)inst);
}

void msbs_apply(Graph *graph)
{
    Code *code = &graph->code;
    if (!target_has(code->program->target, FEATURE_HIGH_VGPRS))
        return;
    g_autofree MsbState *states = follow(graph);
    bool has_high_vgprs = code->function->descriptor.vgprs > REG_A0 - REG_V0;
    for (uint32_t i = 0; i < code->count; i++)
        has_high_vgprs |= states[i].msbs.ones != 0;
    for (uint32_t i = 0; i < code->count; i++) {
        Inst *inst = &code->insts[i];
        // An index is followed only through the first 256.
        bool is_indexed = inst->unit == UNIT_VALU && (inst->flags & INST_INDEXED);
        if (!extend(code, inst, states[i].msbs) || (is_indexed && has_high_vgprs))
            add_gap(graph, inst);
    }
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        if (!block_calls(block) && block->exit != EXIT_RETURN)
            continue;
        Msbs msbs = states[graph_inst_index(graph, block_end(block) - 1)].msbs;
        if ((msbs.ones | msbs.unknown) != 0)
            add_gap(graph, block_last_inst(graph, block));
    }
}
