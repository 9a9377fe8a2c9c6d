// Where LLVM's marker comments stand in a graph.
#pragma once

#include "sim/check/graph/graph.h"

// Whether "; return to shader part epilog" stands at the address.
bool marks_end_part(const Program *program, uint64_t address);

// Fills Graph.step_marks and Edge.marks, if the function has an asyncmark or a wait for one.
void marks_place(Graph *graph);
