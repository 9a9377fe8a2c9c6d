// Inner loops first, each is found by walking back from the edges that close it, and then stands
// as one block for the loops around it (Tarjan, "Testing flow graph reducibility").
#include "sim/check/graph/loops.h"

typedef struct {
    Graph *graph;
    uint32_t *first_in;  // by block: an edge into it, or NO_INDEX
    uint32_t *next_in;   // by edge: another into the same block
    uint32_t *merged_in; // by block: a header that stands for it, or itself
    GArray *unwalked;    // blocks of the present loop
} LoopFinder;

static uint32_t stand_in(const LoopFinder *finder, uint32_t block)
{
    uint32_t *merged_in = finder->merged_in;
    while (merged_in[block] != block) {
        merged_in[block] = merged_in[merged_in[block]];
        block = merged_in[block];
    }
    return block;
}

static void absorb(LoopFinder *finder, uint32_t header, uint32_t block)
{
    Block *blocks = finder->graph->blocks;
    block = stand_in(finder, block);
    if (block < header || blocks[block].is_irreducible)
        blocks[header].is_irreducible = true;
    if (block <= header)
        return;
    if (blocks[block].loop == block)
        blocks[block].outer_loop = header;
    else
        blocks[block].loop = header;
    finder->merged_in[block] = header;
    g_array_append_val(finder->unwalked, block);
}

static void find_loop(LoopFinder *finder, uint32_t header)
{
    const Edge *edges = finder->graph->edges;
    for (uint32_t in = finder->first_in[header]; in != NO_INDEX; in = finder->next_in[in]) {
        if (edge_closes_loop(&edges[in])) {
            finder->graph->blocks[header].loop = header;
            absorb(finder, header, edges[in].from);
        }
    }
    for (uint32_t i = 0; i < finder->unwalked->len; i++) {
        uint32_t block = g_array_index(finder->unwalked, uint32_t, i);
        for (uint32_t in = finder->first_in[block]; in != NO_INDEX; in = finder->next_in[in])
            absorb(finder, header, edges[in].from);
    }
    g_array_set_size(finder->unwalked, 0);
}

void loops_find(Graph *graph)
{
    g_autofree uint32_t *first_in = g_new(uint32_t, graph->block_count);
    g_autofree uint32_t *next_in = g_new(uint32_t, graph->edge_count);
    g_autofree uint32_t *merged_in = g_new(uint32_t, graph->block_count);
    g_autoptr(GArray) unwalked = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < graph->block_count; i++) {
        first_in[i] = NO_INDEX;
        merged_in[i] = i;
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        next_in[i] = first_in[graph->edges[i].to];
        first_in[graph->edges[i].to] = i;
    }

    LoopFinder finder = {graph, first_in, next_in, merged_in, unwalked};
    for (uint32_t header = graph->block_count; header-- > 0;)
        find_loop(&finder, header);

    for (uint32_t i = 0; i < graph->block_count; i++) {
        Block *block = &graph->blocks[i];
        uint32_t around = block->loop == i ? block->outer_loop : block->loop;
        block->loop_depth =
            (around != NO_INDEX ? graph->blocks[around].loop_depth : 0) + (block->loop == i);
    }
}
