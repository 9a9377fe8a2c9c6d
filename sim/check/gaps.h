// What kept a function from being checked whole.
#pragma once

#include "sim/check/values/modes.h"

// Appends a RULE_INCOMPLETE finding for each gap. Returns whether there was one.
bool gaps_report(const Graph *graph, GPtrArray *findings);

// Where another function gets control in a mode that changes what its instructions do.
void gaps_report_modes(const Graph *graph, const Modes *modes, GPtrArray *findings);
