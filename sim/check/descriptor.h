// A kernel, and all that it calls, against the registers that its descriptor allocates.
#pragma once

#include "sim/check/callees.h"
#include "sim/model/finding.h"

// Appends one finding for each register file that is too small, at its highest register.
void descriptor_check(const Graph *graph, Callees *callees, GPtrArray *findings);
