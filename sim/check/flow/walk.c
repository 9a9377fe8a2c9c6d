#include "sim/check/flow/walk.h"

#include "sim/check/values/evaluate.h"

// Distances count from the step.
static Trail trail_from(uint32_t step)
{
    return (Trail){NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, 0, -step};
}

static Operation unseen(Queue queue, Role role, uint32_t step)
{
    return (Operation){.claim.queue = queue,
                       .second_queue = queue,
                       .role = role,
                       .step = step,
                       .trail = trail_from(step)};
}

static void add_unseen(Backlog *pending, Queue queue, Role role, Reg first, uint32_t end)
{
    Operation operation = unseen(queue, role, NO_INDEX);
    operation.claim = (Claim){first, (uint16_t)(end - first), USE_WHOLE, queue, 0};
    backlog_add(pending, &operation);
}

// What a caller, or the callee at this step, may have left in flight.
static void add_unseen_stores(const Subject *subject, Backlog *pending, uint32_t leftovers,
                              uint32_t step)
{
    if (leftovers & LEAVES_DATA_TO_RELEASE)
        pending->unreleased = UNRELEASED_AT_ALL_SCOPES;
    if (!target_has(subject->program->target, FEATURE_STORE_COUNTER))
        return;
    Operation store = unseen(QUEUE_STORE, ROLE_WRITE, step);
    backlog_add(pending, &store);
    store.role = ROLE_WRITE_BACK;
    if (leftovers & LEAVES_WRITE_BACK)
        backlog_add(pending, &store);
    store.role = ROLE_SCRATCH_WRITE;
    store.excuses = leftovers & LEAVES_SCRATCH_STORE ? 0 : EXCUSE_UNSURE;
    if (subject->frees_scratch && (leftovers & (LEAVES_SCRATCH_STORE | LEAVES_SCRATCH_STORE_MAYBE)))
        backlog_add(pending, &store);
}

// A caller waits only for the return address. It exports nothing where there are no graphics.
void walk_entry(const Subject *subject, Backlog *pending)
{
    static const Queue vector_loads[] = {QUEUE_VMEM, QUEUE_SAMPLE, QUEUE_BVH, QUEUE_LDS};
    if (!subject->is_callable)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(vector_loads); i++)
        add_unseen(pending, vector_loads[i], ROLE_READ, REG_V0, REG_COUNT);
    add_unseen(pending, QUEUE_SCALAR, ROLE_READ, REG_S0, REG_RETURN_ADDRESS);
    add_unseen(pending, QUEUE_SCALAR, ROLE_READ, REG_RETURN_ADDRESS + 2, REG_VCC_LO);
    if (!target_has(subject->program->target, FEATURE_COMPUTE_ONLY)) {
        add_unseen(pending, QUEUE_OTHER_EXPORT, ROLE_OTHER, REG_V0, REG_A0);
        add_unseen(pending, QUEUE_OTHER_EXPORT, ROLE_OTHER, REG_EXEC_LO, REG_EXEC_HI + 1);
    }
    add_unseen_stores(
        subject, pending,
        (subject->is_uncalled ? 0 : LEAVES_DATA_TO_RELEASE) | LEAVES_SCRATCH_STORE_MAYBE, NO_INDEX);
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

// Of the wave's own operations, or of those of the others.
static void raise_needs(Walker *walker, Backlog *pending, const Moment *moment, bool of_other_waves)
{
    const Subject *subject = walker->subject;
    Wait repair = wait_for_nothing();
    bool repairs = false;
    for (uint32_t i = 0; i < pending->count; i++) {
        const Operation *operation = &pending->operations[i];
        if (operation->is_of_other_waves != of_other_waves)
            continue;
        Need need = need_of(subject, moment, operation);
        if (!certainty_is_reported(need.certainty, subject->pedantic))
            continue;
        walker->meets_need = true;
        if (walker->alarms == NULL)
            break;
        Wait wait;
        if (!alarms_raise(walker->alarms, moment, need, operation, walker->assumption, &wait))
            continue;
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            wait_tighten(&repair, counter, wait.limit[counter]);
        repairs = true;
    }
    if (repairs && of_other_waves)
        backlog_forget_other_waves(pending, repair.limit[COUNTER_VM]);
    else if (repairs)
        backlog_wait(subject, pending, &repair, NO_INDEX);
}

static void meet_needs(Walker *walker, Backlog *pending, const Moment *moment)
{
    if (pending->count == 0 || (walker->alarms == NULL && walker->meets_need) ||
        !(backlog_meets(pending, moment->inst) || may_need_more_than_registers(moment) ||
          has_due_load(walker->subject, pending)))
        return;
    raise_needs(walker, pending, moment, false);
    if (moment->touches_lds)
        raise_needs(walker, pending, moment, true);
}

