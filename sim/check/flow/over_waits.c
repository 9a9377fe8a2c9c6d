#include "sim/check/flow/demands.h"
#include "sim/check/flow/needs.h"
#include "sim/check/flow/ordering.h"

// An operation that is followed further than this counts as needed.
enum { MAX_STEPS_A_SEARCH = 2048, STEPS_A_STEP = 64 };

// A retired operation, followed as if it were pending.
typedef struct {
    Operation operation;
    uint32_t block, step;
    uint32_t holder;                    // the instruction: the last wait that retires it
    uint32_t taker;                     // a later wait of that block that could, or NO_INDEX
    uint8_t counter, held_by, taken_by; // the counts that retire it at those two
    bool is_in_holders_block;
    bool has_passed_work; // since the holder
    bool is_hidden;       // see follow_hidden
} Ghost;

OverWaits *over_waits_new(const Subject *subject)
{
    const Graph *graph = subject->graph;
    OverWaits *over_waits = g_new(OverWaits, 1);
    *over_waits = (OverWaits){
        .subject = subject,
        .demands = g_new0(Demand, graph->code.count),
        .visits = g_new0(Visit, graph->block_count),
        .steps_left = STEPS_A_STEP * ((int64_t)graph->step_count + MAX_STEPS_A_SEARCH),
    };
    return over_waits;
}

void over_waits_free(OverWaits *over_waits)
{
    g_clear_pointer(&over_waits->handovers, g_array_unref);
    g_clear_pointer(&over_waits->ghosts, g_array_unref);
    g_free(over_waits->demands);
    g_free(over_waits->visits);
    g_free(over_waits);
}

static Demand *demand_at(OverWaits *over_waits, uint32_t step)
{
    Demand *demand = &over_waits->demands[graph_inst_index(over_waits->subject->graph, step)];
    if (!demand->is_weighed)
        *demand = (Demand){.needed = wait_for_nothing(), .step = step, .is_weighed = true};
    return demand;
}

void over_waits_keep(OverWaits *over_waits, uint32_t step, Counter counter)
{
    wait_tighten(&demand_at(over_waits, step)->needed, counter,
                 over_waits->subject->graph->steps[step]->wait.limit[counter]);
}

static bool is_settled(const OverWaits *over_waits, const Ghost *ghost)
{
    return over_waits->demands[ghost->holder].needed.limit[ghost->counter] <= ghost->held_by;
}

static void keep(OverWaits *over_waits, const Ghost *ghost)
{
    wait_tighten(&over_waits->demands[ghost->holder].needed, ghost->counter, ghost->held_by);
}

static void hand_over(OverWaits *over_waits, const Ghost *ghost)
{
    if (over_waits->handovers == NULL)
        over_waits->handovers = g_array_new(FALSE, FALSE, sizeof(Handover));
    Handover handover = {ghost->holder, ghost->taker, ghost->counter, ghost->held_by,
                         ghost->taken_by};
    g_array_append_val(over_waits->handovers, handover);
}

// The wait at this step retires the ghost, through its own queue or that of its results.
static void hold(OverWaits *over_waits, Ghost *ghost, uint32_t step)
{
    const Subject *subject = over_waits->subject;
    const Operation *operation = &ghost->operation;
    const Wait *wait = &subject->graph->steps[step]->wait;
    Queue queue = operation->claim.queue;
    bool by_own_queue = wait_retires(&subject->counters, wait, queue, operation->later);
    ghost->counter = subject->counters.counter_of[by_own_queue ? queue : operation->second_queue];
    ghost->held_by = by_own_queue ? (uint8_t)operation_limit(operation) : operation->later_results;
    ghost->holder = graph_inst_index(subject->graph, step);
    ghost->taker = NO_INDEX;
    ghost->is_in_holders_block = true;
    ghost->has_passed_work = false;
    demand_at(over_waits, step);
}

// Only if that adds no instruction, and makes it wait for nothing younger.
static bool can_take(const Subject *subject, const Ghost *ghost, const Inst *wait)
{
    bool has_field = wait->wait.limit[ghost->counter] != NO_WAIT ||
                     (wait->encoding == ENCODING_SOPP && ghost->counter != COUNTER_STORE &&
                      !target_has(subject->program->target, FEATURE_SPLIT_COUNTERS));
    return has_field && ghost->is_in_holders_block && ghost->has_passed_work &&
           wait->read_count == 0 && queue_is_ordered(ghost->operation.claim.queue) &&
           ghost->counter == operation_counter(subject, &ghost->operation);
}

