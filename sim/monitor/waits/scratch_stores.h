// Which stores to scratch a later load has shown to be complete.
#pragma once

#include "sim/monitor/watch.h"

// Before the access joins its queues.
void scratch_stores_follow(WaveWatch *wave, const Wave *state, const Access *access);

// An OperationTest.
bool scratch_store_is_pending(const WaveWatch *wave, const Operation *operation, Queue queue);
