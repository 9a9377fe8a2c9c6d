// Drives the machine for wait states and errata along every path, and through calls.
#pragma once

#include "sim/check/callees.h"
#include "sim/rules/hazards.h"

// What each callee does to a state. Serves one thread, and must not outlive the callees.
typedef struct SpacingCalls SpacingCalls;

SpacingCalls *spacing_calls_new(Callees *callees, HazardOptions options);
void spacing_calls_free(SpacingCalls *calls);

// The rules of one function, and how each of its steps is executed.
typedef struct {
    const Graph *graph;
    HazardModel *model;
    StepModes *modes; // by step; NULL if every instruction runs as it is written
} SpacedCode;

// The states in one function, from one state at its entry.
typedef struct {
    SpacedCode code;
    SpacingCalls *calls;
    bool follows_caller; // as in StepModes
    bool hides_callers;  // it returns to code that is not in view
    HazardState *states; // at the start of each block
    bool *meets_hazard;  // by block
    bool doubts_reads;   // a hazard depends on what a VALU of unseen code has read
    HazardState exit;    // at its returns
    HazardState cursor;  // before cursor_step, so that questions in order take linear time
    uint32_t cursor_step;
} Spacing;

// For the function that is being checked. There is one such at a time for each SpacingCalls.
void spacing_solve(Spacing *spacing, const Graph *graph, SpacingCalls *calls, bool is_callable);
void spacing_clear(Spacing *spacing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spacing, spacing_clear)

// With those that the function's threats cause in its callees.
void spacing_report(const Spacing *spacing, GPtrArray *findings);

static inline uint32_t spacing_step(const Spacing *spacing, HazardState *state, uint32_t step,
                                    Hazard found[MAX_HAZARDS_A_STEP])
{
    const SpacedCode *code = &spacing->code;
    StepModes modes = code->modes != NULL ? code->modes[step] : (StepModes){0};
    modes.follows_caller = spacing->follows_caller;
    return hazard_step(code->model, state, graph_inst_index(code->graph, step), &modes, found);
}

// What a wait does besides waiting.
typedef enum {
    SIDE_EFFECT_NONE,
    SIDE_EFFECT_SEPARATES, // any instruction in its place would do
    SIDE_EFFECT_CURES      // an erratum may need its very counts
} SideEffect;

SideEffect spacing_side_effect(Spacing *spacing, uint32_t step);
