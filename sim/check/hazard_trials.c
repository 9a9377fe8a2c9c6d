// What would follow if a wait were gone.
#include "sim/check/hazard_flow.h"

// How far the absence of a wait is followed. No rule counts more than 20 wait states.
enum { MAX_STEPS_WITHOUT_WAIT = 256 };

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

static SideEffect compare_step(const HazardFlow *hazards, Trial *trial)
{
    Hazard found[MAX_HAZARDS_A_STEP];
    uint32_t known = hazard_flow_step(hazards, &trial->with, trial->step, found);
    uint32_t count = hazard_flow_step(hazards, &trial->without, trial->step, found);
    SideEffect effect = SIDE_EFFECT_NONE;
    for (uint32_t i = 0; i < count && count > known; i++) {
        bool needs_space = found[i].states_needed != 0 || found[i].rule == RULE_XNACK_CLAUSE;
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
static SideEffect run_trials(const HazardFlow *hazards, GArray *trials)
{
    const Graph *graph = hazards->code.graph;
    SideEffect effect = SIDE_EFFECT_NONE;
    uint32_t steps = 0;
    for (uint32_t i = 0; i < trials->len; i++) {
        Trial *trial = &g_array_index(trials, Trial, i);
        const Block *block = &graph->blocks[trial->block];
        bool differ = !hazard_state_equal(&trial->with, &trial->without);
        for (; differ && trial->step < block_end(block); trial->step++) {
            if (++steps > MAX_STEPS_WITHOUT_WAIT)
                return SIDE_EFFECT_CURES;
            SideEffect here = compare_step(hazards, trial);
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

SideEffect hazard_flow_side_effect(HazardFlow *hazards, uint32_t step)
{
    uint32_t block = graph_block_of(hazards->code.graph, step);
    uint32_t first_step = hazards->code.graph->blocks[block].first_step;
    Hazard found[MAX_HAZARDS_A_STEP];
    if (hazards->cursor_step > step || hazards->cursor_step <= first_step) {
        hazard_state_copy(&hazards->cursor, &hazards->states[block]);
        hazards->cursor_step = first_step;
    }
    while (hazards->cursor_step < step)
        hazard_flow_step(hazards, &hazards->cursor, hazards->cursor_step++, found);

    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_array_set_clear_func(trials, trial_clear);
    fork_trial(trials, &hazards->cursor, &hazards->cursor, block, step + 1);
    hazard_flow_step(hazards, &g_array_index(trials, Trial, 0).with, step, found);
    return run_trials(hazards, trials);
}
