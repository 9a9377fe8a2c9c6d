// While a stream is capturing, its work becomes nodes of a graph and does not run.
#pragma once

#include "sim/hip/graph.h"

struct Capture {
    uint64_t id;
    HipGraph *graph;
    bool owns_graph, is_invalidated;
    HipStream *origin;
    GThread *thread; // that must end it; NULL if any may
};

// `graph` is NULL for a new one.
HipError capture_begin(HipStream *stream, HipGraph *graph, bool is_relaxed);
HipError capture_end(HipStream *stream, HipGraph **graph);

// Each finds the stream of a handle. The second is for a call that no capture allows.
HipError find_stream(HipStream *handle, HipStream **stream);
HipError find_idle_stream(HipStream *handle, HipStream **stream);

// Takes the work over, and queues or captures it.
HipError submit(HipStream *handle, NodeWork *work, bool waits);

HipError submit_record(HipEvent *event, HipStream *handle);
HipError submit_wait(HipStream *handle, const HipEvent *event);
