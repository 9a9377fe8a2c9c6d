// Streams, and the order in which their commands run.
//
// A command runs during the call that submits it, unless it comes after a host function or a wait
// for a value that has not ended. It then waits in a queue, for whichever thread ends that.
#pragma once

#include "sim/hip/command.h"

typedef struct Capture Capture;

struct HipStream {
    uint32_t slot, number;
    uint32_t flags;
    int priority;
    StreamClock *clock;  // of its last command, and of the events that the next waits for
    gint64 launched_at;  // when its last kernel ended, until a query has seen that as running
    Capture *capture;    // NULL unless it is capturing
    GPtrArray *frontier; // then, the nodes that its next command depends on
};

enum { STREAM_NON_BLOCKING = 1 };

HipStream *stream_new(uint32_t flags, int priority);
void stream_free(HipStream *stream); // its commands still run

// NULL for a handle that is no stream. A null one is the null stream, or the thread's own.
HipStream *stream_of(HipStream *handle);
HipStream *null_stream(void);
const GPtrArray *all_streams(void); // by slot, with NULL in the free ones

// Takes the command over. With `waits`, it returns when the host has waited for it.
HipError queue_submit(HipStream *stream, Command *command, bool waits);

// Each returns the error of a launch that stopped, once.
HipError queue_wait(const StreamClock *clock);
HipError queue_wait_for_all(void);

// hipErrorNotReady, or as queue_wait. `launched_at` is as in HipStream.
HipError queue_query(const StreamClock *clock, gint64 *launched_at);
