// Takes the threats of wait states and errata through the functions that others call.
#pragma once

#include "sim/check/spacing.h"

// Serves one thread, and remembers each callee.
SpacingCalls *spacing_calls_new(const Program *program, HazardOptions options);
void spacing_calls_free(SpacingCalls *calls);

HazardOptions spacing_calls_options(const SpacingCalls *calls);

// Of the function that the block calls. NULL if it calls none, or none that is in view.
const Graph *spacing_calls_graph(SpacingCalls *calls, const Block *block);

typedef enum { CALL_UNSEEN, CALL_FOLLOWED, CALL_DOUBTS_READS } CallOutcome;

// Turns the state before the block's call into that after it, unless the callee is unseen.
// findings, if not NULL, gets the hazards that the state causes there.
CallOutcome spacing_calls_follow(const Spacing *caller, const Block *block, HazardState *state,
                                 GPtrArray *findings);

// Once a function has been checked: its threats are gone with its code.
void spacing_calls_forget_caller(SpacingCalls *calls);

// Whether the file is a whole program whose calls are all direct, one of them to this function.
bool spacing_calls_sees_callers(SpacingCalls *calls, const Function *function);
