#include "sim/check/flow/walk.h"

#include "sim/check/values/evaluate.h"
#include "sim/rules/indexing.h"

#define NO_TRAIL ((Trail){NO_INDEX, NO_INDEX, NO_INDEX, 0})

static void add_unseen(Backlog *pending, Queue queue, Role role, Reg first, uint32_t end,
                       uint32_t step)
{
    backlog_add(pending,
                &(Operation){.claim = {first, (uint16_t)(end - first), USE_WHOLE, queue, 0},
                             .role = role,
                             .step = step,
                             .trail = NO_TRAIL});
}

// Code that is not in view may have left stores in flight.
static void add_unseen_stores(const Subject *subject, Backlog *pending, uint32_t step)
{
    pending->has_stored |= step != NO_INDEX;
    if (target_has(subject->program->target, FEATURE_STORE_COUNTER))
        add_unseen(pending, QUEUE_STORE, ROLE_WRITE, 0, 0, step);
}

// A caller waits only for the return address. It exports nothing where there are no graphics.
void walk_entry(const Subject *subject, Backlog *pending)
{
    static const Queue vector_loads[] = {QUEUE_VMEM, QUEUE_SAMPLE, QUEUE_BVH, QUEUE_LDS};
    if (!subject->is_callable)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(vector_loads); i++)
        add_unseen(pending, vector_loads[i], ROLE_READ, REG_V0, REG_COUNT, NO_INDEX);
    add_unseen(pending, QUEUE_SCALAR, ROLE_READ, REG_S0, REG_RETURN_ADDRESS, NO_INDEX);
    add_unseen(pending, QUEUE_SCALAR, ROLE_READ, REG_RETURN_ADDRESS + 2, REG_VCC_LO, NO_INDEX);
    if (!target_has(subject->program->target, FEATURE_AGPRS)) {
        add_unseen(pending, QUEUE_OTHER_EXPORT, ROLE_OTHER, REG_V0, REG_A0, NO_INDEX);
        add_unseen(pending, QUEUE_OTHER_EXPORT, ROLE_OTHER, REG_EXEC_LO, REG_EXEC_HI + 1, NO_INDEX);
    }
    add_unseen_stores(subject, pending, NO_INDEX);
}

static void pass_marks(const Subject *subject, Backlog *pending, MarkSpan marks)
{
    if (marks.count == 0)
        return;
    for (uint32_t i = 0; i < pending->count; i++)
        operation_pass_marks(subject, &pending->operations[i], marks);
    backlog_sort(pending);
}

static bool has_due_load(const Subject *subject, const Backlog *pending)
{
    for (uint32_t i = 0; subject->graph->step_marks != NULL && i < pending->count; i++)
        if (pending->operations[i].marks == MARKS_DUE)
            return true;
    return false;
}

static void meet_needs(Walker *walker, Backlog *pending, const Moment *moment)
{
    const Subject *subject = walker->subject;
    if (pending->count == 0 || (walker->alarms == NULL && walker->meets_need) ||
        !(backlog_meets(pending, moment->inst) || may_need_more_than_registers(moment) ||
          has_due_load(subject, pending)))
        return;
    Wait repair = wait_for_nothing();
    bool repairs = false;
    for (uint32_t i = 0; i < pending->count; i++) {
        const Operation *operation = &pending->operations[i];
        Need need = need_of(subject, moment, operation);
        if (need.certainty < (subject->pedantic ? CERTAINTY_DISPUTED : CERTAINTY_POSSIBLE))
            continue;
        walker->meets_need = true;
        if (walker->alarms == NULL)
            return;
        Wait wait = alarms_raise(walker->alarms, moment, need, operation, walker->flats);
        for (Counter counter = 0; need.certainty == CERTAINTY_CERTAIN && counter < COUNTER_COUNT;
             counter++)
            wait_tighten(&repair, counter, wait.limit[counter]);
        repairs |= need.certainty == CERTAINTY_CERTAIN;
    }
    if (repairs)
        backlog_wait(subject, pending, &repair, NO_INDEX);
}

// Keeping an operation that no rule asks about would only split the states of the pass over paths.
static bool is_worth_keeping(const Walker *walker, const Operation *operation)
{
    Role role = operation->role;
    return walker->over_waits != NULL || walker->subject->is_callable ||
           (role != ROLE_OTHER && role != ROLE_READ && role != ROLE_WRITE &&
            role != ROLE_INVALIDATE);
}

