// What changes the meaning of an instruction: VSKIP, GPR indexing, and the index in M0.
#pragma once

#include "sim/check/graph/graph.h"
#include "sim/check/values/registers.h"
#include "sim/rules/indexing.h"

typedef enum { SWITCH_OFF, SWITCH_ON, SWITCH_UNKNOWN } Switch;

// Before one instruction. All zeros is an instruction that runs as it is written.
typedef struct {
    Switch is_skipped;    // under s_setvskip
    bool is_indexed;      // M0 may move its registers
    bool hands_over_mode; // it calls or jumps indirectly, and either mode may be on
    IndexBounds m0;       // if so: for apply_index and index_reach
} Modes;

Modes modes_before(const Valuation *valuation, const Registers *registers, const Inst *inst);

// By step, over all paths. NULL for a function in which every instruction runs as it is written.
Modes *modes_find(const Graph *graph);
