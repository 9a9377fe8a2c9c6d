// Where a wait may matter although no rule asks for it, because it orders memory for another wave.
#pragma once

#include "sim/check/flow/pending_op.h"

// Whether a program may rely on the operation being complete before this instruction issues.
bool may_order(const FunctionInfo *info, const ProgramPoint *point, const PendingOp *operation);

// Whether the instruction is one that fences stand beside.
bool is_fence_point(const Target *target, const Inst *inst);
