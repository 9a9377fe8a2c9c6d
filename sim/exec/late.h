// The late schedule: a memory operation takes effect at the wait that covers it, or earlier only
// where the hardware promises order. A missing wait then corrupts the result, as it may on a GPU.
#pragma once

#include "sim/exec/step.h"
#include "sim/exec/transfer.h"

typedef struct LateQueue LateQueue;

LateQueue *late_new(const Group *group);
void late_free(LateQueue *late);

// Before every instruction: completes what its wait, or a full counter, retires.
void late_before(Wave *wave, const Step *step);

// Whether the other waves should run before this step, which would complete an operation that
// was pending at a barrier. It says so once for each barrier.
bool late_yields(Wave *wave, const Step *step);

// Keeps a copy of the transfer.
void late_issue(Wave *wave, const Transfer *transfer);

// Stores do not stay in flight for ever, or a wave that spins on one would never see it.
void late_pass_time(Wave *wave, uint32_t instructions);

// Completes all that the wave has pending.
void late_drain(Wave *wave);
