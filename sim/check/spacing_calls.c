// The state after a call has two parts. What the callee leaves by itself is the same for every
// caller, and is worked out once. What is left of the caller's threats is followed for each state
// at the call, but only while there are any, which is seldom for more than a few instructions.
//
// gfx12's marks on the pairs that a VALU has read last for ever. They enter a callee only if it
// doubts reads, which one that LLVM compiled does not.
#include "sim/check/spacing_calls.h"

enum { MAX_CALL_DEPTH = 64 };

typedef struct {
    Graph graph;
    SpacedCode code; // its model is NULL until the next two are worked out
    HazardState exit;
    bool doubts_reads;
    bool is_open; // it is being solved, so a call to it is recursive
} Callee;

// A callee under one state of a caller.
typedef struct {
    const Callee *callee;
    HazardState entry;
    Spacing spacing;
    bool is_reported;
} Visit;

struct SpacingCalls {
    const Program *program;
    HazardOptions options;
    GHashTable *callees; // by function
    GHashTable *visits;  // a set
    GHashTable *called;  // functions; NULL until it is asked for
    bool has_unseen_call;
    uint32_t depth;
};

static void callee_free(gpointer pointer)
{
    Callee *callee = pointer;
    hazard_state_clear(&callee->exit);
    spaced_code_clear(&callee->code);
    graph_clear(&callee->graph);
    g_free(callee);
}

static guint visit_hash(gconstpointer pointer)
{
    const Visit *visit = pointer;
    return hazard_state_hash(&visit->entry) ^ g_direct_hash(visit->callee);
}

static gboolean visit_equal(gconstpointer first, gconstpointer second)
{
    const Visit *a = first, *b = second;
    return a->callee == b->callee && hazard_state_equal(&a->entry, &b->entry);
}

static void visit_free(gpointer pointer)
{
    Visit *visit = pointer;
    hazard_state_clear(&visit->entry);
    spacing_forget_states(&visit->spacing);
    g_free(visit);
}

SpacingCalls *spacing_calls_new(const Program *program, HazardOptions options)
{
    SpacingCalls *calls = g_new(SpacingCalls, 1);
    *calls =
        (SpacingCalls){.program = program,
                       .options = options,
                       .callees = g_hash_table_new_full(NULL, NULL, NULL, callee_free),
                       .visits = g_hash_table_new_full(visit_hash, visit_equal, visit_free, NULL)};
    calls->options.shares_states = true;
    return calls;
}

void spacing_calls_free(SpacingCalls *calls)
{
    g_hash_table_unref(calls->visits);
    g_hash_table_unref(calls->callees);
    g_clear_pointer(&calls->called, g_hash_table_unref);
    g_free(calls);
}

HazardOptions spacing_calls_options(const SpacingCalls *calls)
{
    return calls->options;
}

void spacing_calls_forget_caller(SpacingCalls *calls)
{
    g_hash_table_remove_all(calls->visits);
}

static const Function *function_called(const Program *program, const Block *block)
{
    return block_calls(block) ? function_starting_at(program, block->callee) : NULL;
}

static Callee *callee_of(SpacingCalls *calls, const Block *block)
{
    const Function *function = function_called(calls->program, block);
    if (function == NULL)
        return NULL;
    Callee *callee = g_hash_table_lookup(calls->callees, function);
    if (callee == NULL) {
        callee = g_new0(Callee, 1);
        graph_build(&callee->graph, calls->program, function);
        g_hash_table_insert(calls->callees, (gpointer)function, callee);
    }
    return callee->graph.step_count != 0 ? callee : NULL;
}

const Graph *spacing_calls_graph(SpacingCalls *calls, const Block *block)
{
    const Callee *callee = callee_of(calls, block);
    return callee != NULL ? &callee->graph : NULL;
}

static void summarise(SpacingCalls *calls, Callee *callee)
{
    spaced_code_init(&callee->code, &callee->graph, calls->options);
    Spacing spacing = {.code = callee->code, .calls = calls};
    HazardState entry = {0};
    spacing_solve_from(&spacing, &entry);
    hazard_state_copy(&callee->exit, &spacing.exit);
    spacing_forget_states(&spacing);
    hazard_state_skip_unseen_code(callee->code.model, &entry);
    if (hazard_state_is_empty(&entry))
        return;
    spacing_solve_from(&spacing, &entry);
    callee->doubts_reads = spacing.doubts_reads;
    spacing_forget_states(&spacing);
}

static Visit *visit_of(SpacingCalls *calls, const Callee *callee, const HazardState *entry)
{
    Visit *visit = g_hash_table_lookup(calls->visits, &(Visit){.callee = callee, .entry = *entry});
    if (visit != NULL)
        return visit;
    visit = g_new(Visit, 1);
    *visit = (Visit){.callee = callee,
                     .spacing = {.code = callee->code, .calls = calls, .follows_caller = true}};
    hazard_state_copy(&visit->entry, entry);
    spacing_solve_from(&visit->spacing, entry);
    g_hash_table_add(calls->visits, visit);
    return visit;
}

// Leaves what remains of the caller's state.
static void pass_through(SpacingCalls *calls, const Callee *callee, HazardState *state,
                         GPtrArray *findings)
{
    HazardState marks = {0};
    if (!callee->doubts_reads)
        hazard_state_move_marks(&marks, state);
    if (!hazard_state_is_empty(state)) {
        Visit *visit = visit_of(calls, callee, state);
        if (findings != NULL && !visit->is_reported) {
            visit->is_reported = true;
            spacing_report(&visit->spacing, findings);
        }
        hazard_state_copy(state, &visit->spacing.exit);
    }
    hazard_state_join(state, &marks);
}

CallOutcome spacing_calls_follow(const Spacing *caller, const Block *block, HazardState *state,
                                 GPtrArray *findings)
{
    SpacingCalls *calls = caller->calls;
    Callee *callee = callee_of(calls, block);
    if (callee == NULL || callee->is_open || calls->depth == MAX_CALL_DEPTH)
        return CALL_UNSEEN;
    callee->is_open = true;
    calls->depth++;
    if (callee->code.model == NULL)
        summarise(calls, callee);
    bool brings_doubt = state->follows_unseen_code;
    pass_through(calls, callee, state, findings);
    if (!caller->follows_caller)
        hazard_state_join(state, &callee->exit);
    calls->depth--;
    callee->is_open = false;
    return brings_doubt && callee->doubts_reads ? CALL_DOUBTS_READS : CALL_FOLLOWED;
}

static void find_called(SpacingCalls *calls)
{
    const GArray *functions = calls->program->functions;
    calls->called = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < functions->len; i++) {
        const Function *caller = &g_array_index(functions, Function, i);
        g_auto(Graph) graph;
        graph_build(&graph, calls->program, caller);
        for (const Block *block = graph.blocks; block < graph.blocks + graph.block_count; block++) {
            const Function *callee = function_called(calls->program, block);
            if (callee == NULL)
                calls->has_unseen_call |= block_calls(block);
            else if (callee != caller)
                g_hash_table_add(calls->called, (gpointer)callee);
        }
    }
}

bool spacing_calls_sees_callers(SpacingCalls *calls, const Function *function)
{
    if (calls->called == NULL && program_has_kernels(calls->program))
        find_called(calls);
    return calls->called != NULL && !calls->has_unseen_call &&
           g_hash_table_contains(calls->called, function);
}
