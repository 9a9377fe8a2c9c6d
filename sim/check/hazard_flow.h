// Drives the machine for wait states and errata along every path, and through calls.
#pragma once

#include "sim/check/callees.h"
#include "sim/rules/hazards.h"

// What each callee does to a state. Serves one thread, and must not outlive the callees.
typedef struct HazardCalls HazardCalls;

HazardCalls *hazard_calls_new(Callees *callees, HazardOptions options);
void hazard_calls_free(HazardCalls *calls);

// The rules of one function, and how each of its steps is executed.
typedef struct {
    const Graph *graph;
    HazardModel *model;
    StepModes *modes; // by step; NULL if every instruction runs as it is written
} HazardCode;

// The states in one function, from one state at its entry.
typedef struct {
    HazardCode code;
    HazardCalls *calls;
    bool follows_caller; // as in StepModes
    bool hides_callers;  // it returns to code that is not in view
    HazardState *states; // at the start of each block
    bool *meets_hazard;  // by block
    bool doubts_reads;   // a hazard depends on what a VALU of unseen code has read
    HazardState exit;    // at its returns
    HazardState cursor;  // before cursor_step, so that questions in order take linear time
    uint32_t cursor_step;
} HazardFlow;

// For the function that is being checked. There is one such at a time for each HazardCalls.
void hazard_flow_solve(HazardFlow *hazards, const Graph *graph, HazardCalls *calls,
                       bool is_callable);
void hazard_flow_clear(HazardFlow *hazards);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HazardFlow, hazard_flow_clear)

// With those that the function's threats cause in its callees.
void hazard_flow_report(const HazardFlow *hazards, GPtrArray *findings);

static inline uint32_t hazard_flow_step(const HazardFlow *hazards, HazardState *state,
                                        uint32_t step, Hazard found[MAX_HAZARDS_A_STEP])
{
    const HazardCode *code = &hazards->code;
    StepModes modes = code->modes != NULL ? code->modes[step] : (StepModes){0};
    modes.follows_caller = hazards->follows_caller;
    return hazard_step(code->model, state, graph_inst_index(code->graph, step), &modes, found);
}

// What a wait does besides waiting.
typedef enum {
    SIDE_EFFECT_NONE,
    SIDE_EFFECT_SEPARATES, // any instruction in its place would do
    SIDE_EFFECT_CURES      // an erratum may need its very counts
} SideEffect;

SideEffect hazard_flow_side_effect(HazardFlow *hazards, uint32_t step);
