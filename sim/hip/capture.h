// While a stream is capturing, its work becomes nodes of a graph and does not run.
#pragma once

#include "sim/hip/graph.h"

// Which threads a capture keeps from unsafe calls: all, its own, or none.
typedef enum { CAPTURE_GLOBAL, CAPTURE_THREAD_LOCAL, CAPTURE_RELAXED } CaptureMode;

// Each thread's own, which can exempt it.
extern _Thread_local CaptureMode thread_capture_mode;

struct Capture {
    uint64_t id;
    HipGraph *graph;
    bool owns_graph, is_invalidated;
    HipStream *origin;
    CaptureMode mode;
    GThread *thread; // that began it
};

// `graph` is NULL for a new one.
HipError capture_begin(HipStream *stream, HipGraph *graph, CaptureMode mode);
HipError capture_end(HipStream *stream, HipGraph **graph);

// The stream stops capturing. If it began the capture, that ends with no graph.
void capture_abandon(HipStream *stream);

// One for which the null stream would have to wait, although its work does not run; or NULL.
Capture *blocking_capture(void);

// Each finds the stream of a handle. The second is for a call that no capture allows.
HipError find_stream(HipStream *handle, HipStream **stream);
HipError find_idle_stream(HipStream *handle, HipStream **stream);

// For a call that no stream orders, such as hipMalloc. It fails, and breaks the captures whose mode
// forbids it to this thread.
HipError check_no_capture(void);

typedef enum { SYNCHRONOUS, ASYNCHRONOUS } Mode; // whether a call's name has "Async"

// Takes the work over, and queues or captures it.
HipError submit(HipStream *handle, NodeWork *work, bool waits);

HipError submit_record(HipEvent *event, HipStream *handle);
HipError submit_wait(HipStream *handle, const HipEvent *event);
