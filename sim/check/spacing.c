// The state after a call has two parts. What the callee leaves by itself is the same for every
// caller, and is worked out once. What is left of the caller's threats is followed for each state
// at the call, but only while there are any, which is seldom for more than a few instructions.
//
// gfx12's marks on the pairs that a VALU has read last for ever. They enter a callee only if it
// doubts reads, which one that LLVM compiled does not.
#include "sim/check/spacing.h"

#include "sim/check/graph/worklist.h"
#include "sim/check/values/modes.h"

enum { MAX_CALL_DEPTH = 64 };

typedef struct {
    SpacedCode code; // its model is NULL until the next two are known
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
    Callees *graphs;
    HazardOptions options;
    GHashTable *callees; // by graph
    GHashTable *visits;  // a set
    uint32_t depth;
};

// A callee is solved as its caller is, so this is recursive.
static void solve_from(Spacing *spacing, const HazardState *entry);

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

static void spaced_code_init(SpacedCode *code, const Graph *graph, HazardOptions options)
{
    const Code *listed = &graph->code;
    *code = (SpacedCode){.graph = graph,
                         .model = hazard_model_new(listed->program, listed->function, listed->insts,
                                                   listed->count, options),
                         .modes = step_modes_of(graph)};
}

static void spaced_code_clear(SpacedCode *code)
{
    hazard_model_free(code->model);
    g_free(code->modes);
}

static void forget_states(Spacing *spacing)
{
    for (uint32_t i = 0; i < spacing->code.graph->block_count; i++)
        hazard_state_clear(&spacing->states[i]);
    hazard_state_clear(&spacing->exit);
    hazard_state_clear(&spacing->cursor);
    g_free(spacing->states);
    g_free(spacing->meets_hazard);
}

static void callee_free(gpointer pointer)
{
    Callee *callee = pointer;
    hazard_state_clear(&callee->exit);
    spaced_code_clear(&callee->code);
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
    forget_states(&visit->spacing);
    g_free(visit);
}

