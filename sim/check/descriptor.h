// A kernel, and all that it calls, against the registers that its descriptor allocates.
#pragma once

#include "sim/check/spacing.h"

// Appends one finding for each register file that is too small, at its highest register.
void descriptor_check(const Graph *graph, SpacingCalls *calls, GPtrArray *findings);
