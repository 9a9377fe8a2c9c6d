// The state after a call has two parts. What the callee leaves by itself is the same for every
// caller, and is worked out once. What is left of the caller's threats is followed for each state
// at the call, but only while there are any, which is seldom for more than a few instructions.
//
// gfx12's marks on the pairs that a VALU has read last for ever. They enter a callee only if it
// doubts reads, which one that LLVM compiled does not.
#include "sim/check/hazard_flow.h"

#include "sim/check/graph/worklist.h"
#include "sim/check/values/modes.h"

enum { MAX_CALL_DEPTH = 64 };

typedef struct {
    HazardCode code; // its model is NULL until the next two are known
    HazardState exit;
    bool doubts_reads;
    bool is_open; // it is being solved, so a call to it is recursive
} Callee;

// A callee under one state of a caller.
typedef struct {
    const Callee *callee;
    HazardState entry;
    HazardFlow hazards;
    bool is_reported;
} CallContext;

struct HazardCalls {
    Callees *graphs;
    HazardOptions options;
    GHashTable *callees;  // by graph
    GHashTable *contexts; // a set
    uint32_t depth;
};

// A callee is solved as its caller is, so this is recursive.
static void solve_from(HazardFlow *hazards, const HazardState *entry);

static StepModes *step_modes_of(const Graph *graph)
{
    static const SkipKind skips[] = {
        [SWITCH_OFF] = SKIP_NO, [SWITCH_ON] = SKIP_YES, [SWITCH_UNKNOWN] = SKIP_UNKNOWN};
    g_autofree Modes *found = modes_find(graph);
    if (found == NULL)
        return NULL;
    StepModes *modes = g_new(StepModes, graph->step_count);
    for (uint32_t step = 0; step < graph->step_count; step++)
        modes[step] = (StepModes){.m0 = found[step].m0,
                                  .is_indexed = found[step].is_indexed,
                                  .skip = skips[found[step].is_skipped]};
    return modes;
}

static void hazard_code_init(HazardCode *code, const Graph *graph, HazardOptions options)
{
    const Code *listed = &graph->code;
    *code = (HazardCode){.graph = graph,
                         .model = hazard_model_new(listed->program, listed->function, listed->insts,
                                                   listed->count, options),
                         .modes = step_modes_of(graph)};
}

static void hazard_code_clear(HazardCode *code)
{
    hazard_model_free(code->model);
    g_free(code->modes);
}

static void forget_states(HazardFlow *hazards)
{
    for (uint32_t i = 0; i < hazards->code.graph->block_count; i++)
        hazard_state_clear(&hazards->states[i]);
    hazard_state_clear(&hazards->exit);
    hazard_state_clear(&hazards->cursor);
    g_free(hazards->states);
    g_free(hazards->meets_hazard);
}

static void callee_free(gpointer pointer)
{
    Callee *callee = pointer;
    hazard_state_clear(&callee->exit);
    hazard_code_clear(&callee->code);
    g_free(callee);
}

static guint context_hash(gconstpointer pointer)
{
    const CallContext *context = pointer;
    return hazard_state_hash(&context->entry) ^ g_direct_hash(context->callee);
}

static gboolean context_equal(gconstpointer first, gconstpointer second)
{
    const CallContext *a = first, *b = second;
    return a->callee == b->callee && hazard_state_equal(&a->entry, &b->entry);
}

static void context_free(gpointer pointer)
{
    CallContext *context = pointer;
    hazard_state_clear(&context->entry);
    forget_states(&context->hazards);
    g_free(context);
}

HazardCalls *hazard_calls_new(Callees *callees, HazardOptions options)
{
    HazardCalls *calls = g_new(HazardCalls, 1);
    *calls = (HazardCalls){
        .graphs = callees,
        .options = options,
        .callees = g_hash_table_new_full(NULL, NULL, NULL, callee_free),
        .contexts = g_hash_table_new_full(context_hash, context_equal, context_free, NULL)};
    calls->options.shares_states = true;
    return calls;
}

void hazard_calls_free(HazardCalls *calls)
{
    g_hash_table_unref(calls->contexts);
    g_hash_table_unref(calls->callees);
    g_free(calls);
}

