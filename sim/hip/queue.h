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
    GArray *cu_mask;     // uint32_t; NULL for all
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

// Brings its clock up to what a command would now come after: the null stream and the blocking ones
// wait for each other.
void queue_order(HipStream *stream);

// Takes the command over. With `waits`, it returns when the host has waited for it.
HipError queue_submit(HipStream *stream, Command *command, bool waits);

// Each returns the error of a launch that stopped, once.
HipError queue_wait(const StreamClock *clock);
HipError queue_wait_for_all(void);

// hipErrorNotReady, or as queue_wait.
HipError queue_query(const StreamClock *clock);

bool queue_has_waited_for(const StreamClock *clock); // whether the host has
