// What an atomic makes of deltas.
#pragma once

#include "sim/monitor/undefined/memory_shadow.h"

// `held` has the deltas that each lane finds in memory before the instruction. It gets those of the
// values that the lanes fetch, and `left` those that memory has afterwards.
void atomic_deltas(const Wave *state, const Access *access, const AccessPart *part,
                   const DataShadow *sent, DataShadow *held, DataShadow *left);
