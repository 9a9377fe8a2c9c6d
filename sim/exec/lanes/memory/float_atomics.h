// What the floating-point atomics make of the old value.
#pragma once

#include "sim/exec/lanes/memory/memory.h"

// One lane's share of an atomic.
typedef struct {
    uint64_t old, data, second;
    uint32_t bits;
} Update;

// These depend on the processor, on MODE, and on whether LDS or a cache does the work.
typedef struct {
    bool flushes_inputs, flushes_sum;
    bool stores_flushed_winner; // of a minimum or maximum; else only the comparison flushes
    bool signalling_nans_win;
    bool prefers_nan_of_data; // where both are NaNs
} FloatRules;

static inline bool is_float_atomic(AtomicOp op)
{
    return op == ATOMIC_CMPSWAP_FLOAT || (op >= ATOMIC_ADD_FLOAT && op <= ATOMIC_PK_ADD_BF16);
}

FloatRules ON_PATH(float_atomic_rules)(const Wave *wave, const Inst *inst, const AccessPart *part);
uint64_t ON_PATH(new_float)(AtomicOp op, const Update *update, const FloatRules *rules);
