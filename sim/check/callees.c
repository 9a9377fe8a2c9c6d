#include "sim/check/callees.h"

#include "sim/check/graph/graph.h"
#include "sim/check/graph/worklist.h"
#include "sim/rules/boundaries.h"

enum { MAX_CALL_DEPTH = 64 };

// Who may have left a store in the scalar cache.
enum { DIRT_OF_CALLER = 1 << 0, DIRT_OF_CALLEE = 1 << 1, DIRT_KNOWN = 1 << 2 };

struct Callees {
    const Program *program;
    GHashTable *dirt_at_return; // by function
    GHashTable *called;         // functions; NULL until it is asked for
    uint32_t depth;
};

Callees *callees_new(const Program *program)
{
    Callees *callees = g_new(Callees, 1);
    *callees = (Callees){.program = program, .dirt_at_return = g_hash_table_new(NULL, NULL)};
    return callees;
}

void callees_free(Callees *callees)
{
    g_hash_table_unref(callees->dirt_at_return);
    g_clear_pointer(&callees->called, g_hash_table_unref);
    g_free(callees);
}

static uint32_t dirt_after_block(Callees *callees, const Graph *graph, const Block *block,
                                 uint32_t dirt)
{
    for (uint32_t step = block->first_step; step < block_end(block); step++) {
        ScalarCacheEffect effect = scalar_cache_effect(graph->steps[step]);
        if (effect != SCALAR_CACHE_UNTOUCHED)
            dirt = effect == SCALAR_CACHE_DIRTIED ? dirt | DIRT_OF_CALLEE : DIRT_KNOWN;
    }
    if (block->exit != EXIT_CALL && block->exit != EXIT_TAIL_CALL)
        return dirt;
    CalleeEffect inner = callees_effect(callees, block->callee);
    return (inner.may_skip_flush ? dirt : DIRT_KNOWN) | (inner.may_dirty ? DIRT_OF_CALLEE : 0);
}

static uint32_t dirt_at_return(Callees *callees, const Function *function)
{
    g_auto(Graph) graph;
    graph_build(&graph, callees->program, function);
    if (graph.block_count == 0)
        return DIRT_KNOWN | DIRT_OF_CALLER;
    g_autofree uint32_t *dirt = g_new0(uint32_t, graph.block_count);
    g_auto(Worklist) unvisited = worklist_new(graph.block_count);
    dirt[0] = DIRT_KNOWN | DIRT_OF_CALLER;
    worklist_add(&unvisited, 0);
    uint32_t at_return = DIRT_KNOWN;
    for (uint32_t index; worklist_take(&unvisited, &index);) {
        const Block *block = &graph.blocks[index];
        uint32_t after = dirt_after_block(callees, &graph, block, dirt[index]);
        if (block->exit == EXIT_RETURN || block->exit == EXIT_TAIL_CALL)
            at_return |= after;
        for (uint32_t i = 0; i < block->edge_count; i++) {
            uint32_t to = block_edges(&graph, block)[i].to;
            if (after & ~dirt[to])
                worklist_add(&unvisited, to);
            dirt[to] |= after;
        }
    }
    return at_return;
}

CalleeEffect callees_effect(Callees *callees, uint64_t address)
{
    const Function *function = function_starting_at(callees->program, address);
    if (function == NULL || !target_has(callees->program->target, FEATURE_SCALAR_STORES) ||
        callees->depth == MAX_CALL_DEPTH)
        return (CalleeEffect){.may_skip_flush = true};
    uint32_t dirt = GPOINTER_TO_UINT(g_hash_table_lookup(callees->dirt_at_return, function));
    if (dirt == 0) {
        // What a recursive call finds.
        g_hash_table_insert(callees->dirt_at_return, (gpointer)function,
                            GUINT_TO_POINTER(DIRT_KNOWN | DIRT_OF_CALLER));
        callees->depth++;
        dirt = dirt_at_return(callees, function);
        callees->depth--;
        g_hash_table_insert(callees->dirt_at_return, (gpointer)function, GUINT_TO_POINTER(dirt));
    }
    return (CalleeEffect){(dirt & DIRT_OF_CALLEE) != 0, (dirt & DIRT_OF_CALLER) != 0};
}

// Appends those that are new to the set to `added`, unless that is NULL.
static void add_callees_of(const Program *program, const Function *function, GHashTable *functions,
                           GPtrArray *added)
{
    g_auto(Graph) graph;
    graph_build(&graph, program, function);
    for (uint32_t i = 0; i < graph.block_count; i++) {
        const Function *callee = function_starting_at(program, graph.blocks[i].callee);
        if (callee != NULL && g_hash_table_add(functions, (gpointer)callee) && added != NULL)
            g_ptr_array_add(added, (gpointer)callee);
    }
}

bool callees_include(Callees *callees, const Function *function)
{
    const GArray *functions = callees->program->functions;
    if (callees->called == NULL) {
        callees->called = g_hash_table_new(NULL, NULL);
        for (uint32_t i = 0; functions->len > 1 && i < functions->len; i++)
            add_callees_of(callees->program, &g_array_index(functions, Function, i),
                           callees->called, NULL);
    }
    return g_hash_table_contains(callees->called, function);
}

void add_called_functions(const Program *program, GHashTable *functions)
{
    g_autoptr(GPtrArray) callers = g_ptr_array_new();
    GHashTableIter members;
    g_hash_table_iter_init(&members, functions);
    for (gpointer function; g_hash_table_iter_next(&members, &function, NULL);)
        g_ptr_array_add(callers, function);
    for (uint32_t i = 0; i < callers->len; i++)
        add_callees_of(program, callers->pdata[i], functions, callers);
}
