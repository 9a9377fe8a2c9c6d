#include "sim/check/spacing.h"

#include "sim/check/graph/worklist.h"

// How far the absence of a wait is followed. No rule counts more than 20 wait states.
enum { MAX_STEPS_WITHOUT_WAIT = 256 };

static uint32_t take_step(const Spacing *spacing, HazardState *state, uint32_t step, Hazard *found)
{
    return hazard_step(spacing->model, state, graph_inst_index(spacing->graph, step), found);
}

static void visit(Spacing *spacing, uint32_t index, HazardState *state, Worklist *unvisited)
{
    const Block *block = &spacing->graph->blocks[index];
    Hazard found[MAX_HAZARDS_A_STEP];
    uint32_t hazards = 0;
    hazard_state_copy(state, &spacing->states[index]);
    for (uint32_t step = block->first_step; step < block_end(block); step++)
        hazards += take_step(spacing, state, step, found);
    spacing->meets_hazard[index] = hazards != 0;
    if (block->exit == EXIT_CALL)
        hazard_state_skip_unseen_code(state);
    for (uint32_t i = 0; i < block->edge_count; i++) {
        uint32_t to = block_edges(spacing->graph, block)[i].to;
        if (hazard_state_join(&spacing->states[to], state))
            worklist_add(unvisited, to);
    }
}

void spacing_solve(Spacing *spacing, const Graph *graph, bool is_callable, bool pedantic)
{
    const Code *code = &graph->code;
    *spacing = (Spacing){
        .graph = graph,
        .model =
            hazard_model_new(code->program, code->function, code->insts, code->count, pedantic),
        .states = g_new0(HazardState, graph->block_count),
        .meets_hazard = g_new0(bool, graph->block_count),
        .cursor_step = NO_INDEX,
    };
    if (is_callable)
        hazard_state_skip_unseen_code(&spacing->states[0]);
    g_auto(Worklist) unvisited = worklist_new(graph->block_count);
    for (uint32_t i = 0; i < graph->block_count; i++)
        worklist_add(&unvisited, i);
    g_auto(HazardState) state = {0};
    for (uint32_t index; worklist_take(&unvisited, &index);)
        visit(spacing, index, &state, &unvisited);
}

void spacing_clear(Spacing *spacing)
{
    if (spacing->graph == NULL)
        return;
    for (uint32_t i = 0; i < spacing->graph->block_count; i++)
        hazard_state_clear(&spacing->states[i]);
    hazard_state_clear(&spacing->cursor);
    hazard_model_free(spacing->model);
    g_free(spacing->states);
    g_free(spacing->meets_hazard);
}

void spacing_report(const Spacing *spacing, GPtrArray *findings)
{
    g_auto(HazardState) state = {0};
    for (uint32_t index = 0; index < spacing->graph->block_count; index++) {
        if (!spacing->meets_hazard[index])
            continue;
        const Block *block = &spacing->graph->blocks[index];
        hazard_state_copy(&state, &spacing->states[index]);
        for (uint32_t step = block->first_step; step < block_end(block); step++) {
            Hazard found[MAX_HAZARDS_A_STEP];
            uint32_t count = take_step(spacing, &state, step, found);
            for (uint32_t i = 0; i < count; i++)
                g_ptr_array_add(findings, hazard_finding(spacing->model, &found[i]));
        }
    }
}

// Two runs of the machine side by side: over the code as it is, and as if a wait were gone.
typedef struct {
    HazardState with, without;
    uint32_t block, step;
} Trial;

static void trial_clear(gpointer data)
{
    Trial *trial = data;
    hazard_state_clear(&trial->with);
    hazard_state_clear(&trial->without);
}

static SideEffect compare_step(const Spacing *spacing, Trial *trial)
{
    Hazard found[MAX_HAZARDS_A_STEP];
    uint32_t known = take_step(spacing, &trial->with, trial->step, found);
    uint32_t count = take_step(spacing, &trial->without, trial->step, found);
    SideEffect effect = SIDE_EFFECT_NONE;
    for (uint32_t i = 0; i < count && count > known; i++) {
        bool needs_space = found[i].rule == RULE_WAIT_STATES || found[i].rule == RULE_XNACK_CLAUSE;
        effect = MAX(effect, needs_space ? SIDE_EFFECT_SEPARATES : SIDE_EFFECT_CURES);
    }
    return effect;
}

static void fork_trial(GArray *trials, const HazardState *with, const HazardState *without,
                       uint32_t block, uint32_t step)
{
    Trial trial = {.block = block, .step = step};
    hazard_state_copy(&trial.with, with);
    hazard_state_copy(&trial.without, without);
    g_array_append_val(trials, trial);
}

// Follows each trial until its two runs agree again.
static SideEffect run_trials(const Spacing *spacing, GArray *trials)
{
    const Graph *graph = spacing->graph;
    SideEffect effect = SIDE_EFFECT_NONE;
    uint32_t steps = 0;
    for (uint32_t i = 0; i < trials->len; i++) {
        Trial *trial = &g_array_index(trials, Trial, i);
        const Block *block = &graph->blocks[trial->block];
        bool differ = !hazard_state_equal(&trial->with, &trial->without);
        for (; differ && trial->step < block_end(block); trial->step++) {
            if (++steps > MAX_STEPS_WITHOUT_WAIT)
                return SIDE_EFFECT_CURES;
            SideEffect here = compare_step(spacing, trial);
            effect = MAX(effect, here);
            differ = !hazard_state_equal(&trial->with, &trial->without);
        }
        if (differ && block->exit != EXIT_NONE && block->exit != EXIT_PROGRAM_END)
            effect = MAX(effect, SIDE_EFFECT_SEPARATES);
        const Trial ended = *trial;
        for (uint32_t k = 0; differ && k < block->edge_count; k++) {
            uint32_t to = block_edges(graph, block)[k].to;
            fork_trial(trials, &ended.with, &ended.without, to, graph->blocks[to].first_step);
        }
    }
    return effect;
}

SideEffect spacing_side_effect(Spacing *spacing, uint32_t step)
{
    uint32_t block = graph_block_of(spacing->graph, step);
    uint32_t first_step = spacing->graph->blocks[block].first_step;
    Hazard found[MAX_HAZARDS_A_STEP];
    if (spacing->cursor_step > step || spacing->cursor_step <= first_step) {
        hazard_state_copy(&spacing->cursor, &spacing->states[block]);
        spacing->cursor_step = first_step;
    }
    while (spacing->cursor_step < step)
        take_step(spacing, &spacing->cursor, spacing->cursor_step++, found);

    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_array_set_clear_func(trials, trial_clear);
    fork_trial(trials, &spacing->cursor, &spacing->cursor, block, step + 1);
    take_step(spacing, &g_array_index(trials, Trial, 0).with, step, found);
    return run_trials(spacing, trials);
}
