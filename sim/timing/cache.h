// The tags of a set-associative cache that evicts the line used longest ago.
#pragma once

#include "sim/model/timeline.h"

#include <stdbool.h>

typedef struct {
    uint32_t tag;        // 0 in an empty way
    uint32_t ready : 28; // the low bits of the cycle in which its data arrives
    uint32_t source : 3; // ServedBy: where that comes from
    uint32_t is_dirty : 1;
} CacheLine;

typedef struct CacheCheckpoint CacheCheckpoint;

typedef struct {
    CacheLine *lines; // each set from the latest use to the oldest; allocated on first use
    char *memory;     // that holds them
    uint32_t set_shift, ways;
    uint32_t generation; // part of every tag, so that an invalidate touches no line
    uint32_t checkpoint_generation;
    CacheCheckpoint *checkpoint; // NULL if it was empty at the last one
} Cache;

Cache cache_of(uint64_t bytes, uint32_t line_bytes);
void cache_clear(Cache *cache);

// Sets are copied only as they are touched, so both cost what happened between them.
void cache_checkpoint(Cache *cache);
void cache_roll_back(Cache *cache);

// Finds the line with this number, or gives it a way. A transient line is the next to be evicted.
CacheLine *cache_touch(Cache *cache, uint64_t line, bool is_transient, bool *is_hit);

static inline void cache_invalidate(Cache *cache)
{
    cache->generation++;
}

static inline void cache_line_fill(CacheLine *line, uint64_t cycle, ServedBy source)
{
    line->ready = cycle & 0xfffffff;
    line->source = source;
}

// How long after `cycle` the line's data arrives.
static inline uint32_t cache_line_delay(const CacheLine *line, uint64_t cycle)
{
    uint32_t delay = (line->ready - (uint32_t)cycle) & 0xfffffff;
    return delay < 1U << 20 ? delay : 0;
}