// Keeping an operation that no rule asks about would only split the states of the pass over paths.
static bool is_worth_keeping(const Walker *walker, const Operation *operation)
{
    Role role = operation->role;
    return walker->over_waits != NULL || walker->subject->is_callable ||
           walker->subject->has_disputed_wait ||
           (role != ROLE_OTHER && role != ROLE_READ && role != ROLE_WRITE &&
            role != ROLE_INVALIDATE);
}

// The parts of an operation that do not depend on its claims.
static Operation operation_of(const Subject *subject, const Moment *moment, Queue queue,
                              Lanes lanes)
{
    Role role = role_of(&subject->counters, moment->inst, queue);
    FlatPlace place =
        inst_is_flat(moment->inst) ? subject_flat_place(subject, moment->step) : FLAT_PLACE_GLOBAL;
    bool may_be_scratch = subject->frees_scratch && role == ROLE_WRITE &&
                          (place == FLAT_PLACE_SCRATCH || place == FLAT_PLACE_UNKNOWN);
    bool has_lanes = role == ROLE_LOAD_TO_LDS || role == ROLE_SCRATCH_WRITE ||
                     (subject->pedantic && moment->touches_lds);
    return (Operation){.claim = {.queue = queue},
                       .second_queue = results_queue(queue),
                       .role = may_be_scratch ? ROLE_SCRATCH_WRITE : role,
                       .excuses = may_be_scratch && place == FLAT_PLACE_UNKNOWN ? EXCUSE_UNSURE : 0,
                       .lanes = has_lanes ? lanes : ALL_LANES,
                       .span = has_lanes ? moment->span : (Span){0},
                       .step = moment->step,
                       .trail = trail_from(moment->step)};
}

static Lanes active_lanes(const Subject *subject, const Moment *moment)
{
    return moment->registers != NULL
               ? registers_active_lanes(&subject->valuation, moment->registers)
               : ALL_LANES;
}

static void issue(const Walker *walker, Backlog *pending, const Moment *moment,
                  const CounterEffect *effect)
{
    const Subject *subject = walker->subject;
    for (uint32_t i = 0; i < pending->count && !moment->is_uncounted; i++)
        operation_age(&pending->operations[i], effect);
    bool releases =
        write_back_releases(subject->program->target, moment->inst, &pending->unreleased);

    Claim claims[MAX_CLAIMS];
    uint32_t claim_count = claims_of(&subject->counters, moment->inst, effect, moment->reach,
                                     subject->program->sram_ecc == SETTING_ON, claims);
    Lanes lanes = active_lanes(subject, moment);
    for (uint32_t k = 0; k < effect->queue_count; k++) {
        Queue queue = effect->queues[k];
        if (!queue_has_work(&subject->counters, moment->inst, queue, moment->reach))
            continue;
        Operation operation = operation_of(subject, moment, queue, lanes);
        if (operation.role == ROLE_WRITE_BACK && !releases)
            operation.excuses |= EXCUSE_NO_STORE;
        for (uint32_t i = 0; i < claim_count; i++) {
            if (claims[i].queue != queue)
                continue;
            operation.claim = claims[i];
            operation.lanes = reg_is_vector(claims[i].first) ? lanes : ALL_LANES;
            backlog_add(pending, &operation);
        }
        if (operation.claim.count == 0 && is_worth_keeping(walker, &operation))
            backlog_add(pending, &operation);
    }
}

// A load from scratch has just issued. It completes after the stores to its address, in its lanes.
static void read_back(const Subject *subject, Backlog *pending, const Moment *moment)
{
    for (uint32_t i = 0; i < pending->count; i++) {
        Operation *store = &pending->operations[i];
        if (store->role != ROLE_SCRATCH_WRITE || store->second_queue != store->claim.queue)
            continue;
        Overlap overlap =
            store->span.address == VALUE_UNKNOWN || moment->span.address == VALUE_UNKNOWN
                ? OVERLAP_UNDECIDED
                : spans_overlap_in_lane(subject->valuation.terms, store->span, moment->span);
        if (overlap == OVERLAP_CERTAIN && !lanes_are_within(subject->valuation.terms, store->lanes,
                                                            active_lanes(subject, moment)))
            overlap = OVERLAP_UNDECIDED;
        if (overlap == OVERLAP_UNDECIDED) {
            store->excuses |= EXCUSE_UNSURE;
        } else if (overlap == OVERLAP_CERTAIN) {
            store->second_queue = QUEUE_VMEM;
            store->later_results = 0;
        }
    }
    backlog_sort(pending);
}

