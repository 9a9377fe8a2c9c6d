#include "sim/monitor/idioms/spread.h"

#include "sim/monitor/idioms/sources.h"

// How far a first guess has got.
typedef enum { STAGE_UNTRIED, STAGE_TRIED_BEFORE_LOOP, STAGE_TRIED_IN_LOOP } Stage;

// A cell that holds something of the value, before an instruction.
typedef struct {
    uint32_t index;
    Cell cell;
    bool is_outcome; // of a comparison, rather than the value itself
    uint8_t stage;   // Stage
} Trace;

typedef struct {
    const Spread *spread;
    GArray *open; // Trace
    GHashTable *seen;
    Fate fate;
} Tracer;

// Takes the trace past its instruction.
static void pass_on(Tracer *tracer, Trace trace)
{
    const Spread *spread = tracer->spread;
    uint32_t successors[2];
    paths_successors(&spread->cells->paths, trace.index, successors);
    for (uint32_t i = 0; i < 2; i++) {
        trace.index = successors[i];
        bool is_confined = spread->swaps == NULL || trace.stage == STAGE_TRIED_BEFORE_LOOP;
        bool goes_on = is_confined ? stretch_has(spread->within, trace.index)
                                   : trace.index != NO_INST && trace.index != spread->load;
        uint64_t key =
            cell_key(trace.index, trace.cell) << 3 | (uint64_t)trace.is_outcome << 2 | trace.stage;
        if (goes_on && g_hash_table_add(tracer->seen, GSIZE_TO_POINTER(key)))
            g_array_append_val(tracer->open, trace);
    }
}

static bool compares(const Inst *inst)
{
    return inst->op == OP_V_CMP || inst->op == OP_V_CMP_CLASS;
}

// Where lanes meet again, EXEC no longer tells what set them apart.
static bool joins_lanes(const Inst *inst, Reg reg)
{
    return (reg == REG_EXEC_LO || reg == REG_EXEC_HI) &&
           (inst->op == OP_S_OR_B32 || inst->op == OP_S_OR_B64 ||
            inst->op == OP_S_OR_SAVEEXEC_B32 || inst->op == OP_S_OR_SAVEEXEC_B64);
}

static void pass_to_results(Tracer *tracer, const Inst *inst, Trace trace)
{
    const Cells *cells = tracer->spread->cells;
    for (const RegRange *range = inst->writes; range < inst->writes + inst->write_count; range++) {
        for (Reg reg = range->first; reg_range_contains(*range, reg); reg++) {
            Trace result = {trace.index, register_cell(reg),
                            trace.is_outcome || compares(inst) || reg == REG_SCC, trace.stage};
            Cell source;
            bool is_copy = inst_at(cells, trace.index) == inst &&
                           cell_copied_from(cells, trace.index, result.cell, &source);
            if (!is_copy && !joins_lanes(inst, reg))
                pass_on(tracer, result);
        }
    }
}

static bool makes_mask(const Inst *inst)
{
    bool sets = inst->op == OP_S_MOV_B32 || inst->op == OP_S_MOV_B64 ||
                inst->op == OP_S_CSELECT_B32 || inst->op == OP_S_CSELECT_B64;
    const Operand *source = &inst->src[0];
    return (sets && source->kind == OPERAND_CONSTANT &&
            (source->value == 0 || (uint32_t)source->value == UINT32_MAX)) ||
           (compares(inst) && inst->dst[0].reg != REG_VCC_LO) ||
           (inst->unit == UNIT_SALU && inst_reads(inst, REG_EXEC_LO) &&
            !inst_writes(inst, REG_EXEC_LO));
}

// A compiler gives a loop one exit, and sets a mask for it on one side of a branch.
static void pass_to_arms(Tracer *tracer, Trace trace)
{
    const Spread *spread = tracer->spread;
    const Paths *paths = &spread->cells->paths;
    uint32_t successors[2];
    paths_successors(paths, trace.index, successors);
    g_autoptr(Stretch) left = stretch_after(paths, successors[0], spread->load, spread->within);
    g_autoptr(Stretch) right = stretch_after(paths, successors[1], spread->load, spread->within);
    trace.is_outcome = true;
    FOR_EACH_MEMBER (index, spread->within) {
        trace.index = index;
        if (stretch_has(left, index) != stretch_has(right, index) &&
            makes_mask(inst_at(spread->cells, index)))
            pass_to_results(tracer, inst_at(spread->cells, index), trace);
    }
}

// Masks of the lanes that have finished do change, and outcomes are meant to be added to them.
static bool only_selects(const Inst *inst)
{
    switch (inst->op) {
    case OP_S_AND_B32:
    case OP_S_AND_B64:
    case OP_S_AND_NOT1_B32:
    case OP_S_AND_NOT1_B64:
    case OP_S_OR_B32:
    case OP_S_OR_B64:
    case OP_S_OR_NOT1_B32:
    case OP_S_OR_NOT1_B64:
    case OP_S_XOR_B32:
    case OP_S_XOR_B64:
        return true;
    default:
        return inst->unit == UNIT_SALU && inst_writes(inst, REG_EXEC_LO);
    }
}

