// Where a loaded value goes.
#pragma once

#include "sim/monitor/idioms/cells.h"

typedef struct {
    const Cells *cells;
    const Stretch *within; // it is followed no further
    uint32_t load;
    uint32_t first_dword, dwords; // of its result

    // For a poll: what changes from trip to trip of this loop must stay apart from the value.
    const Stretch *poll_loop;

    // For a first guess: the compare-and-swaps that test it, and the loop of the last. What that
    // loop computes is beyond doubt; all else is followed to the end of the function.
    const Stretch *swaps, *swap_loop;
} Spread;

typedef struct {
    bool decides_exit;   // whether control stays `within`
    bool reaches_memory; // as data or as an address
    bool meets_counter;  // it is computed with, or compared with, what changes in poll_loop
} Fate;

Fate fate_of(const Spread *spread);
