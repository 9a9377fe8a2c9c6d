#include "sim/check/callees.h"

#include "sim/check/graph/build.h"
#include "sim/check/graph/worklist.h"
#include "sim/check/values/origins.h"
#include "sim/rules/boundaries.h"

#include <string.h>

enum { MAX_CALL_DEPTH = 64, IS_REACHED = 1 << 16 };
enum {
    DIRT = LEAVES_CALLERS_DIRT | LEAVES_OWN_DIRT,
    STORES = LEAVES_CALLERS_STORES | LEAVES_SCRATCH_STORE | LEAVES_SCRATCH_STORE_MAYBE |
             LEAVES_WRITE_BACK
};

static const CalleeEffect unseen = {.leftovers = LEAVES_CALLERS_DIRT | LEAVES_CALLERS_STORES |
                                                 LEAVES_SCRATCH_STORE_MAYBE |
                                                 LEAVES_DATA_TO_RELEASE,
                                    .stores = true};

struct Callees {
    const Program *program;
    GHashTable *effects;         // CalleeEffect, by function
    GHashTable *called;          // functions; NULL until it is asked for
    GHashTable *near_aperture;   // likewise
    GHashTable *called_directly; // likewise
    bool has_unseen_call;        // known once called_directly is
    GHashTable *graphs;          // Graph, by function
    GPtrArray *begun;            // the effects, in the order in which their work began
    uint32_t depth;
};

static void graph_free(gpointer graph)
{
    graph_clear(graph);
    g_free(graph);
}

Callees *callees_new(const Program *program)
{
    Callees *callees = g_new(Callees, 1);
    *callees = (Callees){.program = program,
                         .effects = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         .graphs = g_hash_table_new_full(NULL, NULL, NULL, graph_free),
                         .begun = g_ptr_array_new()};
    return callees;
}

void callees_free(Callees *callees)
{
    g_hash_table_unref(callees->effects);
    g_ptr_array_unref(callees->begun);
    g_clear_pointer(&callees->called, g_hash_table_unref);
    g_clear_pointer(&callees->near_aperture, g_hash_table_unref);
    g_clear_pointer(&callees->called_directly, g_hash_table_unref);
    g_hash_table_unref(callees->graphs);
    g_free(callees);
}

static uint32_t after_instruction(const CounterModel *model, const Inst *inst, uint32_t leftovers)
{
    ScalarCacheEffect effect = scalar_cache_effect(inst);
    if (effect != SCALAR_CACHE_UNTOUCHED)
        return effect == SCALAR_CACHE_DIRTIED ? leftovers | LEAVES_OWN_DIRT : leftovers & ~DIRT;
    if (inst->op == OP_WAIT && inst->wait.limit[COUNTER_STORE] == 0)
        return leftovers & ~STORES;
    if (inst->unit != UNIT_VMEM)
        return leftovers;
    Role role = role_of(model, inst, QUEUE_VMEM);
    if (inst->op == OP_LOAD && inst->memory.segment == SEGMENT_SCRATCH &&
        (leftovers & LEAVES_SCRATCH_STORE))
        return (leftovers & ~LEAVES_SCRATCH_STORE) | LEAVES_SCRATCH_STORE_MAYBE;
    return leftovers | (role == ROLE_SCRATCH_WRITE ? LEAVES_SCRATCH_STORE : 0) |
           (role == ROLE_WRITE && inst_is_flat(inst) ? LEAVES_SCRATCH_STORE_MAYBE : 0) |
           (role == ROLE_WRITE_BACK ? LEAVES_WRITE_BACK : 0) |
           (leaves_data_to_release(inst) ? LEAVES_DATA_TO_RELEASE : 0);
}

static uint32_t after_call(const CalleeEffect *callee, uint32_t leftovers)
{
    if (!(callee->leftovers & LEAVES_CALLERS_DIRT))
        leftovers &= ~DIRT;
    if (!(callee->leftovers & LEAVES_CALLERS_STORES))
        leftovers &= ~STORES;
    return leftovers | (callee->leftovers & ~(LEAVES_CALLERS_DIRT | LEAVES_CALLERS_STORES));
}

