// The control-flow graph of one function.
//
// A subroutine that does not follow the calling convention is part of its caller's graph, once for
// each call. So an instruction may stand in several blocks, and each place is a step.
#pragma once

#include "sim/check/graph/code.h"

// What follows a block, besides its edges.
typedef enum {
    EXIT_NONE,
    EXIT_CALL, // by the calling convention; the edge is the way back
    EXIT_TAIL_CALL,
    EXIT_RETURN,
    EXIT_PROGRAM_END,
    EXIT_CODE_END, // control falls off the end. The block is empty
    EXIT_ABORT,
    EXIT_UNRESOLVED, // a jump or call to an unknown place
    EXIT_UNDECODED
} Exit;

// Some of Program.marks.
typedef struct {
    uint32_t first, count;
} MarkRange;

typedef struct {
    uint32_t from, to;
    bool is_jump;
    MarkRange marks; // those that control passes on the way
} Edge;

#define NO_ADDRESS UINT64_MAX

typedef struct {
    uint32_t first_step, step_count;
    uint32_t first_edge, edge_count;
    uint32_t loop;       // the header of the innermost loop that holds it, or NO_INDEX
    uint32_t outer_loop; // of a header: the header of the loop around its own, or NO_INDEX
    uint32_t loop_depth;
    bool is_irreducible; // of a header: its loop has other ways in, and may be larger than is known
    Exit exit;
    uint64_t callee; // of a call or tail call; NO_ADDRESS if it is not known
} Block;

typedef struct {
    Code code;
    Block *blocks; // in reverse postorder, so an edge closes a loop exactly when it leads back
    Edge *edges;
    const Inst **steps;
    MarkRange *step_marks; // those before a step inside a block; NULL without asynchronous marks
    GPtrArray *msb_gaps;   // const Inst *: see msbs_apply. NULL if there are none
    uint32_t block_count, edge_count, step_count;
} Graph;

void graph_clear(Graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

bool graph_has_exit(const Graph *graph, Exit exit);
uint32_t graph_block_of(const Graph *graph, uint32_t step);

static inline uint32_t block_end(const Block *block)
{
    return block->first_step + block->step_count;
}

static inline bool block_calls(const Block *block)
{
    return block->exit == EXIT_CALL || block->exit == EXIT_TAIL_CALL;
}

static inline const Edge *block_edges(const Graph *graph, const Block *block)
{
    return &graph->edges[block->first_edge];
}

static inline bool edge_closes_loop(const Edge *edge)
{
    return edge->to <= edge->from;
}

// What crossing the edge takes off the number of the step. It may wrap.
static inline uint32_t edge_step_offset(const Graph *graph, const Edge *edge)
{
    return block_end(&graph->blocks[edge->from]) - graph->blocks[edge->to].first_step;
}

// The copies of an instruction share one index in Code.insts.
static inline uint32_t graph_inst_index(const Graph *graph, uint32_t step)
{
    return (uint32_t)(graph->steps[step] - graph->code.insts);
}

// Where a finding about the block's exit stands: for the end of the code, at what lies last.
const Inst *block_last_inst(const Graph *graph, const Block *block);
