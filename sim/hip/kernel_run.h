// Runs a launch, and reports it.
#pragma once

#include "sim/hip/code.h"
#include "sim/hip/stream_races.h"

// Returns its simulated time in nanoseconds, or 0 if it is not timed.
double kernel_run(HipFunction *function, const Launch *launch, Accessor *accessor,
                  const StreamClock *host);

// Whether a launch has been cut short, and so may have left its results unwritten.
bool kernel_has_stopped(void);