static bool has_steady_partners(const Spread *spread, const Inst *inst, Trace trace)
{
    if (spread->poll_loop == NULL || !stretch_has(spread->poll_loop, trace.index) ||
        (trace.is_outcome && only_selects(inst)))
        return true;
    // A select keeps the value for the lanes that have finished.
    if (inst->op == OP_V_CNDMASK_B32 && !trace.is_outcome)
        return true;
    FOR_EACH_OPERAND (reg, range, inst)
        if (reg != trace.cell.place && reg != REG_EXEC_LO && reg != REG_EXEC_HI &&
            !value_is_steady(spread->cells, spread->poll_loop, trace.index, register_cell(reg)))
            return false;
    return true;
}

static bool uses(const Inst *inst, Cell cell)
{
    FOR_EACH_OPERAND (reg, range, inst)
        if (reg == cell.place)
            return cell.lane == ALL_LANES;
    return false;
}

// LLVM ends some blocks with a second branch, on EXEC, that always goes the same way.
static bool can_leave_at(const Spread *spread, uint32_t branch)
{
    const Paths *paths = &spread->cells->paths;
    uint32_t successors[2];
    paths_successors(paths, branch, successors);
    if (stretch_is_left_at(paths, spread->within, branch))
        return true;
    const Inst *next = successors[0] != NO_INST ? inst_at(spread->cells, successors[0]) : NULL;
    return next != NULL && (next->op == OP_S_CBRANCH_EXECZ || next->op == OP_S_CBRANCH_EXECNZ) &&
           stretch_is_left_at(paths, spread->within, successors[0]);
}

static bool is_swap(const Spread *spread, uint32_t index)
{
    return spread->swaps != NULL && stretch_has(spread->swaps, index);
}

static void follow_use(Tracer *tracer, const Inst *inst, Trace trace)
{
    const Spread *spread = tracer->spread;
    if (!uses(inst, trace.cell) || is_swap(spread, trace.index))
        return;
    if (inst->flow == FLOW_CONDITIONAL) {
        if (spread->swaps != NULL)
            return;
        if (can_leave_at(spread, trace.index))
            tracer->fate.decides_exit = true;
        else
            pass_to_arms(tracer, trace);
    } else if (!has_steady_partners(spread, inst, trace)) {
        tracer->fate.meets_counter |= !trace.is_outcome;
    } else if ((inst_is_memory(inst) && !computes(inst)) || inst->op == OP_EXPORT) {
        tracer->fate.reaches_memory |= !trace.is_outcome && !spread->cells->is_spill[trace.index];
    } else {
        pass_to_results(tracer, inst, trace);
    }
}

static bool is_written_in(const Cells *cells, const Stretch *stretch, Cell cell)
{
    FOR_EACH_MEMBER (index, stretch)
        if (cell_is_written(cells, index, cell))
            return true;
    return false;
}

static void follow(Tracer *tracer, Trace trace)
{
    const Spread *spread = tracer->spread;
    const Cells *cells = spread->cells;
    const Inst *inst = inst_at(cells, trace.index);
    if (is_swap(spread, trace.index)) {
        bool is_in_loop = stretch_has(spread->swap_loop, trace.index);
        if (is_in_loop && is_written_in(cells, spread->swap_loop, trace.cell))
            return;
        trace.stage = is_in_loop ? STAGE_TRIED_IN_LOOP : STAGE_TRIED_BEFORE_LOOP;
    }
    Trace copy = trace;
    if (cell_copied_to(cells, trace.index, trace.cell, &copy.cell))
        pass_on(tracer, copy);
    for (uint32_t which = 0; which < 2 && inst->op == OP_V_DUAL; which++) {
        Inst half;
        inst_dual_half(inst, which, &half);
        follow_use(tracer, &half, trace);
    }
    if (inst->op != OP_V_DUAL)
        follow_use(tracer, inst, trace);
    if (!cell_is_written(cells, trace.index, trace.cell))
        pass_on(tracer, trace);
}

Fate fate_of(const Spread *spread)
{
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(Trace));
    g_autoptr(GHashTable) seen = cell_table_new();
    Tracer tracer = {spread, open, seen, {0}};
    Reg first = (Reg)(inst_at(spread->cells, spread->load)->dst[0].reg + spread->first_dword);
    for (uint32_t dword = 0; dword < spread->dwords; dword++)
        pass_on(&tracer, (Trace){.index = spread->load, .cell = register_cell(first + dword)});
    for (guint i = 0; i < open->len; i++) {
        follow(&tracer, g_array_index(open, Trace, i));
        if (spread->effort != 0 && (tracer.fate.reaches_memory || i == spread->effort))
            return (Fate){.reaches_memory = true};
    }
    return tracer.fate;
}
