// The waits that expert scheduling mode needs, on every path.
#pragma once

#include "sim/check/flow/function_info.h"

// Returns whether the function enters that mode.
bool expert_flow_check(const FunctionInfo *info, GPtrArray *findings);
