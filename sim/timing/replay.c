// An instruction is held for each reason in turn, and then issues. Whatever may hold it past the
// window comes before anything is taken, and can be done again when the wave resumes.
#include "sim/timing/replay.h"

#include "sim/timing/transfer.h"

#include <string.h>

enum { SLEEP_UNIT = 64, NO_LINE = UINT32_MAX };

static uint32_t next_issue(const Runner *runner)
{
    return runner->history != NULL ? runner->history->len : 0;
}

static bool begin_run(const Machine *machine, Runner *runner)
{
    if (runner->chunk == NULL || runner->event == runner->chunk->events + runner->chunk->count) {
        g_free(runner->chunk);
        runner->chunk = stream_take(runner->stream);
        if (runner->chunk == NULL)
            return false;
        runner->event = runner->chunk->events;
    }
    Cost *first = &machine->costs->of[runner->event->run.first];
    runner->left = (runner->event++)->run.count;
    costs_reach(machine->costs, first->index, runner->left);
    if (first != runner->next) {
        if (runner->next != NULL)
            hold(runner, runner->time + machine->jump_cycles, STATE_FETCH, NO_CAUSE, NULL);
        else
            runner->line = NO_LINE;
        memset(runner->issued, 0, sizeof runner->issued);
        runner->next = first;
    }
    return true;
}

bool replay_has_caught_up(const Runner *runner)
{
    const Chunk *chunk = runner->chunk;
    return runner->left == 0 && runner->stream->readable.first == NULL &&
           (chunk == NULL || runner->event == chunk->events + chunk->count);
}

static void fetch(const Machine *machine, Runner *runner, const Cost *cost)
{
    uint64_t address = machine->code_address + ((uint64_t)cost->line << SCALAR_LINE_SHIFT);
    uint64_t arrival = fetch_line(machine->hierarchy, &runner->cu->path, address, runner->ready);
    hold(runner, whole_turns(arrival, machine->turn_shift), STATE_FETCH, NO_CAUSE, NULL);
    runner->line = cost->line;
}

static WaveState waiting_for(const Cost *operation, Counter counter)
{
    if (counter == COUNTER_EXP)
        return STATE_EXPORT_WAIT;
    return operation->kind == COST_VECTOR_MEMORY ? STATE_VMEM_WAIT
           : operation->kind == COST_LDS         ? STATE_LDS_WAIT
                                                 : STATE_SMEM_WAIT;
}

// The whole wait is charged to the operation that is done last. Of several that fall together,
// that is the oldest: the others only kept their order behind it.
static void hold_for_counters(const Machine *machine, Runner *runner, const Cost *cost)
{
    Operation last = {.done = runner->ready};
    Counter last_counter = 0;
    for (uint32_t left = cost->waits_on; left != 0; left &= left - 1) {
        Counter counter = (Counter)__builtin_ctz(left);
        Pending *pending = &runner->pending[counter];
        while (pending->value > cost->wait.limit[counter]) {
            const Operation *operation = pending_pop(pending);
            if (operation->done > last.done) {
                last = *operation;
                last_counter = counter;
            }
        }
    }
    if (last.done == runner->ready)
        return;
    Cost *culprit = &machine->costs->of[last.inst];
    if (cost->counters != 0)
        hold(runner, last.done, STATE_QUEUE_FULL, last.issue, NULL);
    else
        hold(runner, last.done, waiting_for(culprit, last_counter), last.issue, culprit);
}

static inline uint64_t result_cycle(const Runner *runner, const Cost *cost, uint32_t which)
{
    Dependency dependency = cost->dependencies[which];
    return runner->issued[(cost->index - dependency.distance) % DEPENDENCY_REACH] +
           dependency.cycles;
}

static inline uint64_t results_cycle(const Runner *runner, const Cost *cost)
{
    return MAX(result_cycle(runner, cost, 0), result_cycle(runner, cost, 1));
}

