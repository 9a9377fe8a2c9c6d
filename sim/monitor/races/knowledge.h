// What a wave knows of the progress of its workgroup: vector clocks with a row for each wave.
//
// A wave's time counts its memory operations. Clocks never change once made, so that the waves
// that leave a barrier can share one. NULL is the clock that knows nothing.
#pragma once

#include "sim/rules/counters.h"

enum { MEMORY_QUEUE_COUNT = QUEUE_SCALAR + 1 };

// Each only grows. All but the last are times, and cover the operations up to that time.
typedef enum {
    MARK_ISSUED,
    MARK_SENT,           // in the CU's pipelines, which keep their order: vm_vsrc(0) in CU mode
    MARK_SCALAR_FLUSHED, // before an s_dcache_wb that has retired
    MARK_RETIRED,        // one for each memory queue
    MARK_ACQUIRED = MARK_RETIRED + MEMORY_QUEUE_COUNT, // its latest node in the graph of flags
    MARK_COUNT
} ProgressMark;

typedef struct {
    uint32_t at[MARK_COUNT];
} Progress;

typedef struct {
    uint32_t references;
    uint32_t wave_count;
    Progress of[];
} Clock;

// The first is what barriers and flags have told the wave. Each of the others is what was known
// at the last cache operation of its kind, and so what that operation covered.
typedef enum {
    VIEW_ORDER,
    VIEW_FIRST_INVALIDATED,
    VIEW_OUTER_INVALIDATED,
    VIEW_BOTH_INVALIDATED, // the outer cache, and then the first
    VIEW_SCALAR_INVALIDATED,
    VIEW_WRITE_BACK_STARTED,
    VIEW_WRITTEN_BACK,
    VIEW_COUNT
} View;

// All zeros knows nothing.
typedef struct {
    Clock *views[VIEW_COUNT];
} Knowledge;

// A copy of `clock` in which the wave's row has at least this progress.
Clock *clock_with(const Clock *clock, uint32_t wave_count, uint32_t wave, const Progress *progress);
void clock_unref(Clock *clock);

static inline Clock *clock_ref(Clock *clock)
{
    if (clock != NULL)
        clock->references++;
    return clock;
}

// Each replaces *into with a clock that knows the other too.
void clock_join(Clock **into, Clock *other);
void clock_join_row(Clock **into, uint32_t wave_count, uint32_t wave, const Progress *progress);

const Progress *clock_row(const Clock *clock, uint32_t wave);

// `views` is a set of View bits.
void knowledge_join(Knowledge *into, const Knowledge *other, uint32_t views);
void knowledge_clear(Knowledge *knowledge);
