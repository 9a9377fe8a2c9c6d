// Why an event stalled.
#pragma once

#include "viz/analysis/analysis.h"

typedef struct {
    Event culprit;  // the operation or result that held it up, or the last arrival at its barrier
    GArray *waited; // Event: the operations that it waited for, the last to finish first
    Event victim;   // the later event that this one held up for longest
} Cause;

Cause cause_of(const Analysis *analysis, Event event);
void cause_clear(Cause *cause);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cause, cause_clear)

// The cycle in which a memory operation's counters fall.
uint64_t completion_of(const Analysis *analysis, Event event);

// The longest stall of a wave between its previous barrier and this arrival, or NO_EVENT.
Event longest_stall_before(const Analysis *analysis, Event arrival);
