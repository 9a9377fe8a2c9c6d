// What kept a function from being checked whole.
#pragma once

#include "sim/check/graph/graph.h"

// Appends a RULE_INCOMPLETE finding for each gap. Returns whether there was one.
bool gaps_report(const Graph *graph, GPtrArray *findings);
