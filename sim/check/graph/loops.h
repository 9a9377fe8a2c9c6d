// The nesting of loops.
#pragma once

#include "sim/check/graph/graph.h"

// Fills the fields of each Block that describe loops.
void loops_find(Graph *graph);
