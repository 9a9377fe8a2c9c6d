// A kernel has ended when its launch returns, but on a GPU it would only just have started. So to
// the first few queries that come soon after, it still seems to run.
#pragma once

#include "sim/hip/clock.h"

// A launch has just ended. `started_at` is from g_get_monotonic_time.
void running_add(uint32_t slot, uint64_t tick, gint64 started_at);

// Whether the clock has such a launch, for which the host has not waited.
bool running_query(const StreamClock *clock, const StreamClock *host);