// NULL if the block calls no function that is in view.
static Callee *callee_of(HazardCalls *calls, const Block *block)
{
    const Graph *graph = callees_graph(calls->graphs, block);
    if (graph == NULL)
        return NULL;
    Callee *callee = g_hash_table_lookup(calls->callees, graph);
    if (callee == NULL) {
        callee = g_new0(Callee, 1);
        callee->code.graph = graph;
        g_hash_table_insert(calls->callees, (gpointer)graph, callee);
    }
    return callee;
}

static void summarise(HazardCalls *calls, Callee *callee)
{
    hazard_code_init(&callee->code, callee->code.graph, calls->options);
    HazardFlow hazards = {.code = callee->code, .calls = calls};
    HazardState entry = {0};
    solve_from(&hazards, &entry);
    hazard_state_copy(&callee->exit, &hazards.exit);
    forget_states(&hazards);
    hazard_state_skip_unseen_code(callee->code.model, &entry);
    if (hazard_state_is_empty(&entry))
        return;
    solve_from(&hazards, &entry);
    callee->doubts_reads = hazards.doubts_reads;
    forget_states(&hazards);
}

static CallContext *context_of(HazardCalls *calls, const Callee *callee, const HazardState *entry)
{
    CallContext *context =
        g_hash_table_lookup(calls->contexts, &(CallContext){.callee = callee, .entry = *entry});
    if (context != NULL)
        return context;
    context = g_new(CallContext, 1);
    *context =
        (CallContext){.callee = callee,
                      .hazards = {.code = callee->code, .calls = calls, .follows_caller = true}};
    hazard_state_copy(&context->entry, entry);
    solve_from(&context->hazards, entry);
    g_hash_table_add(calls->contexts, context);
    return context;
}

// Leaves what remains of the caller's state.
static void pass_through(HazardCalls *calls, const Callee *callee, HazardState *state,
                         GPtrArray *findings)
{
    HazardState marks = {0};
    if (!callee->doubts_reads)
        hazard_state_move_marks(&marks, state);
    if (!hazard_state_is_empty(state)) {
        CallContext *context = context_of(calls, callee, state);
        if (findings != NULL && !context->is_reported) {
            context->is_reported = true;
            hazard_flow_report(&context->hazards, findings);
        }
        hazard_state_copy(state, &context->hazards.exit);
    }
    hazard_state_join(state, &marks);
}

typedef enum { CALL_UNSEEN, CALL_FOLLOWED, CALL_DOUBTS_READS } CallOutcome;

