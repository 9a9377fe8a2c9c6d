#include "sim/check/flow/subject.h"

// A counter tells no more groups of loads apart than it can count.
enum { MAX_MARKS = 64 };

static void note_marks(Subject *subject)
{
    const GArray *marks = subject->program->marks;
    uint32_t most = 0;
    for (uint32_t i = 0; subject->graph->step_marks != NULL && i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        most = MAX(most, MIN(mark->count, MAX_MARKS));
        subject->waits_for_marks |=
            mark->kind == MARK_WAIT_ASYNC && code_contains(&subject->graph->code, mark->address);
    }
    subject->most_marks = (uint8_t)(most + 1);
}

// Blocks are in reverse postorder, so only a loop leads from a later step to an earlier one.
static bool stores_before_barrier(const Subject *subject)
{
    const Graph *graph = subject->graph;
    bool has_stored = subject->is_callable && !subject->is_uncalled;
    bool has_barrier_in_loop = false;
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        bool is_in_loop = block->loop != NO_INDEX;
        for (uint32_t step = block->first_step; step < block_end(block); step++) {
            const Inst *inst = graph->steps[step];
            bool stores =
                leaves_data_to_release(inst) || (block_calls(block) && inst->flow != FLOW_NEXT);
            if ((arrives_at_barrier(inst) && has_stored) ||
                (stores && is_in_loop && has_barrier_in_loop))
                return true;
            has_stored |= stores;
            has_barrier_in_loop |= is_in_loop && arrives_at_barrier(inst);
        }
    }
    return false;
}

static void place_flat_accesses(Subject *subject)
{
    const Graph *graph = subject->graph;
    // LDS does not exist where a workgroup is split over CUs.
    if (subject->function->descriptor.tg_split)
        return;
    bool meets_aperture = flat_serves_global(subject->program->target) &&
                          (!subject->function->is_kernel || graph_has_exit(graph, EXIT_CALL)) &&
                          callees_pass_aperture(subject->callees, subject->function);
    subject->flat_places = origins_find(graph, subject->modes, meets_aperture);
    for (uint32_t step = 0; step < graph->step_count; step++) {
        subject->has_unknown_flat |= subject->flat_places[step] == FLAT_PLACE_UNKNOWN;
        subject->has_presumed_flat |= subject->flat_places[step] == FLAT_PLACE_PRESUMED_GLOBAL;
    }
}

static bool may_have_scratch(const Function *function)
{
    return !function->is_kernel || function->descriptor.scratch_bytes != 0 ||
           function->descriptor.has_dynamic_stack;
}

void subject_init(Subject *subject, const Graph *graph, Callees *callees, bool is_callable,
                  const CheckOptions *options)
{
    const Code *code = &graph->code;
    const Target *target = code->program->target;
    *subject = (Subject){.graph = graph,
                         .program = code->program,
                         .function = code->function,
                         .callees = callees,
                         .counters = counter_model(target, &code->function->descriptor),
                         .pedantic = options->pedantic,
                         .assumes_no_repair = options->assumes_no_repair,
                         .is_callable = is_callable,
                         .modes = modes_find(graph)};
    note_marks(subject);
    bool has_flat = false;
    bool writes_back = false;
    bool frees = false;
    bool uses_scratch = false;
    for (const Inst *inst = code->insts; inst < code->insts + code->count; inst++) {
        if (inst->unit == UNIT_VALU || inst->unit == UNIT_SALU)
            continue;
        frees |= frees_scratch(target, inst);
        subject->has_disputed_wait |= disputed_wait_before(target, inst) != NULL;
        if (inst->unit != UNIT_VMEM)
            continue;
        has_flat |= inst_is_flat(inst);
        writes_back |= inst->op == OP_CACHE_CONTROL;
        uses_scratch |= inst->memory.segment == SEGMENT_SCRATCH;
        subject->loads_to_lds |= inst->op == OP_LOAD_TO_LDS;
    }
    subject->frees_scratch = frees && (uses_scratch || graph_has_exit(graph, EXIT_CALL) ||
                                       (has_flat && may_have_scratch(code->function)));
    uint32_t group_size = stated_group_size(code->function);
    subject->has_other_waves = group_size == 0 || group_size > code->function->wave_size;
    subject->is_uncalled = is_callable && writes_back && program_has_kernels(code->program) &&
                           !callees_include(callees, code->function);
    subject->stores_before_barrier = writes_back && stores_before_barrier(subject);
    for (uint32_t step = 0; subject->modes != NULL && step < graph->step_count; step++)
        subject->may_skip |= subject->modes[step].is_skipped == SWITCH_UNKNOWN;
    if (has_flat)
        place_flat_accesses(subject);
}

