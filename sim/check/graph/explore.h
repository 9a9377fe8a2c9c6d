// Finds the blocks of a function and where each leads, indirect jumps and subroutines included.
#pragma once

#include "sim/check/graph/graph.h"
#include "sim/check/graph/pointers.h"

typedef struct {
    uint32_t to;
    uint32_t next; // the node's next link, or NO_INDEX
    bool is_jump;
} Link;

// A block in one context of calls.
typedef struct {
    uint32_t first_inst, inst_count;
    uint32_t context;
    uint32_t first_link; // or NO_INDEX
    Exit exit;
    uint64_t callee;
    Pointers *pointers; // at its start, while they are being followed
    bool is_queued;
} Node;

// Fills arrays of Node, the entry first, and of Link.
void explore(Code *code, uint64_t address, GArray *nodes, GArray *links);
