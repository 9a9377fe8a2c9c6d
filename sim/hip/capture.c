#include "sim/hip/capture.h"

_Thread_local CaptureMode thread_capture_mode;

static void join(HipStream *stream, Capture *capture)
{
    stream->capture = capture;
    stream->frontier = g_ptr_array_new();
}

HipError capture_begin(HipStream *stream, HipGraph *graph, CaptureMode mode)
{
    static uint64_t count;
    if (stream == null_stream())
        return hipErrorStreamCaptureUnsupported;
    if (stream->capture != NULL)
        return hipErrorIllegalState;
    Capture capture = {.id = ++count,
                       .graph = graph != NULL ? graph : graph_new(HANDLE_GRAPH),
                       .owns_graph = graph == NULL,
                       .origin = stream,
                       .mode = mode,
                       .thread = g_thread_self()};
    join(stream, g_memdup2(&capture, sizeof capture));
    return hipSuccess;
}

static void add_ancestors(GHashTable *nodes, const GPtrArray *frontier)
{
    g_autoptr(GPtrArray) left = g_ptr_array_copy((GPtrArray *)frontier, NULL, NULL);
    while (left->len > 0) {
        HipNode *node = g_ptr_array_remove_index(left, left->len - 1);
        if (handle_is(node, HANDLE_NODE) && g_hash_table_add(nodes, node))
            g_ptr_array_extend(left, node->dependencies, NULL, NULL);
    }
}

// Returns whether the origin had come to wait for all that the others did.
static bool release_streams(const Capture *capture)
{
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    add_ancestors(joined, capture->origin->frontier);
    bool is_joined = true;
    for (guint i = 0; i < all_streams()->len; i++) {
        HipStream *stream = all_streams()->pdata[i];
        if (stream == NULL || stream->capture != capture)
            continue;
        for (guint k = 0; k < stream->frontier->len; k++)
            is_joined &= g_hash_table_contains(joined, stream->frontier->pdata[k]);
        g_clear_pointer(&stream->frontier, g_ptr_array_unref);
        stream->capture = NULL;
    }
    return is_joined;
}

HipError capture_end(HipStream *stream, HipGraph **graph)
{
    if (stream->capture == NULL)
        return hipErrorIllegalState;
    if (stream->capture->origin != stream)
        return hipErrorStreamCaptureUnmatched;
    if (stream->capture->mode != CAPTURE_RELAXED && stream->capture->thread != g_thread_self())
        return hipErrorStreamCaptureWrongThread;
    g_autofree Capture *capture = stream->capture;
    bool is_joined = release_streams(capture);
    HipError error = capture->is_invalidated ? hipErrorStreamCaptureInvalidated
                     : is_joined             ? hipSuccess
                                             : hipErrorStreamCaptureUnjoined;
    *graph = error == hipSuccess ? capture->graph : NULL;
    if (error != hipSuccess && capture->owns_graph && handle_is(capture->graph, HANDLE_GRAPH))
        graph_free(capture->graph);
    return error;
}

void capture_abandon(HipStream *stream)
{
    if (stream->capture != NULL && stream->capture->origin == stream) {
        stream->capture->is_invalidated = true;
        stream->capture->mode = CAPTURE_RELAXED;
        capture_end(stream, &(HipGraph *){NULL});
    }
    g_clear_pointer(&stream->frontier, g_ptr_array_unref);
    stream->capture = NULL;
}

Capture *blocking_capture(void)
{
    for (guint i = 0; i < all_streams()->len; i++) {
        const HipStream *stream = all_streams()->pdata[i];
        if (stream != NULL && stream->capture != NULL && !(stream->flags & STREAM_NON_BLOCKING))
            return stream->capture;
    }
    return NULL;
}