void subject_clear(Subject *subject)
{
    valuation_clear(&subject->valuation);
    g_free(subject->modes);
    g_free(subject->flat_places);
    g_free(subject->records);
}

static bool accesses_lds(const Inst *inst, FlatReach reach)
{
    bool accesses = inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_ATOMIC ||
                    inst->op == OP_DS_APPEND || inst->op == OP_DS_CONSUME;
    return inst->op == OP_LOAD_TO_LDS || inst->op == OP_STORE_FROM_LDS ||
           (accesses && (inst->memory.segment == SEGMENT_LDS || reach != FLAT_TO_GLOBAL));
}

static FlatReach reach_of(FlatPlace place, Assumption assumption)
{
    bool may_touch_lds = place == FLAT_PLACE_LDS ||
                         (place == FLAT_PLACE_UNKNOWN && assumption >= ASSUME_WORST) ||
                         (place == FLAT_PLACE_PRESUMED_GLOBAL && assumption == ASSUME_NOTHING);
    return may_touch_lds ? FLAT_MAY_TOUCH_LDS : FLAT_TO_GLOBAL;
}

static void apply_modes(const Subject *subject, Moment *moment, Assumption assumption,
                        Inst *indexed)
{
    Modes modes = moment->registers != NULL
                      ? modes_before(&subject->valuation, moment->registers, moment->inst)
                      : subject->modes[moment->step];
    moment->is_skipped = modes.is_skipped == SWITCH_ON;
    moment->is_uncounted = modes.is_skipped == SWITCH_UNKNOWN && assumption != ASSUME_BEST;
    if (!modes.is_indexed)
        return;
    moment->open_count = index_reach(moment->inst, modes.m0, moment->open);
    apply_index(moment->inst, modes.m0.least, VGPR_COUNT, VGPR_COUNT, indexed);
    moment->inst = indexed;
}

static void find_span(const Subject *subject, Moment *moment)
{
    StepRecord *record = subject->records != NULL ? &subject->records[moment->step] : NULL;
    if (moment->registers == NULL) {
        moment->span = record != NULL ? record->span : (Span){0};
        return;
    }
    moment->span = span_of(&subject->valuation, moment->registers, moment->inst);
    if (record == NULL)
        return;
    bool is_same = !record->is_visited || record->span.address == moment->span.address;
    *record = (StepRecord){is_same ? moment->span : (Span){0}, true};
}

void subject_moment(const Subject *subject, const Block *block, uint32_t step,
                    const Registers *registers, Assumption assumption, Moment *moment,
                    Inst *indexed)
{
    const Inst *inst = subject->graph->steps[step];
    *moment = (Moment){.inst = inst,
                       .step = step,
                       .exit = step + 1 == block_end(block) ? block->exit : EXIT_NONE,
                       .registers = registers};
    if (subject->modes != NULL)
        apply_modes(subject, moment, assumption, indexed);
    if (subject->has_disputed_wait)
        moment->disputed = disputed_wait_before(subject->program->target, inst);
    if (!inst_is_memory(inst))
        return;
    if (inst_is_flat(inst))
        moment->reach = reach_of(subject_flat_place(subject, step), assumption);
    moment->touches_lds = subject->loads_to_lds && accesses_lds(inst, moment->reach);
    moment->touches_scratch = subject->frees_scratch && inst->memory.segment == SEGMENT_SCRATCH;
    if (moment->touches_lds || moment->touches_scratch)
        find_span(subject, moment);
}

Moment subject_end(const Subject *subject, const Block *block)
{
    return (Moment){
        .inst = block_last_inst(subject->graph, block), .step = NO_INDEX, .exit = block->exit};
}

CounterEffect moment_effect(const Subject *subject, const Moment *moment)
{
    if (moment->is_skipped)
        return (CounterEffect){0};
    CounterEffect effect = counter_effect(&subject->counters, moment->inst, moment->reach);
    effect.waits &= !moment->is_uncounted;
    return effect;
}
