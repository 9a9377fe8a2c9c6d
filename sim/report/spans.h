// Where in a function a repair may go: the instructions that lie between two others.
#pragma once

#include "sim/model/listing.h"

// One function's code, and the ways through it that its branches show.
typedef struct Spans Spans;

// The listing outlives it.
Spans *spans_new(const Listing *listing);
void spans_free(Spans *spans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spans, spans_free)

static inline bool inst_is_barrier(const Inst *inst)
{
    return inst->op == OP_S_BARRIER || inst->op == OP_S_BARRIER_SIGNAL ||
           inst->op == OP_S_BARRIER_SIGNAL_ISFIRST;
}

// Appends, as uint32_t, the instructions after `from` on the ways to `to`, that one included. Long
// detours are left out. Returns the length of the shortest way, or 0 if there is none.
uint32_t spans_between(Spans *spans, uint32_t from, uint32_t to, bool avoids_barriers,
                       GArray *span);
