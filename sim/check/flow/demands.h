// What the code asks of its waits. Shared by the search for over-waits and the notes on them.
#pragma once

#include "sim/check/flow/over_waits.h"

typedef struct {
    Wait needed;
    uint32_t step;          // one of the wait's
    uint16_t busy_counters; // bit N: its count on Counter N retires something
    bool is_weighed;
} Demand;

// If `giver` is loosened past `given`, a later wait of its block must count down to `taken`.
typedef struct {
    uint32_t giver, taker; // instructions
    uint8_t counter, given, taken;
} SunkCount;

typedef struct {
    uint32_t search; // the one that last entered the block
    uint32_t holder;
    uint8_t later, held_by, marks, exemptions;
    bool has_taker;
    Value address;
} BlockVisit;

struct OverWaits {
    const FunctionInfo *info;
    Demand *demands;     // by instruction
    GArray *sunk_counts; // SunkCount; NULL until there is one
    BlockVisit *visits;  // by block
    GArray *unfollowed;  // those that the present search has yet to follow
    uint32_t search;
    int64_t steps_left;
    bool expects_needs;
};