static void issue(const Walker *walker, Backlog *pending, const Moment *moment,
                  const CounterEffect *effect)
{
    const Subject *subject = walker->subject;
    for (uint32_t i = 0; i < pending->count; i++)
        operation_age(&pending->operations[i], effect);

    Claim claims[MAX_CLAIMS];
    uint32_t claim_count = claims_of(&subject->counters, moment->inst, effect, moment->reach,
                                     subject->program->sram_ecc == SETTING_ON, claims);
    Lanes lanes = moment->registers != NULL
                      ? registers_active_lanes(&subject->valuation, moment->registers)
                      : ALL_LANES;
    for (uint32_t k = 0; k < effect->queue_count; k++) {
        Queue queue = effect->queues[k];
        if (!queue_has_work(&subject->counters, moment->inst, queue, moment->reach))
            continue;
        Role role = role_of(&subject->counters, moment->inst, queue);
        bool has_span = role == ROLE_LOAD_TO_LDS || (subject->pedantic && moment->touches_lds);
        Operation operation = {
            .claim = {.queue = queue},
            .role = role,
            .excuses = role == ROLE_WRITE_BACK && !pending->has_stored ? EXCUSE_NO_STORE : 0,
            .lanes = has_span ? lanes : ALL_LANES,
            .span = has_span ? moment->span : (Span){0},
            .step = moment->step,
            .trail = NO_TRAIL};
        for (uint32_t i = 0; i < claim_count; i++) {
            if (claims[i].queue != queue)
                continue;
            operation.claim = claims[i];
            operation.lanes = reg_is_vector(claims[i].first) ? lanes : ALL_LANES;
            backlog_add(pending, &operation);
        }
        if (operation.claim.count == 0 && is_worth_keeping(walker, &operation))
            backlog_add(pending, &operation);
        pending->has_stored |= role == ROLE_WRITE;
    }
}

static bool is_not_barrier_result(const Operation *operation)
{
    return operation->claim.first != REG_SCC;
}

static void note_excuses(Backlog *pending, const Inst *inst)
{
    bool ends_fence = arrives_at_barrier(inst) ||
                      (inst->op == OP_CACHE_CONTROL && inst->memory.cache_op != CACHE_WRITE_BACK);
    bool reads_scratch = inst->op == OP_LOAD && inst->memory.segment == SEGMENT_SCRATCH;
    if (!ends_fence && !reads_scratch)
        return;
    for (uint32_t i = 0; i < pending->count; i++) {
        Operation *operation = &pending->operations[i];
        if (ends_fence && (operation->excuses & EXCUSE_NO_STORE))
            operation->excuses |= EXCUSE_FENCE;
        if (reads_scratch && operation->role == ROLE_SCRATCH_WRITE)
            operation->excuses |= EXCUSE_READ_BACK;
    }
    backlog_sort(pending);
}

static void follow_side_effects(Backlog *pending, const Moment *moment)
{
    const Inst *inst = moment->inst;
    ScalarCacheEffect effect = scalar_cache_effect(inst);
    if (effect != SCALAR_CACHE_UNTOUCHED)
        pending->dirty_store = effect == SCALAR_CACHE_DIRTIED ? moment->step + 1 : 0;
    note_excuses(pending, inst);
    // Passing the barrier shows that s_barrier_signal_isfirst has returned.
    if (inst->op == OP_S_BARRIER_WAIT)
        backlog_keep_only(pending, is_not_barrier_result);
}

// Returns whether the wait retires an LDS access only if the FLAT accesses since then count.
static bool excuse_by_flats(const Subject *subject, Backlog *pending, const Wait *wait)
{
    bool excuses = false;
    for (uint32_t i = 0; i < pending->count; i++) {
        Operation *operation = &pending->operations[i];
        if (operation->later_flats != 0 &&
            wait_retires(&subject->counters, wait, QUEUE_LDS,
                         (uint32_t)operation->later + operation->later_flats)) {
            operation->excuses |= EXCUSE_FLATS;
            excuses = true;
        }
    }
    if (excuses)
        backlog_sort(pending);
    return excuses;
}