// Each of these returns whether the ghost goes on.
static bool pass_wait(OverWaits *over_waits, Ghost *ghost)
{
    const Subject *subject = over_waits->subject;
    const Inst *inst = subject->graph->steps[ghost->step];
    if (operation_retires(subject, &ghost->operation, &inst->wait)) {
        if (ghost->is_hidden)
            return false;
        hold(over_waits, ghost, ghost->step);
        return !is_settled(over_waits, ghost);
    }
    if (!ghost->is_hidden && can_take(subject, ghost, inst)) {
        ghost->taker = graph_inst_index(subject->graph, ghost->step);
        ghost->taken_by = ghost->operation.later;
        demand_at(over_waits, ghost->step);
    }
    return true;
}

static bool pass_instruction(OverWaits *over_waits, Ghost *ghost, const Moment *moment)
{
    const Subject *subject = over_waits->subject;
    Operation *operation = &ghost->operation;
    CounterEffect effect = {0};
    if (moment->inst->unit != UNIT_VALU || (moment->inst->flags & INST_WAITS))
        effect = moment_effect(subject, moment);
    if (effect.waits && operation_retires(subject, operation, &effect.wait))
        return false;
    if (!ghost->is_hidden && may_order(subject, moment, operation)) {
        keep(over_waits, ghost);
        return false;
    }
    if (need_of(subject, moment, operation).certainty != CERTAINTY_NONE) {
        bool is_late = ghost->taker == NO_INDEX || operation->marks == MARKS_DUE;
        (is_late ? keep : hand_over)(over_waits, ghost);
        return false;
    }
    if (!moment->is_uncounted)
        operation_age(operation, &effect);
    ghost->has_passed_work |= moment->inst->unit != UNIT_CONTROL;
    return true;
}

static bool pass_block(OverWaits *over_waits, Ghost *ghost, Assumption assumption,
                       int64_t last_step)
{
    const Subject *subject = over_waits->subject;
    const Graph *graph = subject->graph;
    const Block *block = &graph->blocks[ghost->block];
    for (; ghost->step < block_end(block); ghost->step++) {
        if (--over_waits->steps_left < last_step) {
            keep(over_waits, ghost);
            return false;
        }
        if (graph->step_marks != NULL)
            operation_pass_marks(subject, &ghost->operation, graph->step_marks[ghost->step]);
        Moment moment;
        Inst indexed;
        subject_moment(subject, block, ghost->step, NULL, assumption, &moment, &indexed);
        if (!(moment.inst->op == OP_WAIT ? pass_wait(over_waits, ghost)
                                         : pass_instruction(over_waits, ghost, &moment)))
            return false;
    }
    if (block->exit == EXIT_CODE_END)
        keep(over_waits, ghost);
    return true;
}

// A ghost that enters a block no younger than one before it has nothing to add.
static void cross(OverWaits *over_waits, Ghost ghost, const Edge *edge)
{
    const Subject *subject = over_waits->subject;
    operation_pass_marks(subject, &ghost.operation, edge->marks);
    bool has_forgotten =
        edge_closes_loop(edge) && operation_forget_stale(subject, &ghost.operation, edge->to);
    Visit *last = &over_waits->visits[edge->to];
    Visit visit = {over_waits->search,      ghost.holder,
                   ghost.operation.later,   ghost.held_by,
                   ghost.operation.marks,   ghost.operation.excuses,
                   ghost.taker != NO_INDEX, ghost.operation.span.address};
    if (!has_forgotten && last->search == visit.search && last->holder == visit.holder &&
        last->later <= visit.later && last->held_by <= visit.held_by &&
        last->marks == visit.marks && last->has_taker <= visit.has_taker &&
        last->address == visit.address &&
        ghost.operation.second_queue == ghost.operation.claim.queue &&
        last->excuses == visit.excuses)
        return;
    *last = visit;
    ghost.block = edge->to;
    ghost.step = subject->graph->blocks[edge->to].first_step;
    ghost.is_in_holders_block = false;
    if (over_waits->ghosts == NULL)
        over_waits->ghosts = g_array_new(FALSE, FALSE, sizeof(Ghost));
    g_array_append_val(over_waits->ghosts, ghost);
}