// Turns the state before the block's call into that after it, unless the callee is unseen.
// findings, if not NULL, gets the hazards that the state causes there.
static CallOutcome follow_call(const HazardFlow *caller, const Block *block, HazardState *state,
                               GPtrArray *findings)
{
    HazardCalls *calls = caller->calls;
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

static bool returns(const Block *block)
{
    return block->exit == EXIT_RETURN || block->exit == EXIT_TAIL_CALL;
}

static void add_findings(const HazardFlow *hazards, const Hazard *found, uint32_t count,
                         GPtrArray *findings)
{
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(findings, hazard_finding(hazards->code.graph->code.program, &found[i]));
}

static void hand_over(const HazardFlow *hazards, const Block *block, const HazardState *state,
                      GPtrArray *findings)
{
    Hazard found[MAX_HAZARDS_A_STEP];
    const Inst *last = block_last_inst(hazards->code.graph, block);
    add_findings(hazards, found, hazards_handed_over(hazards->code.model, state, last, found),
                 findings);
}

// findings is NULL until the states are settled. Returns whether the callee doubts reads.
static bool pass_call(const HazardFlow *hazards, const Block *block, HazardState *state,
                      GPtrArray *findings)
{
    CallOutcome outcome = follow_call(hazards, block, state, findings);
    if (outcome != CALL_UNSEEN)
        return outcome == CALL_DOUBTS_READS;
    if (findings != NULL)
        hand_over(hazards, block, state, findings);
    if (hazards->follows_caller)
        hazard_state_drop_threats(state);
    else
        hazard_state_skip_unseen_code(hazards->code.model, state);
    return false;
}

static void visit(HazardFlow *hazards, uint32_t index, HazardState *state, Worklist *unvisited)
{
    const Graph *graph = hazards->code.graph;
    const Block *block = &graph->blocks[index];
    Hazard found[MAX_HAZARDS_A_STEP];
    hazard_state_copy(state, &hazards->states[index]);
    for (uint32_t step = block->first_step; step < block_end(block); step++) {
        if (hazards->follows_caller && hazard_state_is_empty(state))
            return;
        for (uint32_t i = hazard_flow_step(hazards, state, step, found); i-- > 0;) {
            hazards->meets_hazard[index] = true;
            hazards->doubts_reads |= found[i].uncertainty == UNCERTAIN_UNSEEN_READ;
        }
    }
    if (block_calls(block)) {
        hazards->doubts_reads |= hazard_state_doubts_reads(state);
        hazards->doubts_reads |= pass_call(hazards, block, state, NULL);
    }
    if (returns(block)) {
        hazards->doubts_reads |= hazard_state_doubts_reads(state);
        hazard_state_join(&hazards->exit, state);
    }
    for (uint32_t i = 0; i < block->edge_count; i++) {
        uint32_t to = block_edges(graph, block)[i].to;
        if (hazard_state_join(&hazards->states[to], state))
            worklist_add(unvisited, to);
    }
}

static void solve_from(HazardFlow *hazards, const HazardState *entry)
{
    uint32_t count = hazards->code.graph->block_count;
    hazards->states = g_new0(HazardState, count);
    hazards->meets_hazard = g_new0(bool, count);
    hazards->doubts_reads = false;
    hazards->cursor_step = NO_INDEX;
    hazard_state_copy(&hazards->states[0], entry);
    g_auto(Worklist) unvisited = worklist_new(count);
    for (uint32_t i = 0; i < (hazards->follows_caller ? 1 : count); i++)
        worklist_add(&unvisited, i);
    g_auto(HazardState) state = {0};
    for (uint32_t index; worklist_take(&unvisited, &index);)
        visit(hazards, index, &state, &unvisited);
}

static bool depends_on_callers(const HazardFlow *hazards)
{
    Hazard found[MAX_HAZARDS_A_STEP];
    return hazards->doubts_reads ||
           hazards_handed_over(hazards->code.model, &hazards->exit, NULL, found) > 0;
}

// Whether every caller is in view takes long to find out, and seldom matters.
void hazard_flow_solve(HazardFlow *hazards, const Graph *graph, HazardCalls *calls,
                       bool is_callable)
{
    HazardOptions options = calls->options;
    options.hands_over = is_callable;
    options.shares_states = false;
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        options.hands_over |= block_calls(block);
        options.shares_states |= callees_graph(calls->graphs, block) != NULL;
    }
    options.shares_states |= options.hands_over && options.pedantic;
    *hazards = (HazardFlow){.calls = calls, .hides_callers = is_callable};
    hazard_code_init(&hazards->code, graph, options);
    HazardState entry = {0};
    if (is_callable)
        hazard_state_skip_unseen_code(hazards->code.model, &entry);
    solve_from(hazards, &entry);
    if (!is_callable || !depends_on_callers(hazards) ||
        !callees_see_all_callers(calls->graphs, graph->code.function))
        return;
    hazards->hides_callers = false;
    forget_states(hazards);
    solve_from(hazards, &(HazardState){0});
}

void hazard_flow_clear(HazardFlow *hazards)
{
    if (hazards->code.graph == NULL)
        return;
    // The contexts hold threats that point into this function's code.
    g_hash_table_remove_all(hazards->calls->contexts);
    forget_states(hazards);
    hazard_code_clear(&hazards->code);
}

void hazard_flow_report(const HazardFlow *hazards, GPtrArray *findings)
{
    const Graph *graph = hazards->code.graph;
    g_auto(HazardState) state = {0};
    for (uint32_t index = 0; index < graph->block_count; index++) {
        const Block *block = &graph->blocks[index];
        bool hands_back = returns(block) && hazards->hides_callers && hazards->exit.count > 0;
        if (!hazards->meets_hazard[index] && !block_calls(block) && !hands_back)
            continue;
        hazard_state_copy(&state, &hazards->states[index]);
        for (uint32_t step = block->first_step; step < block_end(block); step++) {
            Hazard found[MAX_HAZARDS_A_STEP];
            add_findings(hazards, found, hazard_flow_step(hazards, &state, step, found), findings);
        }
        if (block_calls(block))
            pass_call(hazards, block, &state, findings);
        if (hands_back)
            hand_over(hazards, block, &state, findings);
    }
}