static void walk_step(Walker *walker, Backlog *pending, const Moment *moment)
{
    const Subject *subject = walker->subject;
    const Inst *inst = moment->inst;
    CounterEffect effect = counter_effect(&subject->counters, inst, moment->reach);
    bool is_wait = inst->op == OP_WAIT;
    if (is_wait && walker->over_waits != NULL)
        over_waits_weigh(walker->over_waits, pending, moment->step, walker->flats);
    if (effect.waits)
        backlog_wait(subject, pending, &effect.wait, is_wait ? moment->step : NO_INDEX);
    if (is_wait && excuse_by_flats(subject, pending, &effect.wait) && walker->over_waits != NULL)
        over_waits_keep(walker->over_waits, moment->step, COUNTER_LGKM);
    meet_needs(walker, pending, moment);
    if (effect.queue_count != 0)
        issue(walker, pending, moment, &effect);
    follow_side_effects(pending, moment);
}

static bool is_store(const Operation *operation)
{
    return operation->claim.queue == QUEUE_STORE;
}

static void leave_block(Walker *walker, const Block *block, Backlog *pending, Registers *registers)
{
    const Subject *subject = walker->subject;
    if (block->exit == EXIT_CODE_END) {
        Moment end = subject_end(subject, block);
        meet_needs(walker, pending, &end);
    } else if (block->exit == EXIT_CALL) {
        uint32_t call = block_end(block) - 1;
        backlog_keep_only(pending, is_store);
        add_unseen_stores(subject, pending, call);
        CalleeEffect callee = callees_effect(subject->callees, block->callee);
        if (callee.may_dirty || !callee.may_skip_flush)
            pending->dirty_store = callee.may_dirty ? call + 1 : 0;
        if (registers != NULL)
            registers_after_call(&subject->valuation, registers, call,
                                 (uint32_t)(block - subject->graph->blocks));
    }
    bool ends_wave = block->exit == EXIT_PROGRAM_END || block->exit == EXIT_CODE_END;
    if (ends_wave && pending->dirty_store != 0) {
        walker->meets_need = true;
        if (walker->alarms != NULL)
            alarms_raise_dirty(walker->alarms, block, pending->dirty_store - 1);
    }
}

// Where M0 is a constant, an indexed instruction is one on other registers.
static const Inst *without_index(const Subject *subject, const Registers *registers,
                                 const Inst *inst, Inst *copy)
{
    const Terms *terms = subject->valuation.terms;
    Value m0 = registers->scalars[REG_M0];
    if (!(inst->flags & INST_INDEXED) || !is_constant(terms, m0))
        return inst;
    apply_index(inst, term_of(terms, m0).a, VGPR_COUNT, VGPR_COUNT, copy);
    copy->flags &= (uint8_t)~INST_INDEXED;
    return copy;
}

void walk_block(Walker *walker, uint32_t index, Backlog *pending, Registers *registers)
{
    const Subject *subject = walker->subject;
    const Graph *graph = subject->graph;
    const Block *block = &graph->blocks[index];
    bool is_simple = registers == NULL && graph->step_marks == NULL && !subject->indexes_registers;
    for (uint32_t step = block->first_step; step < block_end(block); step++) {
        const Inst *inst = graph->steps[step];
        if (is_simple && inst->unit == UNIT_VALU && !(inst->flags & INST_WAITS) &&
            (pending->count == 0 || !backlog_meets(pending, inst)))
            continue;
        if (graph->step_marks != NULL)
            pass_marks(subject, pending, graph->step_marks[step]);
        Moment moment = subject_moment(subject, block, step, registers, walker->flats);
        Inst copy;
        if (registers != NULL)
            moment.inst = without_index(subject, registers, inst, &copy);
        walk_step(walker, pending, &moment);
        if (registers != NULL)
            evaluate(&subject->valuation, registers, moment.inst, step, index);
    }
    leave_block(walker, block, pending, registers);
}

bool edge_matters(const Walker *walker, const Edge *edge)
{
    return edge->marks.count != 0 || walker->alarms != NULL ||
           (edge_closes_loop(edge) && walker->subject->valuation.terms != NULL);
}

void walk_edge(const Walker *walker, const Edge *edge, Backlog *pending)
{
    const Subject *subject = walker->subject;
    const Block *from = &subject->graph->blocks[edge->from];
    bool has_forgotten = false;
    for (uint32_t i = 0; i < pending->count; i++) {
        Operation *operation = &pending->operations[i];
        if (edge_closes_loop(edge)) {
            operation->trail.loop = edge->to;
            has_forgotten |= operation_forget_stale(subject, operation, edge->to);
        } else if (edge->is_jump && from->edge_count > 1) {
            operation->trail.branch = block_end(from) - 1;
        }
    }
    if (has_forgotten)
        backlog_sort(pending);
    pass_marks(subject, pending, edge->marks);
}
