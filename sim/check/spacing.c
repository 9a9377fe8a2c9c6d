#include "sim/check/graph/worklist.h"
#include "sim/check/spacing_calls.h"
#include "sim/check/values/modes.h"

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

void spaced_code_init(SpacedCode *code, const Graph *graph, HazardOptions options)
{
    const Code *listed = &graph->code;
    *code = (SpacedCode){.graph = graph,
                         .model = hazard_model_new(listed->program, listed->function, listed->insts,
                                                   listed->count, options),
                         .modes = step_modes_of(graph)};
}

void spaced_code_clear(SpacedCode *code)
{
    hazard_model_free(code->model);
    g_free(code->modes);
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
    CallOutcome outcome = spacing_calls_follow(spacing, block, state, findings);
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

void spacing_solve_from(Spacing *spacing, const HazardState *entry)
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

void spacing_forget_states(Spacing *spacing)
{
    for (uint32_t i = 0; i < spacing->code.graph->block_count; i++)
        hazard_state_clear(&spacing->states[i]);
    hazard_state_clear(&spacing->exit);
    hazard_state_clear(&spacing->cursor);
    g_free(spacing->states);
    g_free(spacing->meets_hazard);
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
    HazardOptions options = spacing_calls_options(calls);
    options.hands_over = is_callable;
    options.shares_states = false;
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        options.hands_over |= block_calls(block);
        options.shares_states |= block_calls(block) && spacing_calls_graph(calls, block) != NULL;
    }
    options.shares_states |= options.hands_over && options.pedantic;
    *spacing = (Spacing){.calls = calls, .hides_callers = is_callable};
    spaced_code_init(&spacing->code, graph, options);
    HazardState entry = {0};
    if (is_callable)
        hazard_state_skip_unseen_code(spacing->code.model, &entry);
    spacing_solve_from(spacing, &entry);
    if (!is_callable || !depends_on_callers(spacing) ||
        !spacing_calls_sees_callers(calls, graph->code.function))
        return;
    spacing->hides_callers = false;
    spacing_forget_states(spacing);
    spacing_solve_from(spacing, &(HazardState){0});
}

void spacing_clear(Spacing *spacing)
{
    if (spacing->code.graph == NULL)
        return;
    spacing_calls_forget_caller(spacing->calls);
    spacing_forget_states(spacing);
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