SpacingCalls *spacing_calls_new(Callees *callees, HazardOptions options)
{
    SpacingCalls *calls = g_new(SpacingCalls, 1);
    *calls =
        (SpacingCalls){.graphs = callees,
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
    g_free(calls);
}

// NULL if the block calls no function that is in view.
static Callee *callee_of(SpacingCalls *calls, const Block *block)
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

static void summarise(SpacingCalls *calls, Callee *callee)
{
    spaced_code_init(&callee->code, callee->code.graph, calls->options);
    Spacing spacing = {.code = callee->code, .calls = calls};
    HazardState entry = {0};
    solve_from(&spacing, &entry);
    hazard_state_copy(&callee->exit, &spacing.exit);
    forget_states(&spacing);
    hazard_state_skip_unseen_code(callee->code.model, &entry);
    if (hazard_state_is_empty(&entry))
        return;
    solve_from(&spacing, &entry);
    callee->doubts_reads = spacing.doubts_reads;
    forget_states(&spacing);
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
    solve_from(&visit->spacing, entry);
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

typedef enum { CALL_UNSEEN, CALL_FOLLOWED, CALL_DOUBTS_READS } CallOutcome;

// Turns the state before the block's call into that after it, unless the callee is unseen.
// findings, if not NULL, gets the hazards that the state causes there.
static CallOutcome follow_call(const Spacing *caller, const Block *block, HazardState *state,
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

static bool returns(const Block *block)
{
    return block->exit == EXIT_RETURN || block->exit == EXIT_TAIL_CALL;
}

static void add_findings(const Spacing *spacing, const Hazard *found, uint32_t count,
                         GPtrArray *findings)
{
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(findings, hazard_finding(spacing->code.graph->code.program, &found[i]));
}

static void hand_over(const Spacing *spacing, const Block *block, const HazardState *state,
                      GPtrArray *findings)
{
    Hazard found[MAX_HAZARDS_A_STEP];
    const Inst *last = block_last_inst(spacing->code.graph, block);
    add_findings(spacing, found, hazards_handed_over(spacing->code.model, state, last, found),
                 findings);
}

// findings is NULL until the states are settled. Returns whether the callee doubts reads.
static bool pass_call(const Spacing *spacing, const Block *block, HazardState *state,
                      GPtrArray *findings)
{
    CallOutcome outcome = follow_call(spacing, block, state, findings);
    if (outcome != CALL_UNSEEN)
        return outcome == CALL_DOUBTS_READS;
    if (findings != NULL)
        hand_over(spacing, block, state, findings);
    if (spacing->follows_caller)
        hazard_state_drop_threats(state);
    else
        hazard_state_skip_unseen_code(spacing->code.model, state);
    return false;
}

static void visit(Spacing *spacing, uint32_t index, HazardState *state, Worklist *unvisited)
{
    const Graph *graph = spacing->code.graph;
    const Block *block = &graph->blocks[index];
    Hazard found[MAX_HAZARDS_A_STEP];
    hazard_state_copy(state, &spacing->states[index]);
    for (uint32_t step = block->first_step; step < block_end(block); step++) {
        if (spacing->follows_caller && hazard_state_is_empty(state))
            return;
        for (uint32_t i = spacing_step(spacing, state, step, found); i-- > 0;) {
            spacing->meets_hazard[index] = true;
            spacing->doubts_reads |= found[i].doubt == DOUBT_UNSEEN_READ;
        }
    }
    if (block_calls(block)) {
        spacing->doubts_reads |= hazard_state_doubts_reads(state);
        spacing->doubts_reads |= pass_call(spacing, block, state, NULL);
    }
    if (returns(block)) {
        spacing->doubts_reads |= hazard_state_doubts_reads(state);
        hazard_state_join(&spacing->exit, state);
    }
    for (uint32_t i = 0; i < block->edge_count; i++) {
        uint32_t to = block_edges(graph, block)[i].to;
        if (hazard_state_join(&spacing->states[to], state))
            worklist_add(unvisited, to);
    }
}

static void solve_from(Spacing *spacing, const HazardState *entry)
{
    uint32_t count = spacing->code.graph->block_count;
    spacing->states = g_new0(HazardState, count);
    spacing->meets_hazard = g_new0(bool, count);
    spacing->doubts_reads = false;
    spacing->cursor_step = NO_INDEX;
    hazard_state_copy(&spacing->states[0], entry);
    g_auto(Worklist) unvisited = worklist_new(count);
    for (uint32_t i = 0; i < (spacing->follows_caller ? 1 : count); i++)
        worklist_add(&unvisited, i);
    g_auto(HazardState) state = {0};
    for (uint32_t index; worklist_take(&unvisited, &index);)
        visit(spacing, index, &state, &unvisited);
}

static bool depends_on_callers(const Spacing *spacing)
{
    Hazard found[MAX_HAZARDS_A_STEP];
    return spacing->doubts_reads ||
           hazards_handed_over(spacing->code.model, &spacing->exit, NULL, found) > 0;
}

// Whether every caller is in view takes long to find out, and seldom matters.
void spacing_solve(Spacing *spacing, const Graph *graph, SpacingCalls *calls, bool is_callable)
{
    HazardOptions options = calls->options;
    options.hands_over = is_callable;
    options.shares_states = false;
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        options.hands_over |= block_calls(block);
        options.shares_states |= callees_graph(calls->graphs, block) != NULL;
    }
    options.shares_states |= options.hands_over && options.pedantic;
    *spacing = (Spacing){.calls = calls, .hides_callers = is_callable};
    spaced_code_init(&spacing->code, graph, options);
    HazardState entry = {0};
    if (is_callable)
        hazard_state_skip_unseen_code(spacing->code.model, &entry);
    solve_from(spacing, &entry);
    if (!is_callable || !depends_on_callers(spacing) ||
        !callees_see_all_callers(calls->graphs, graph->code.function))
        return;
    spacing->hides_callers = false;
    forget_states(spacing);
    solve_from(spacing, &(HazardState){0});
}

void spacing_clear(Spacing *spacing)
{
    if (spacing->code.graph == NULL)
        return;
    // The visits hold threats that point into this function's code.
    g_hash_table_remove_all(spacing->calls->visits);
    forget_states(spacing);
    spaced_code_clear(&spacing->code);
}

void spacing_report(const Spacing *spacing, GPtrArray *findings)
{
    const Graph *graph = spacing->code.graph;
    g_auto(HazardState) state = {0};
    for (uint32_t index = 0; index < graph->block_count; index++) {
        const Block *block = &graph->blocks[index];
        bool hands_back = returns(block) && spacing->hides_callers && spacing->exit.count > 0;
        if (!spacing->meets_hazard[index] && !block_calls(block) && !hands_back)
            continue;
        hazard_state_copy(&state, &spacing->states[index]);
        for (uint32_t step = block->first_step; step < block_end(block); step++) {
            Hazard found[MAX_HAZARDS_A_STEP];
            add_findings(spacing, found, spacing_step(spacing, &state, step, found), findings);
        }
        if (block_calls(block))
            pass_call(spacing, block, &state, findings);
        if (hands_back)
            hand_over(spacing, block, &state, findings);
    }
}
