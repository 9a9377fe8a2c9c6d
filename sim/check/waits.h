// Checks the waits of a function, paying for precision only where it is needed.
#pragma once

#include "sim/check/check.h"
#include "sim/check/flow/subject.h"
#include "sim/check/spacing.h"

// Returns the number of over-waits that it counted and did not append.
uint32_t waits_check(Subject *subject, Spacing *spacing, OverWaitMode mode, GPtrArray *findings);
