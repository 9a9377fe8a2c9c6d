#include "sim/exec/barrier.h"

#include "sim/exec/group.h"

static uint32_t bit_of(const Wave *wave)
{
    return 1U << wave->index;
}

static void complete_if_all_arrived(Group *group)
{
    Barrier *barrier = &group->barrier;
    if (!barrier_try_complete(barrier))
        return;
    for (uint32_t i = 0; i < group->view.wave_count; i++) {
        Wave *wave = &group->waves[i];
        if (wave->status == WAVE_AT_BARRIER) {
            wave->status = WAVE_RUNNING;
            barrier->released &= ~bit_of(wave);
        }
    }
    const ExecOptions *options = group->dispatch->options;
    for (uint32_t i = 0; i < options->observer_count; i++)
        if (options->observers[i].barrier_complete != NULL)
            options->observers[i].barrier_complete(group->observed[i]);
}

bool barrier_signal(Wave *wave)
{
    Barrier *barrier = &wave->group->barrier;
    bool is_first = barrier->signalled == 0;
    barrier->signalled |= bit_of(wave);
    complete_if_all_arrived(wave->group);
    return is_first;
}

void barrier_wait(Wave *wave)
{
    Group *group = wave->group;
    if (!barrier_try_pass(&group->barrier, wave->index, group->view.wave_count))
        wave->status = WAVE_AT_BARRIER;
}

void barrier_leave(Wave *wave)
{
    Group *group = wave->group;
    group->barrier.live &= ~bit_of(wave);
    complete_if_all_arrived(group);
}