static void add_own_effects(const Code *code, CalleeEffect *effect)
{
    for (const Inst *inst = code->insts; inst < code->insts + code->count; inst++) {
        effect->stores |= follows_write_back(inst);
        if ((inst->flags & INST_INDEXED) || inst->op == OP_S_SET_GPR_IDX_ON)
            memset(effect->written, 0xff, sizeof effect->written);
        for (const RegRange *range = inst->writes; range < inst->writes + inst->write_count;
             range++)
            for (uint32_t reg = range->first; reg < range->first + range->count; reg++)
                effect->written[reg / 64] |= UINT64_C(1) << reg % 64;
    }
}

static CalleeEffect effect_of(Callees *callees, const Function *function)
{
    g_auto(Graph) graph;
    graph_build(&graph, callees->program, function);
    if (graph.block_count == 0)
        return unseen;
    CalleeEffect effect = {0};
    add_own_effects(&graph.code, &effect);
    CounterModel model = counter_model(callees->program->target, &function->descriptor);
    g_autofree uint32_t *states = g_new0(uint32_t, graph.block_count);
    g_auto(Worklist) unvisited = worklist_new(graph.block_count);
    states[0] = IS_REACHED | LEAVES_CALLERS_DIRT | LEAVES_CALLERS_STORES;
    worklist_add(&unvisited, 0);
    for (uint32_t index; worklist_take(&unvisited, &index);) {
        const Block *block = &graph.blocks[index];
        uint32_t after = states[index];
        for (uint32_t step = block->first_step; step < block_end(block); step++)
            after = after_instruction(&model, graph.steps[step], after);
        if (block_calls(block)) {
            const CalleeEffect *inner = callees_effect(callees, block->callee);
            after = after_call(inner, after);
            effect.stores |= inner->stores;
            for (size_t i = 0; i < G_N_ELEMENTS(effect.written); i++)
                effect.written[i] |= inner->written[i];
        }
        if (block->exit == EXIT_RETURN || block->exit == EXIT_TAIL_CALL)
            effect.leftovers |= after & ~IS_REACHED;
        for (uint32_t i = 0; i < block->edge_count; i++) {
            uint32_t to = block_edges(&graph, block)[i].to;
            if (after & ~states[to])
                worklist_add(&unvisited, to);
            states[to] |= after;
        }
    }
    return effect;
}

