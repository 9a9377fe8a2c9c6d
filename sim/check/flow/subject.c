#include "sim/check/flow/subject.h"

// A counter tells no more groups of loads apart than it can count.
enum { MAX_MARKS = 64 };

static bool reads_aperture(const Graph *graph)
{
    for (const Inst *inst = graph->code.insts; inst < graph->code.insts + graph->code.count; inst++)
        for (uint32_t i = 0; i < INST_MAX_SOURCES; i++)
            if (inst->src[i].kind == OPERAND_SPECIAL && inst->src[i].reg == SPECIAL_SHARED_BASE)
                return true;
    return loads_aperture(graph->code.program->target, graph->code.function);
}

static uint8_t most_marks(const Graph *graph)
{
    const GArray *marks = graph->code.program->marks;
    uint32_t most = 0;
    for (uint32_t i = 0; graph->step_marks != NULL && i < marks->len; i++)
        most = MAX(most, MIN(g_array_index(marks, Mark, i).count, MAX_MARKS));
    return (uint8_t)(most + 1);
}

void subject_init(Subject *subject, const Graph *graph, Callees *callees, bool is_callable,
                  bool pedantic)
{
    const Code *code = &graph->code;
    *subject =
        (Subject){.graph = graph,
                  .program = code->program,
                  .function = code->function,
                  .callees = callees,
                  .counters = counter_model(code->program->target, &code->function->descriptor),
                  .pedantic = pedantic,
                  .is_callable = is_callable,
                  .most_marks = most_marks(graph)};
    bool has_flat = false;
    for (const Inst *inst = code->insts; inst < code->insts + code->count; inst++) {
        has_flat |= inst_is_flat(inst);
        subject->loads_to_lds |= inst->op == OP_LOAD_TO_LDS;
        subject->indexes_registers |=
            (inst->flags & INST_INDEXED) || inst->op == OP_S_SET_GPR_IDX_ON;
    }
    subject->sees_aperture = has_flat && reads_aperture(graph);
    subject->has_foreign_flat = has_flat && (subject->sees_aperture || !code->function->is_kernel ||
                                             graph_has_exit(graph, EXIT_CALL));
}

void subject_clear(Subject *subject)
{
    valuation_clear(&subject->valuation);
    g_free(subject->records);
}

static bool accesses_lds(const Inst *inst, FlatReach reach)
{
    bool accesses = inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_ATOMIC;
    return inst->op == OP_LOAD_TO_LDS ||
           (accesses && (inst->memory.segment == SEGMENT_LDS || reach != FLAT_TO_GLOBAL));
}

static void record_moment(StepRecord *record, const Moment *moment)
{
    if (!record->is_visited)
        record->span = moment->span;
    else if (record->span.address != moment->span.address)
        record->span = (Span){0};
    record->is_visited = true;
    record->may_touch_lds |= moment->reach != FLAT_TO_GLOBAL;
}

static bool points_to_lds(const Subject *subject, const Moment *moment)
{
    if (moment->registers == NULL)
        return subject->records != NULL && subject->records[moment->step].may_touch_lds;
    return registers_read(&subject->valuation, moment->registers, &moment->inst->src[SRC_ADDRESS],
                          1) == VALUE_APERTURE;
}

Moment subject_moment(const Subject *subject, const Block *block, uint32_t step,
                      const Registers *registers, FlatAssumption flats)
{
    const Inst *inst = subject->graph->steps[step];
    Moment moment = {.inst = inst,
                     .step = step,
                     .exit = step + 1 == block_end(block) ? block->exit : EXIT_NONE,
                     .registers = registers};
    if (!inst_is_memory(inst))
        return moment;
    if (inst_is_flat(inst) && (flats == FLAT_ASSUMED_ANYWHERE || points_to_lds(subject, &moment)))
        moment.reach = FLAT_MAY_TOUCH_LDS;
    moment.touches_lds = subject->loads_to_lds && accesses_lds(inst, moment.reach);
    if (moment.touches_lds && registers != NULL)
        moment.span = span_of(&subject->valuation, registers, subject->program->target, inst);
    else if (moment.touches_lds && subject->records != NULL)
        moment.span = subject->records[step].span;
    if (registers != NULL && subject->records != NULL && flats == FLAT_ASSUMED_GLOBAL)
        record_moment(&subject->records[step], &moment);
    return moment;
}

Moment subject_end(const Subject *subject, const Block *block)
{
    return (Moment){
        .inst = block_last_inst(subject->graph, block), .step = NO_INDEX, .exit = block->exit};
}
