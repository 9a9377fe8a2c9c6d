// Where in a function a repair may go: the instructions that lie between two others.
#pragma once

#include "sim/model/listing.h"

// One function's code, and the ways through it that its branches show.
typedef struct BranchGraph BranchGraph;

// The listing outlives it.
BranchGraph *branch_graph_new(const Listing *listing);
void branch_graph_free(BranchGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BranchGraph, branch_graph_free)

// Appends, as uint32_t, the instructions after `from` on the ways to `to`, that one included. Long
// detours are left out. Returns the length of the shortest way, or 0 if there is none.
uint32_t branch_graph_between(BranchGraph *graph, uint32_t from, uint32_t to, bool avoids_barriers,
                              GArray *places);
