// A workgroup's barrier. Source: "Barriers" in the RDNA4 manual, 5.6.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Sets of waves, by their index.
typedef struct {
    uint32_t live;
    uint32_t signalled; // arrived at the barrier that is not yet complete
    uint32_t released;  // it completed, and they have not yet waited for it
} Barrier;

// After a signal, or the end of a wave: completes the barrier if all that live have signalled.
static inline bool barrier_try_complete(Barrier *barrier)
{
    if (barrier->live == 0 || (barrier->live & ~barrier->signalled) != 0)
        return false;
    barrier->released = barrier->live;
    barrier->signalled = 0;
    return true;
}

// Whether the wave gets past a wait, which uses its release up. A lone wave has no barrier.
static inline bool barrier_try_pass(Barrier *barrier, uint32_t wave, uint32_t wave_count)
{
    bool is_released = barrier->released >> wave & 1;
    barrier->released &= ~(1U << wave);
    return is_released || wave_count == 1;
}