static void take_pipe(const Machine *machine, Runner *runner, PipeKind pipe, uint32_t turns)
{
    uint64_t end = pipe_take(&runner->pipes[pipe], runner->ready >> machine->turn_shift, turns);
    hold(runner, (end - turns) << machine->turn_shift, STATE_UNIT_BUSY, NO_CAUSE, NULL);
}

// The wave's history gets the stall that `runner` describes, and the instruction.
G_GNUC_NO_INLINE static void remember(Machine *machine, Runner *runner, const Cost *cost,
                                      Issue issue)
{
    if (machine->recordable == 0) {
        runner->history = NULL;
        return;
    }
    machine->recordable--;
    issue.inst = cost->index;
    issue.stall = (uint32_t)(runner->ready - runner->time);
    issue.stall_state = issue.stall > 0 ? runner->stall.state : STATE_ISSUE;
    issue.cause = issue.stall > 0 ? runner->stall.cause : NO_CAUSE;
    if (issue.stall_state == STATE_DEPENDENCY) {
        uint32_t which = result_cycle(runner, cost, 1) > result_cycle(runner, cost, 0);
        issue.cause = next_issue(runner) - cost->dependencies[which].distance;
    }
    issue.busy = cost->busy;
    if (cost->kind == COST_ALU || cost->kind == COST_PAIRED)
        issue.unit_cycles = cost->inst->unit == UNIT_VALU ? cost->turns << machine->turn_shift : 1;
    g_array_append_val(runner->history, issue);
}

static inline void count_hit(Cost *cost, WaveState state, uint64_t stall)
{
    cost->tally.cycles[state] += stall;
    if (G_LIKELY(stall < BRIEF_STALLS))
        cost->brief_stalls[stall]++;
    else
        stalls_add(&cost->tally.stalls, (uint32_t)stall, 1);
}

// The wave issues the instruction in its `ready` cycle.
static inline void issue(Machine *machine, Runner *runner, Cost *cost, const Issue *details)
{
    if (G_UNLIKELY(runner->history != NULL))
        remember(machine, runner, cost, details != NULL ? *details : (Issue){0});
    uint64_t stall = runner->ready - runner->time;
    count_hit(cost, runner->stall.state, stall);
    if (runner->stall.culprit != NULL)
        runner->stall.culprit->tally.caused += stall;
    runner->stall.longest = 0;
    runner->stall.culprit = NULL;
    runner->issued[cost->index % DEPENDENCY_REACH] = runner->ready;
    runner->ready += cost->busy;
    runner->time = runner->ready;
    runner->next = cost + 1;
    runner->left--;
}

// A counter falls one turn before the reply's cycle, which leaves that turn to the wait.
static void issue_counted(Machine *machine, Runner *runner, Cost *cost, Delivery delivery)
{
    uint32_t turn = 1U << machine->turn_shift;
    uint64_t latest = runner->ready;
    for (uint32_t left = cost->counters; left != 0; left &= left - 1) {
        Counter counter = (Counter)__builtin_ctz(left);
        Pending *pending = &runner->pending[counter];
        bool is_idle_half = counter == COUNTER_LGKM && delivery.reply.level != SERVED_LDS &&
                            cost->kind == COST_VECTOR_MEMORY;
        uint64_t reply =
            is_idle_half || counter == COUNTER_EXP ? delivery.sent : delivery.reply.cycle;
        uint64_t done = whole_turns(MAX(reply, runner->ready + turn), machine->turn_shift) - turn;
        if (cost->kind != COST_SCALAR_MEMORY)
            pending->last_in_order = done = MAX(done, pending->last_in_order);
        pending_add(pending,
                    (Operation){done, next_issue(runner), cost->index, cost->counter_step});
        latest = MAX(latest, done);
    }
    cost->tally.served[delivery.reply.level]++;
    issue(machine, runner, cost,
          &(Issue){.latency = (uint32_t)(latest - runner->ready),
                   .unit_cycles = delivery.unit_cycles,
                   .conflict_cycles = delivery.conflict_cycles,
                   .served_by = delivery.reply.level,
                   .counters = cost->counters,
                   .counter_step = cost->counter_step});
}