static bool take_ghost(OverWaits *over_waits, Ghost *ghost)
{
    GArray *ghosts = over_waits->ghosts;
    if (ghosts == NULL || ghosts->len == 0)
        return false;
    *ghost = g_array_index(ghosts, Ghost, ghosts->len - 1);
    g_array_set_size(ghosts, ghosts->len - 1);
    return true;
}

static void follow(OverWaits *over_waits, Ghost ghost, Assumption assumption)
{
    const Graph *graph = over_waits->subject->graph;
    int64_t last_step = MAX(over_waits->steps_left - MAX_STEPS_A_SEARCH, 0);
    over_waits->search++;
    do {
        if (is_settled(over_waits, &ghost) ||
            !pass_block(over_waits, &ghost, assumption, last_step))
            continue;
        const Block *block = &graph->blocks[ghost.block];
        for (uint32_t i = 0; i < block->edge_count; i++)
            cross(over_waits, ghost, &block_edges(graph, block)[i]);
    } while (take_ghost(over_waits, &ghost));
}

// The entry wait is a convention, and messages, GDS and cache operations act outside the wave.
static bool is_always_needed(const Subject *subject, const Operation *operation)
{
    if (operation->step == NO_INDEX)
        return true;
    const Inst *inst = subject->graph->steps[operation->step];
    return !inst_is_memory(inst)
               ? inst->unit != UNIT_EXPORT
               : inst->op == OP_CACHE_CONTROL || inst->memory.segment == SEGMENT_GDS;
}

// An operation stands for all the older ones that the cheap pass cannot tell from it. If it meets a
// need that following values rules out, one of those may still depend on a wait that it outlasts.
static void follow_hidden(OverWaits *over_waits, Ghost ghost, Assumption assumption)
{
    const Subject *subject = over_waits->subject;
    Operation *older = &ghost.operation;
    const Wait *wait = &subject->graph->steps[ghost.step - 1]->wait;
    uint8_t own = wait->limit[operation_counter(subject, older)];
    uint8_t second = wait->limit[subject->counters.counter_of[older->second_queue]];
    older->later = own != NO_WAIT ? own : older->later;
    older->later_results = second != NO_WAIT ? second : older->later_results;
    if (!operation_retires(subject, older, wait))
        return;
    ghost.is_hidden = true;
    hold(over_waits, &ghost, ghost.step - 1);
    if (!is_settled(over_waits, &ghost))
        follow(over_waits, ghost, assumption);
}

void over_waits_expect_needs(OverWaits *over_waits)
{
    over_waits->expects_needs = true;
}

void over_waits_weigh(OverWaits *over_waits, const Backlog *pending, uint32_t step,
                      Assumption assumption)
{
    const Subject *subject = over_waits->subject;
    const Wait *wait = &subject->graph->steps[step]->wait;
    Demand *demand = demand_at(over_waits, step);
    uint32_t block = graph_block_of(subject->graph, step);
    // The youngest first, since if one of those is needed the rest make no difference.
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < pending->count; i++) {
            const Operation *operation = &pending->operations[i];
            bool is_youngest =
                operation->later == wait->limit[operation_counter(subject, operation)];
            if (is_youngest != (round == 0) || !operation_retires(subject, operation, wait))
                continue;
            Ghost ghost = {.operation = *operation, .block = block, .step = step + 1};
            hold(over_waits, &ghost, step);
            demand->busy_counters |= (uint8_t)(1U << ghost.counter);
            if (is_always_needed(subject, operation))
                keep(over_waits, &ghost);
            else if (!is_settled(over_waits, &ghost))
                follow(over_waits, ghost, assumption);
        }
    }
    for (uint32_t i = 0; over_waits->expects_needs && i < pending->count; i++) {
        Ghost ghost = {.operation = pending->operations[i], .block = block, .step = step + 1};
        if (!operation_retires(subject, &ghost.operation, wait))
            follow_hidden(over_waits, ghost, assumption);
    }
}
