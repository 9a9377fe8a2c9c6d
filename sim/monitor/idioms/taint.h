// Where a loaded value goes.
#pragma once

#include "sim/monitor/idioms/cells.h"

typedef struct {
    const CellMap *cells;
    const InstSet *within; // it is followed no further
    uint32_t load;
    uint32_t first_dword, dwords; // of its result

    // For a poll: what changes from trip to trip of this loop must stay apart from the value.
    const InstSet *poll_loop;

    // With these it is followed to the end of the function: the compare-and-swaps that test it, if
    // any, and the loop of the last. What that loop computes is beyond doubt.
    const InstSet *swaps, *swap_loop;

    bool stops_at_exit; // only decides_exit is asked
    uint32_t effort;    // in steps, after which it is taken to reach memory; 0 for no limit
} TaintQuery;

typedef struct {
    bool decides_exit;   // whether control stays `within`
    bool reaches_memory; // as data or as an address
    bool meets_counter;  // it is computed with, or compared with, what changes in poll_loop
} TaintResult;

TaintResult taint_follow(const TaintQuery *query);