static void complete_barrier(const Machine *machine, Place *place)
{
    if (place->live == 0 || (place->live & ~place->signalled) != 0)
        return;
    uint32_t turn = 1U << machine->turn_shift;
    uint32_t latency = place->recording->wave_count > 1 ? machine->device->barrier.latency : turn;
    place->release = whole_turns(place->last_arrival + latency, machine->turn_shift) - turn;
    place->releaser = place->last_to_arrive;
    place->released = place->live;
    place->signalled = 0;
    for (uint32_t left = place->live; left != 0; left &= left - 1) {
        Runner *waiter = &place->runners[__builtin_ctz(left)];
        if (waiter->is_at_barrier) {
            *waiter->wake = place->release;
            place->block->wake = MIN(place->block->wake, place->release);
        }
    }
}

static void arrive(const Machine *machine, const Runner *runner)
{
    Place *place = runner->place;
    if (runner->ready >= place->last_arrival) {
        place->last_arrival = runner->ready;
        place->last_to_arrive = runner->index;
    }
    place->signalled |= 1U << runner->index;
    complete_barrier(machine, place);
}

// False if the wave has to wait for others that the replay has not brought there yet.
static bool pass_barrier(const Machine *machine, Runner *runner, Op op)
{
    Place *place = runner->place;
    uint32_t bit = 1U << runner->index;
    if (op != OP_S_BARRIER_WAIT && !runner->is_at_barrier)
        arrive(machine, runner);
    if (op != OP_S_BARRIER && op != OP_S_BARRIER_WAIT)
        return true;
    runner->is_at_barrier = !(place->released & bit) && place->recording->wave_count > 1;
    if (runner->is_at_barrier)
        return false;
    place->released &= ~bit;
    hold(runner, place->release, STATE_BARRIER, place->releaser, NULL);
    return true;
}

static void sleep_for(Runner *runner, const Cost *cost)
{
    uint32_t units = cost->inst->op == OP_S_SLEEP ? cost->inst->simm16 : (runner->event++)->sleep;
    uint32_t cycles = MAX((units & 0x7f) * SLEEP_UNIT, cost->busy);
    hold(runner, runner->ready + cycles - cost->busy, STATE_SLEEP, NO_CAUSE, NULL);
}

static ReplayEnd end_wave(const Machine *machine, Runner *runner)
{
    runner->place->live &= ~(1U << runner->index);
    if (runner->place->live != 0)
        arrive(machine, runner);
    return REPLAY_ENDED;
}

// The first cycle from `ready` on in which it has its operands, and the first with its pipe too.
typedef struct {
    uint64_t operands, start;
} Booking;

static inline Booking book_alu(Runner *runner, const Cost *cost, uint64_t ready,
                               uint32_t turn_shift)
{
    uint64_t operands = MAX(ready, results_cycle(runner, cost));
    if (cost->kind == COST_PLAIN)
        return (Booking){operands, operands};
    if (G_UNLIKELY(cost->stalls_pipe))
        pipe_take(&runner->pipes[PIPE_VALU], ready, (uint32_t)(operands - ready));
    uint64_t end = pipe_take(&runner->pipes[cost->pipe], operands >> turn_shift, cost->turns);
    return (Booking){operands, (end - cost->turns) << turn_shift};
}

static void issue_alu(Machine *machine, Runner *runner, Cost *cost)
{
    Booking booking = book_alu(runner, cost, runner->ready, machine->turn_shift);
    hold(runner, booking.operands, STATE_DEPENDENCY, NO_CAUSE, NULL);
    hold(runner, booking.start, STATE_UNIT_BUSY, NO_CAUSE, NULL);
    issue(machine, runner, cost, NULL);
}

