// Makes the graph of a function: finds its blocks, orders them, and adds loops and marks.
#pragma once

#include "sim/check/graph/graph.h"

// A function with no code has no blocks.
void graph_build(Graph *graph, const Program *program, const Function *function);
// Of code that the function's own graph does not reach. It stops where it leads into that.
void graph_build_fragment(Graph *graph, const Code *checked, uint64_t entry);