HipError find_stream(HipStream *handle, HipStream **stream)
{
    *stream = stream_of(handle);
    if (*stream == NULL)
        return hipErrorContextIsDestroyed;
    if (*stream != null_stream() || blocking_capture() == NULL)
        return hipSuccess;
    blocking_capture()->is_invalidated = true;
    return hipErrorStreamCaptureImplicit;
}

HipError find_idle_stream(HipStream *handle, HipStream **stream)
{
    TRY(find_stream(handle, stream));
    if ((*stream)->capture == NULL)
        return hipSuccess;
    (*stream)->capture->is_invalidated = true;
    return hipErrorStreamCaptureUnsupported;
}

static bool forbids_this_thread(const Capture *capture)
{
    if (capture->mode == CAPTURE_RELAXED || thread_capture_mode == CAPTURE_RELAXED)
        return false;
    return capture->thread == g_thread_self() ||
           (capture->mode == CAPTURE_GLOBAL && thread_capture_mode == CAPTURE_GLOBAL);
}

HipError check_no_capture(void)
{
    HipError error = hipSuccess;
    for (guint i = 0; i < all_streams()->len; i++) {
        const HipStream *stream = all_streams()->pdata[i];
        if (stream != NULL && stream->capture != NULL && forbids_this_thread(stream->capture)) {
            stream->capture->is_invalidated |= runtime.rocm_major >= 6;
            error = hipErrorStreamCaptureUnsupported;
        }
    }
    return error;
}

HipError submit(HipStream *handle, NodeWork *work, bool waits)
{
    g_auto(NodeWork) own = *work;
    *work = (NodeWork){0};
    HipStream *stream;
    TRY(find_stream(handle, &stream));
    if (stream->capture == NULL)
        return queue_submit(stream, &own.command, waits);
    if (stream->capture->is_invalidated || !handle_is(stream->capture->graph, HANDLE_GRAPH))
        return hipErrorStreamCaptureInvalidated;
    HipNode *node = graph_add(stream->capture->graph, &own, (HipNode **)stream->frontier->pdata,
                              stream->frontier->len);
    g_ptr_array_set_size(stream->frontier, 0);
    g_ptr_array_add(stream->frontier, node);
    return hipSuccess;
}

HipError submit_record(HipEvent *event, HipStream *handle)
{
    HipStream *stream;
    TRY(handle_is(event, HANDLE_EVENT) ? find_stream(handle, &stream) : hipErrorInvalidHandle);
    if (stream->capture == NULL)
        return event_record(event, stream);
    event_forget(event);
    event->capture_id = stream->capture->id;
    event->frontier = g_ptr_array_copy(stream->frontier, NULL, NULL);
    return hipSuccess;
}

// NULL once it has ended.
static Capture *capture_of(const HipEvent *event)
{
    for (guint i = 0; event->capture_id != 0 && i < all_streams()->len; i++) {
        const HipStream *stream = all_streams()->pdata[i];
        if (stream != NULL && stream->capture != NULL && stream->capture->id == event->capture_id)
            return stream->capture;
    }
    return NULL;
}

HipError submit_wait(HipStream *handle, const HipEvent *event)
{
    HipStream *stream;
    TRY(handle_is(event, HANDLE_EVENT) ? find_stream(handle, &stream) : hipErrorInvalidHandle);
    Capture *capture = capture_of(event);
    if (capture == NULL) {
        event_order(stream, event);
        return hipSuccess;
    }
    if (stream == null_stream())
        return hipErrorStreamCaptureImplicit;
    if (stream->capture != NULL && stream->capture != capture)
        return hipErrorStreamCaptureMerge;
    if (stream->capture == NULL)
        join(stream, capture);
    for (guint i = 0; i < event->frontier->len; i++)
        if (handle_is(event->frontier->pdata[i], HANDLE_NODE) &&
            !g_ptr_array_find(stream->frontier, event->frontier->pdata[i], NULL))
            g_ptr_array_add(stream->frontier, event->frontier->pdata[i]);
    return hipSuccess;
}
