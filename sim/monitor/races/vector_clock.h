// What a wave knows of the progress of its workgroup: vector clocks with a row for each wave.
//
// A wave's time counts its memory operations. Clocks never change once made, so that the waves
// that leave a barrier can share one. NULL is the clock that knows nothing.
#pragma once

#include "sim/rules/counters.h"

enum { MEMORY_QUEUE_COUNT = QUEUE_SCALAR + 1 };

// Each only grows. All but the last are times, and cover the operations up to that time.
typedef enum {
    EPOCH_ISSUED,
    EPOCH_SENT,           // in the CU's pipelines, which keep their order: vm_vsrc(0) in CU mode
    EPOCH_SCALAR_FLUSHED, // before an s_dcache_wb that has retired
    EPOCH_RETIRED,        // one for each memory queue
    EPOCH_ACQUIRED = EPOCH_RETIRED + MEMORY_QUEUE_COUNT, // its latest node in the graph of flags
    EPOCH_FIELD_COUNT
} EpochField;

typedef struct {
    uint32_t at[EPOCH_FIELD_COUNT];
} Epoch;

typedef struct {
    uint32_t references;
    uint32_t wave_count;
    Epoch of[];
} VectorClock;

// The first is what barriers and flags have told the wave. Each of the others is what was known
// at the last cache operation of its kind, and so what that operation covered.
typedef enum {
    CLOCK_ORDER,
    CLOCK_FIRST_INVALIDATED,
    CLOCK_OUTER_INVALIDATED,
    CLOCK_BOTH_INVALIDATED, // the outer cache, and then the first
    CLOCK_SCALAR_INVALIDATED,
    CLOCK_WRITE_BACK_STARTED,
    CLOCK_WRITTEN_BACK,
    CLOCK_KIND_COUNT
} ClockKind;

// All zeros knows nothing.
typedef struct {
    VectorClock *of[CLOCK_KIND_COUNT];
} ClockSet;

// A copy of `clock` in which the wave's row has at least this epoch.
VectorClock *clock_with(const VectorClock *clock, uint32_t wave_count, uint32_t wave,
                        const Epoch *epoch);
void clock_unref(VectorClock *clock);

static inline VectorClock *clock_ref(VectorClock *clock)
{
    if (clock != NULL)
        clock->references++;
    return clock;
}

// Each replaces *into with a clock that knows the other too.
void clock_join(VectorClock **into, VectorClock *other);
void clock_join_row(VectorClock **into, uint32_t wave_count, uint32_t wave, const Epoch *epoch);

const Epoch *clock_row(const VectorClock *clock, uint32_t wave);

// `kinds` is a set of ClockKind bits.
void clock_set_join(ClockSet *into, const ClockSet *other, uint32_t kinds);
void clock_set_clear(ClockSet *clocks);
