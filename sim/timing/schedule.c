// Time advances in windows. Within one, each wave runs alone as far as it can, by priority and then
// by age, and books its pipes in calendars. That gives older waves precedence, as the hardware's
// arbiters do, at a small fraction of the cost of a step for each cycle.
#include "sim/timing/schedule.h"

#include "sim/timing/dispatcher.h"
#include "sim/timing/replay.h"

enum { WINDOW_CYCLES = 256, TOP_PRIORITY = 3 };

// The events that all waves together may write in a round, and the bounds of one wave's share.
enum { ROUND_EVENTS = 6 << 20, LEAST_QUOTA = 512, MOST_QUOTA = 1 << 14 };

struct Scheduler {
    Machine machine;
    Dispatcher *dispatcher;
    Recorder *recorder;
    uint32_t quota;
    uint32_t top_priority;
    uint64_t start, window_end, end;
    uint32_t first_block; // it has the first pick of the shared links, so that moves round
    bool is_in_window;    // some wave has not reached its end
};

Scheduler *scheduler_new(const Setting *setting, const LaunchView *launch)
{
    const Device *device = setting->device;
    Scheduler *scheduler = g_new0(Scheduler, 1);
    Machine *machine = &scheduler->machine;
    machine->device = device;
    machine->hierarchy = setting->hierarchy;
    machine->costs = setting->costs;
    machine->code_address = launch->program->base;
    machine->turn_shift = turn_shift_of(device->target);
    machine->line_shift = g_bit_storage(device->vector_cache.line_bytes) - 1;
    machine->jump_cycles = (uint32_t)whole_turns(
        device->branch.taken - MIN(device->branch.taken, device->branch.not_taken),
        machine->turn_shift);
    machine->dword_cycles = 1U << machine->turn_shift;
    machine->recordable = TIMELINE_LIMIT;

    scheduler->dispatcher = dispatcher_new(setting, launch, machine);
    scheduler->recorder = recorder_new(device, launch);
    uint64_t groups = MIN(launch_group_count(launch->launch), scheduler->dispatcher->resident);
    uint64_t share = ROUND_EVENTS / (groups * launch_waves_per_group(launch->launch));
    scheduler->quota = (uint32_t)CLAMP(share, LEAST_QUOTA, MOST_QUOTA);
    scheduler->top_priority = setting->costs->sets_priority ? TOP_PRIORITY : 0;
    scheduler->start = scheduler->window_end = scheduler->end = setting->start;
    return scheduler;
}

void scheduler_free(Scheduler *scheduler)
{
    dispatcher_free(scheduler->dispatcher);
    g_free(scheduler->recorder);
    g_free(scheduler);
}

uint64_t scheduler_group_limit(const Scheduler *scheduler)
{
    return scheduler->dispatcher->limit;
}

Recording *scheduler_begin_group(Scheduler *scheduler, const GroupView *group)
{
    Recording *recording = recording_new(scheduler->recorder, group, scheduler->quota);
    dispatcher_enqueue(scheduler->dispatcher, recording);
    return recording;
}

// A wave that reads the clock gets the cycle in which it is ready to issue that instruction.
static void publish_clocks(const Block *block)
{
    for (uint32_t i = 0; i < block->count; i++) {
        const Runner *runner = block->runners[i];
        if (runner != NULL && !runner->stream->is_complete) {
            runner->stream->knows_clock = replay_has_caught_up(runner);
            runner->stream->clock = runner->ready;
        }
    }
}

void scheduler_publish(Scheduler *scheduler)
{
    dispatcher_publish(scheduler->dispatcher, scheduler->quota);
    const GPtrArray *blocks = scheduler->dispatcher->blocks;
    for (guint i = 0; i < blocks->len; i++)
        publish_clocks(blocks->pdata[i]);
}

static ReplayEnd run_wave(Scheduler *scheduler, Block *block, uint32_t position, bool *moved)
{
    Runner *runner = block->runners[position];
    const Cost *next = runner->next;
    uint64_t ready = runner->ready;
    ReplayEnd outcome = replay(&scheduler->machine, runner, scheduler->window_end);
    *moved |= runner->next != next || runner->ready != ready || outcome == REPLAY_ENDED;
    block->wakes[position] = runner->is_at_barrier ? NEVER : runner->ready;
    if (outcome == REPLAY_ENDED) {
        scheduler->end = MAX(scheduler->end, runner->time);
        block->wakes[position] = NEVER;
        block->runners[position] = NULL;
        dispatcher_end_wave(scheduler->dispatcher, runner);
    }
    return outcome;
}

