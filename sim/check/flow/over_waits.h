// Finds the loosest count that each wait could have.
//
// Each operation that a wait retires is followed on as if it were still pending, up to the first
// instruction that needs it. The last wait on the way that would retire it must then do so. As
// every need is put on some wait, the looser counts are safe one by one and all together.
#pragma once

#include "sim/check/flow/pending_set.h"
#include "sim/check/hazard_flow.h"

typedef struct OverWaits OverWaits;

OverWaits *over_waits_new(const FunctionInfo *info);
void over_waits_free(OverWaits *over_waits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OverWaits, over_waits_free)

// From now on, an operation may reach a need with no wait that retires it.
void over_waits_expect_needs(OverWaits *over_waits);

// pending is the state before the wait at this step.
void over_waits_weigh(OverWaits *over_waits, const PendingSet *pending, uint32_t step,
                      Assumption assumption);

// Rules out loosening one count of the wait at this step.
void over_waits_keep(OverWaits *over_waits, uint32_t step, Counter counter);

// Returns how many waits are too strict, and appends a note for each unless findings is NULL.
uint32_t over_waits_report(OverWaits *over_waits, HazardFlow *hazards, GPtrArray *findings);
