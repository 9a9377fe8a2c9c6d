// An event stands for the commands of a stream up to where it was last recorded.
#pragma once

#include "sim/hip/queue.h"

enum { EVENT_NO_TIMING = 2, EVENT_INTERPROCESS = 4 };

typedef struct {
    uint32_t flags;
    StreamClock *clock;
    double *stamp; // counted; NULL until it is recorded
    // If it was last recorded during a capture:
    uint64_t capture_id;
    GPtrArray *frontier;
} HipEvent;

// Neither looks at captures.
HipError event_record(HipEvent *event, HipStream *stream);
void event_order(HipStream *stream, const HipEvent *event);

void event_forget(HipEvent *event); // where it was recorded
