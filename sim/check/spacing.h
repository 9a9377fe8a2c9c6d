// Drives the machine for wait states and errata along every path.
#pragma once

#include "sim/check/graph/graph.h"
#include "sim/rules/hazards.h"

typedef struct {
    const Graph *graph;
    HazardModel *model;
    HazardState *states; // at the start of each block
    bool *meets_hazard;  // by block
    HazardState cursor;  // before cursor_step, so that questions in order take linear time
    uint32_t cursor_step;
} Spacing;

void spacing_solve(Spacing *spacing, const Graph *graph, bool is_callable, bool pedantic);
void spacing_clear(Spacing *spacing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spacing, spacing_clear)

void spacing_report(const Spacing *spacing, GPtrArray *findings);

// What a wait does besides waiting.
typedef enum {
    SIDE_EFFECT_NONE,
    SIDE_EFFECT_SEPARATES, // any instruction in its place would do
    SIDE_EFFECT_CURES      // an erratum may need its very counts
} SideEffect;

SideEffect spacing_side_effect(Spacing *spacing, uint32_t step);