static void follow_side_effects(const Subject *subject, Backlog *pending, const Moment *moment)
{
    const Inst *inst = moment->inst;
    ScalarCacheEffect effect = scalar_cache_effect(inst);
    if (effect != SCALAR_CACHE_UNTOUCHED)
        pending->dirty_store = effect == SCALAR_CACHE_DIRTIED ? moment->step + 1 : 0;
    if (leaves_data_to_release(inst) ||
        (subject->stores_before_barrier && arrives_at_barrier(inst)))
        pending->unreleased = UNRELEASED_AT_ALL_SCOPES;
    if (subject->frees_scratch && inst->op == OP_LOAD &&
        (moment->touches_scratch || inst_is_flat(inst)))
        read_back(subject, pending, moment);
    if (inst->op == OP_S_BARRIER_WAIT)
        backlog_pass_barrier(subject, pending, inst);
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
    CounterEffect effect = moment_effect(subject, moment);
    bool is_wait = inst->op == OP_WAIT;
    if (is_wait && walker->over_waits != NULL)
        over_waits_weigh(walker->over_waits, pending, moment->step, walker->assumption);
    if (effect.waits)
        backlog_wait(subject, pending, &effect.wait, is_wait ? moment->step : NO_INDEX);
    if (is_wait && excuse_by_flats(subject, pending, &effect.wait) && walker->over_waits != NULL)
        over_waits_keep(walker->over_waits, moment->step, COUNTER_LGKM);
    meet_needs(walker, pending, moment);
    if (effect.queue_count != 0)
        issue(walker, pending, moment, &effect);
    if (subject->loads_to_lds && subject->has_other_waves && walker->alarms != NULL &&
        arrives_at_barrier(inst))
        backlog_meet_other_waves(pending, moment->step);
    if (!moment->is_skipped)
        follow_side_effects(subject, pending, moment);
}

static void return_from_call(const Subject *subject, const Block *block, Backlog *pending,
                             Registers *registers)
{
    uint32_t call = block_end(block) - 1;
    const CalleeEffect *callee = callees_effect(subject->callees, block->callee);
    Wait wait = function_entry_wait(&subject->counters);
    if (!(callee->leftovers & LEAVES_CALLERS_STORES))
        wait.limit[COUNTER_STORE] = 0;
    backlog_wait(subject, pending, &wait, NO_INDEX);
    add_unseen_stores(subject, pending, callee->leftovers, call);
    if ((callee->leftovers & (LEAVES_OWN_DIRT | LEAVES_CALLERS_DIRT)) != LEAVES_CALLERS_DIRT)
        pending->dirty_store = callee->leftovers & LEAVES_OWN_DIRT ? call + 1 : 0;
    if (registers != NULL)
        registers_after_call(&subject->valuation, registers, callee->written, call,
                             (uint32_t)(block - subject->graph->blocks));
}

static void leave_block(Walker *walker, const Block *block, Backlog *pending, Registers *registers)
{
    const Subject *subject = walker->subject;
    if (block->exit == EXIT_CODE_END) {
        Moment end = subject_end(subject, block);
        meet_needs(walker, pending, &end);
    } else if (block->exit == EXIT_CALL) {
        return_from_call(subject, block, pending, registers);
    }
    bool ends_wave = block->exit == EXIT_PROGRAM_END || block->exit == EXIT_CODE_END;
    if (ends_wave && pending->dirty_store != 0) {
        walker->meets_need = true;
        if (walker->alarms != NULL)
            alarms_raise_dirty(walker->alarms, block, pending->dirty_store - 1);
    }
}

void walk_block(Walker *walker, uint32_t index, Backlog *pending, Registers *registers)
{
    const Subject *subject = walker->subject;
    const Graph *graph = subject->graph;
    const Block *block = &graph->blocks[index];
    bool is_simple = registers == NULL && graph->step_marks == NULL && subject->modes == NULL;
    for (uint32_t step = block->first_step; step < block_end(block); step++) {
        const Inst *inst = graph->steps[step];
        if (is_simple && inst->unit == UNIT_VALU && !(inst->flags & INST_WAITS) &&
            (pending->count == 0 || !backlog_meets(pending, inst)))
            continue;
        if (graph->step_marks != NULL)
            pass_marks(subject, pending, graph->step_marks[step]);
        Moment moment;
        Inst indexed;
        subject_moment(subject, block, step, registers, walker->assumption, &moment, &indexed);
        walk_step(walker, pending, &moment);
        if (registers != NULL)
            evaluate(&subject->valuation, registers, inst, step, index);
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
        operation->trail.distance += edge_step_offset(subject->graph, edge);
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