// One visit to each wave. It leaves block->wake inside the window if some wave can run again.
static void run_waves(Scheduler *scheduler, Block *block, bool *moved)
{
    uint64_t end = scheduler->window_end;
    for (uint32_t priority = scheduler->top_priority + 1; priority-- > 0;)
        for (uint32_t i = 0; i < block->count; i++)
            if (block->wakes[i] < end &&
                (scheduler->top_priority == 0 || block->runners[i]->priority == priority) &&
                run_wave(scheduler, block, i, moved) == REPLAY_YIELDED) {
                block->wake = 0;
                return;
            }
}

// The waves of a whole device do not fit in the host's caches.
static void prefetch_waves(const Block *block, uint64_t end)
{
    for (uint32_t i = 0; i < block->count; i++)
        for (size_t at = 0; block->wakes[i] < end && at < offsetof(Runner, chunk); at += 64)
            __builtin_prefetch((const char *)block->runners[i] + at);
    for (uint32_t i = 0; i < block->count; i++) {
        if (block->wakes[i] >= end)
            continue;
        const Runner *runner = block->runners[i];
        __builtin_prefetch(runner->event);
        if (runner->event != NULL)
            __builtin_prefetch(runner->event + 8);
        __builtin_prefetch(runner->pending[COUNTER_VM].ring);
        __builtin_prefetch(runner->pending[COUNTER_LGKM].ring);
    }
}

static void run_block(Scheduler *scheduler, Block *block, bool *moved)
{
    if (block->wake >= scheduler->window_end)
        return;
    prefetch_waves(block, scheduler->window_end);
    while (block->wake < scheduler->window_end) {
        block->wake = NEVER;
        run_waves(scheduler, block, moved);
    }
    for (uint32_t i = 0; i < block->count; i++)
        block->wake = MIN(block->wake, block->wakes[i]);
}

static uint64_t earliest_wake(const GPtrArray *blocks)
{
    uint64_t wake = NEVER;
    for (guint i = 0; i < blocks->len; i++)
        wake = MIN(wake, ((const Block *)blocks->pdata[i])->wake);
    return wake;
}

bool scheduler_advance(Scheduler *scheduler)
{
    Dispatcher *dispatcher = scheduler->dispatcher;
    const GPtrArray *blocks = dispatcher->blocks;
    uint64_t waves = dispatcher->waves;
    bool moved = false;
    for (;;) {
        if (!scheduler->is_in_window) {
            bool has_groups = dispatcher_start_groups(dispatcher, scheduler->window_end);
            uint64_t wake = earliest_wake(blocks);
            if (!has_groups || wake == NEVER)
                break;
            scheduler->window_end = MAX(wake, scheduler->window_end) + WINDOW_CYCLES;
            scheduler->first_block =
                (scheduler->first_block + 1 + blocks->len * 3 / 8) % blocks->len;
        }
        for (guint i = 0; i < blocks->len; i++)
            run_block(scheduler, blocks->pdata[(scheduler->first_block + i) % blocks->len], &moved);
        scheduler->is_in_window = earliest_wake(blocks) < scheduler->window_end;
        if (scheduler->is_in_window)
            break;
    }
    return moved || dispatcher->waves != waves;
}

void scheduler_finish(Scheduler *scheduler)
{
    scheduler->dispatcher->is_closed = true;
    scheduler_publish(scheduler);
    scheduler_advance(scheduler);
    // After a deadlock, waves are left at their barriers.
    const GPtrArray *blocks = scheduler->dispatcher->blocks;
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        for (uint32_t at = 0; at < block->count; at++)
            if (block->runners[at] != NULL)
                scheduler->end = MAX(scheduler->end, block->runners[at]->time);
    }
    costs_settle(scheduler->machine.costs);
}

Totals scheduler_totals(const Scheduler *scheduler)
{
    return (Totals){&scheduler->machine, scheduler->end - scheduler->start,
                    scheduler->dispatcher->waves, scheduler->dispatcher->busy_cus};
}