const CalleeEffect *callees_effect(Callees *callees, uint64_t address)
{
    const Function *function = function_starting_at(callees->program, address);
    if (function == NULL)
        return &unseen;
    CalleeEffect *effect = g_hash_table_lookup(callees->effects, function);
    if (effect != NULL)
        return effect;
    // A recursive call, or one too deep, finds a function that may write any register.
    effect = g_memdup2(&unseen, sizeof unseen);
    memset(effect->written, 0xff, sizeof effect->written);
    g_hash_table_insert(callees->effects, (gpointer)function, effect);
    g_ptr_array_add(callees->begun, effect);
    uint32_t first_inner = callees->begun->len;
    if (callees->depth < MAX_CALL_DEPTH) {
        callees->depth++;
        *effect = effect_of(callees, function);
        callees->depth--;
    }
    // Those that called back could not know of its scalar stores.
    for (uint32_t i = first_inner; i < callees->begun->len; i++) {
        CalleeEffect *inner = callees->begun->pdata[i];
        if (inner->written[0] == UINT64_MAX)
            inner->leftovers |= effect->leftovers & LEAVES_OWN_DIRT;
    }
    return effect;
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

static bool calls_unknown(const Graph *graph)
{
    for (uint32_t i = 0; i < graph->block_count; i++)
        if (block_calls(&graph->blocks[i]) && graph->blocks[i].callee == NO_ADDRESS)
            return true;
    return false;
}

// A function, and all that it may call.
static GHashTable *call_tree(const Program *program, const Function *root, bool may_call_any)
{
    GHashTable *tree = g_hash_table_new(NULL, NULL);
    g_hash_table_add(tree, (gpointer)root);
    for (uint32_t i = 0; may_call_any && i < program->functions->len; i++)
        if (!g_array_index(program->functions, Function, i).is_kernel)
            g_hash_table_add(tree, &g_array_index(program->functions, Function, i));
    if (!may_call_any)
        add_called_functions(program, tree);
    return tree;
}

static GHashTable *find_near_aperture(const Program *program)
{
    g_autoptr(GHashTable) readers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) callers = g_hash_table_new(NULL, NULL); // to whether one may call any
    for (uint32_t i = 0; i < program->functions->len; i++) {
        Function *function = &g_array_index(program->functions, Function, i);
        g_auto(Graph) graph;
        graph_build(&graph, program, function);
        bool calls = graph_has_exit(&graph, EXIT_CALL) || graph_has_exit(&graph, EXIT_TAIL_CALL);
        if (calls)
            g_hash_table_insert(callers, function, GUINT_TO_POINTER(calls_unknown(&graph)));
        if ((calls || !function->is_kernel) && origins_include_aperture(&graph))
            g_hash_table_add(readers, function);
    }
    GHashTable *near = g_hash_table_new(NULL, NULL);
    GHashTableIter all;
    g_hash_table_iter_init(&all, callers);
    for (gpointer root, may_call_any;
         g_hash_table_size(readers) != 0 && g_hash_table_iter_next(&all, &root, &may_call_any);) {
        g_autoptr(GHashTable) tree = call_tree(program, root, may_call_any != NULL);
        g_autoptr(GList) members = g_hash_table_get_keys(tree);
        bool has_reader = false;
        for (const GList *member = members; member != NULL; member = member->next)
            has_reader |= g_hash_table_contains(readers, member->data);
        for (const GList *member = members; has_reader && member != NULL; member = member->next)
            g_hash_table_add(near, member->data);
    }
    return near;
}

bool callees_pass_aperture(Callees *callees, const Function *function)
{
    if (callees->near_aperture == NULL)
        callees->near_aperture = find_near_aperture(callees->program);
    return g_hash_table_contains(callees->near_aperture, function);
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

static const Function *function_called(const Program *program, const Block *block)
{
    return block_calls(block) ? function_starting_at(program, block->callee) : NULL;
}

const Graph *callees_graph(Callees *callees, const Block *block)
{
    const Function *function = function_called(callees->program, block);
    if (function == NULL)
        return NULL;
    Graph *graph = g_hash_table_lookup(callees->graphs, function);
    if (graph == NULL) {
        graph = g_new(Graph, 1);
        graph_build(graph, callees->program, function);
        g_hash_table_insert(callees->graphs, (gpointer)function, graph);
    }
    return graph->step_count != 0 ? graph : NULL;
}

static void find_direct_calls(Callees *callees)
{
    const GArray *functions = callees->program->functions;
    callees->called_directly = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < functions->len; i++) {
        const Function *caller = &g_array_index(functions, Function, i);
        g_auto(Graph) graph;
        graph_build(&graph, callees->program, caller);
        for (const Block *block = graph.blocks; block < graph.blocks + graph.block_count; block++) {
            const Function *callee = function_called(callees->program, block);
            if (callee == NULL)
                callees->has_unseen_call |= block_calls(block);
            else if (callee != caller)
                g_hash_table_add(callees->called_directly, (gpointer)callee);
        }
    }
}

bool callees_see_all_callers(Callees *callees, const Function *function)
{
    if (callees->called_directly == NULL && program_has_kernels(callees->program))
        find_direct_calls(callees);
    return callees->called_directly != NULL && !callees->has_unseen_call &&
           g_hash_table_contains(callees->called_directly, function);
}
