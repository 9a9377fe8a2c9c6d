// Gives each instruction the VGPRs that it names on a target with more than 256.
#pragma once

#include "sim/check/graph/graph.h"

// Follows the high bits along every path, and decodes again what they change. Graph.msb_gaps gets
// each instruction whose registers stay unknown, and each call or return at which they may not be
// 0.
void msbs_apply(Graph *graph);
