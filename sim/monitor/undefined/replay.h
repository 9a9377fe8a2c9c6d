// What atomics and exchanges of lanes make of deltas.
#pragma once

#include "sim/monitor/undefined/memory_shadow.h"

// `held` has the deltas that each lane finds in memory before the instruction. It gets those of the
// values that the lanes fetch, and `left` those that memory has afterwards.
void atomic_deltas(const Wave *state, const Access *access, const AccessPart *part,
                   const DataShadow *sent, DataShadow *held, DataShadow *left);

// Of ds_swizzle, ds_permute or ds_bpermute. Each lane's delta goes where its value does.
void exchange_deltas(const Wave *state, const Access *access, uint32_t deltas[MAX_LANES]);

static inline uint32_t exchanged_source(const Inst *inst)
{
    return inst->op == OP_DS_SWIZZLE_B32 ? SRC_ADDRESS : SRC_DATA;
}
