// Checks the waits of a function, paying for precision only where it is needed.
#pragma once

#include "sim/check/check.h"
#include "sim/check/flow/function_info.h"
#include "sim/check/hazard_flow.h"

// Returns the number of over-waits that it counted and did not append.
uint32_t waits_check(FunctionInfo *info, HazardFlow *hazards, OverWaitMode mode,
                     GPtrArray *findings);