// The same for as many as follow in one line of code, for a wave that is neither held nor recorded.
// Most of the model's time goes here.
static void issue_alus(const Machine *machine, Runner *runner, uint64_t end)
{
    uint32_t turn_shift = machine->turn_shift;
    uint64_t time = runner->time;
    Cost *cost = runner->next;
    const Cost *stop = cost + MIN(runner->left, cost->alu_run);
    do {
        Booking booking = book_alu(runner, cost, time, turn_shift);
        bool is_dependent = booking.operands - time >= booking.start - booking.operands;
        count_hit(cost, is_dependent ? STATE_DEPENDENCY : STATE_UNIT_BUSY, booking.start - time);
        runner->issued[cost->index % DEPENDENCY_REACH] = booking.start;
        time = booking.start + cost->busy;
    } while (++cost < stop && time < end);
    runner->left -= (uint32_t)(cost - runner->next);
    runner->next = cost;
    runner->time = runner->ready = time;
}

// False if it is held until `end` or later.
static bool issue_memory(Machine *machine, Runner *runner, Cost *cost, uint64_t end)
{
    if (cost->kind == COST_VECTOR_MEMORY || cost->kind == COST_SCALAR_MEMORY)
        transfer_await_flag(machine, runner, end);
    if (runner->ready >= end)
        return false;
    Delivery delivery;
    if (cost->kind == COST_LDS) {
        delivery = transfer_lds(machine, runner, cost);
    } else if (cost->kind == COST_VECTOR_MEMORY) {
        delivery = transfer_vector(machine, runner, cost);
    } else if (cost->kind == COST_SCALAR_MEMORY) {
        take_pipe(machine, runner, PIPE_SCALAR, 1);
        delivery = transfer_scalar(machine, runner, cost);
    } else {
        uint64_t answered = runner->ready + machine->device->scalar_cache.latency;
        delivery = (Delivery){.reply = {answered, SERVED_NOWHERE}, .sent = answered};
    }
    issue_counted(machine, runner, cost, delivery);
    return true;
}

// False if the wave cannot go on for now.
static bool issue_other(Machine *machine, Runner *runner, Cost *cost, uint64_t end)
{
    hold(runner, results_cycle(runner, cost), STATE_DEPENDENCY, NO_CAUSE, NULL);
    if (cost->waits_on != 0)
        hold_for_counters(machine, runner, cost);
    switch ((CostKind)cost->kind) {
    case COST_LDS:
    case COST_VECTOR_MEMORY:
    case COST_SCALAR_MEMORY:
    case COST_MESSAGE:
        return issue_memory(machine, runner, cost, end);
    case COST_PAIRED:
        take_pipe(machine, runner, cost->pipe, cost->turns);
        take_pipe(machine, runner, PIPE_VALU, cost->valu_turns);
        break;
    case COST_BARRIER:
        if (!pass_barrier(machine, runner, cost->inst->op))
            return false;
        break;
    case COST_SLEEP:
        sleep_for(runner, cost);
        break;
    case COST_PRIORITY:
        runner->priority = cost->inst->simm16 & 3;
        break;
    default:
        break;
    }
    issue(machine, runner, cost, NULL);
    return true;
}

ReplayEnd replay(Machine *machine, Runner *runner, uint64_t end)
{
    while (runner->ready < end) {
        if (runner->left == 0 && !begin_run(machine, runner))
            return runner->stream->is_complete ? end_wave(machine, runner) : REPLAY_STARVED;
        Cost *cost = runner->next;
        if (cost->line != runner->line) {
            fetch(machine, runner, cost);
            if (runner->ready >= end)
                break;
        }
        if (cost->alu_run > 0 && runner->ready == runner->time && runner->history == NULL)
            issue_alus(machine, runner, end);
        else if (cost->alu_run > 0)
            issue_alu(machine, runner, cost);
        else if (!issue_other(machine, runner, cost, end))
            break;
        else if (cost->kind == COST_PRIORITY)
            return REPLAY_YIELDED;
    }
    return REPLAY_PAUSED;
}
