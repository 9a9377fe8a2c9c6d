// Follows VSKIP, GPR indexing and the index in M0 through a function.
#pragma once

#include "sim/check/graph/graph.h"
#include "sim/check/values/registers.h"

// By step, over all paths. NULL for a function in which every instruction runs as it is written.
Modes *modes_find(const Graph *graph);
