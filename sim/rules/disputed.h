// Instructions that LLVM drains a counter for, where no manual or other compiler agrees.
#pragma once

#include "sim/rules/boundaries.h"

typedef struct {
    bool (*applies_to)(const Target *target, const Inst *inst);
    // `pending` is NULL for what a caller or callee may have left.
    bool (*needs)(const CounterModel *model, const Inst *pending, Queue queue);
    Certainty certainty;
    FamilySet families;
    const char *message;
} DisputedWait;

// NULL for most instructions.
const DisputedWait *disputed_wait_before(const Target *target, const Inst *inst);
