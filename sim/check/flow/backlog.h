// What may be pending at one place, on any of the paths that a state stands for.
//
// A join only adds operations and lowers their ages. Without values there are only so many
// operations that differ, whatever the size of the function, so a state changes only so often.
#pragma once

#include "sim/check/flow/operation.h"

// All zeros has nothing pending.
typedef struct {
    Operation *operations; // in the order of operation_compare
    uint32_t count, capacity;
    uint64_t claimed[REG_COUNT / 64];
    uint32_t dirty_store; // 1 + the step of a scalar store that no write-back has followed, or 0
    Unreleased unreleased;
} Backlog;

// `to` is a valid state, whose storage is reused.
void backlog_copy(Backlog *to, const Backlog *from);
void backlog_clear(Backlog *pending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Backlog, backlog_clear)

// Each returns whether the state changed.
bool backlog_add(Backlog *pending, const Operation *operation);
bool backlog_join(Backlog *into, const Backlog *from);

bool backlog_equal(const Backlog *a, const Backlog *b);

// After operations were changed in place, restores their order.
void backlog_sort(Backlog *pending);

// Drops the operations that the wait retires. step is that of the wait, or NO_INDEX.
void backlog_wait(const Subject *subject, Backlog *pending, const Wait *wait, uint32_t step);

// Drops those that an s_barrier_wait completes.
void backlog_pass_barrier(const Subject *subject, Backlog *pending, const Inst *inst);

// At a barrier the other waves may have the loads to LDS in flight that this one has.
void backlog_meet_other_waves(Backlog *pending, uint32_t barrier);

// As if they had waited for this count before it.
void backlog_forget_other_waves(Backlog *pending, uint32_t limit);

// Whether an operation claims a register that the instruction reads or writes.
bool backlog_meets(const Backlog *pending, const Inst *inst);
