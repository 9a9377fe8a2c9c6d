// Where LLVM's marker comments stand in a graph.
#pragma once

#include "sim/check/graph/graph.h"

// The line of a "; return to shader part epilog" that stands at the address, or 0.
uint32_t marks_part_end_line(const Program *program, uint64_t address);

static inline bool marks_end_part(const Program *program, uint64_t address)
{
    return marks_part_end_line(program, address) != 0;
}

// Fills Graph.step_marks and Edge.marks, if the function has an asyncmark or a wait for one.
void marks_place(Graph *graph);
