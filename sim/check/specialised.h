// Waves that produce and waves that consume, each in code of their own.
#pragma once

#include "sim/check/graph/graph.h"

// A pending load to LDS is compared only with the accesses on its own path. Appends a
// RULE_UNDECIDED finding if other waves may meet it at a barrier that lies on none of those.
void specialised_report(const Graph *graph, GPtrArray *findings);
