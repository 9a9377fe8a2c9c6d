// Graphs as a whole: their edges, their capture, and their executables.
#include "sim/hip/capture.h"
#include "sim/hip/user_object.h"

enum { INSTANTIATE_FLAGS = 0xf };
enum { STATUS_NONE, STATUS_ACTIVE, STATUS_INVALIDATED };
enum { UPDATE_DONE, UPDATE_OTHER_TOPOLOGY = 2, UPDATE_OTHER_TYPE };

#define IF_GRAPH(action) (handle_is(graph, HANDLE_GRAPH) ? (action) : hipErrorInvalidValue)
#define IF_NODE(action) (handle_is(node, HANDLE_NODE) ? (action) : hipErrorInvalidValue)
#define IF_EXECUTABLE(action) \
    (handle_is(executable, HANDLE_EXECUTABLE) ? (action) : hipErrorInvalidValue)

static HipError destroy_graph(HipGraph *graph)
{
    if (graph->is_child) // its node owns it
        return hipErrorInvalidValue;
    graph_free(graph);
    return hipSuccess;
}

static HipError destroy_node(HipNode *node)
{
    if (node->work.memory != NULL)
        return hipErrorNotSupported;
    // A capture may have been about to go on from it.
    for (guint i = 0; i < all_streams()->len; i++) {
        const HipStream *stream = all_streams()->pdata[i];
        if (stream != NULL && stream->frontier != NULL)
            g_ptr_array_remove(stream->frontier, node);
    }
    graph_remove(node);
    return hipSuccess;
}

static HipError give_copy(HipNode **copy, const HipGraph *graph, const HipNode *original)
{
    HipNode *found = graph_find_copy(graph, original);
    return found != NULL ? GIVE(copy, found) : hipErrorInvalidValue;
}

HIP(hipGraphCreate, (HipGraph * *graph, uint32_t flags),
    flags == 0 ? GIVE(graph, graph_new(HANDLE_GRAPH)) : hipErrorInvalidValue)
HIP(hipGraphDestroy, (HipGraph * graph),
    graph == NULL                    ? hipErrorInvalidValue
    : handle_is(graph, HANDLE_GRAPH) ? destroy_graph(graph)
                                     : hipErrorIllegalState)
HIP(hipGraphClone, (HipGraph * *clone, HipGraph *graph),
    IF_GRAPH(GIVE(clone, graph_clone(graph, HANDLE_GRAPH))))
HIP(hipGraphNodeFindInClone, (HipNode * *copy, HipNode *node, HipGraph *graph),
    IF_GRAPH(IF_NODE(give_copy(copy, graph, node))))
HIP(hipGraphDestroyNode, (HipNode * node), IF_NODE(destroy_node(node)))

// With no list it only counts. A longer list is filled up with nulls.
static HipError give_nodes(HipNode **list, size_t *count, const GPtrArray *nodes)
{
    if (count == NULL)
        return hipErrorInvalidValue;
    for (size_t i = 0; list != NULL && i < *count; i++)
        list[i] = i < nodes->len ? nodes->pdata[i] : NULL;
    return GIVE(count, list != NULL ? MIN(*count, nodes->len) : nodes->len);
}

// For NULL, the roots.
static HipError give_dependents(HipNode **list, size_t *count, const HipGraph *graph,
                                const HipNode *node)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < graph->nodes->len; i++) {
        HipNode *other = graph->nodes->pdata[i];
        if (node != NULL ? g_ptr_array_find(other->dependencies, node, NULL)
                         : other->dependencies->len == 0)
            g_ptr_array_add(found, other);
    }
    return give_nodes(list, count, found);
}

static HipError give_edges(const HipGraph *graph, HipNode **from, HipNode **to, size_t *count)
{
    if (count == NULL || (from == NULL) != (to == NULL))
        return hipErrorInvalidValue;
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    g_autoptr(GPtrArray) ends = g_ptr_array_new();
    for (guint i = 0; i < graph->nodes->len; i++) {
        HipNode *node = graph->nodes->pdata[i];
        g_ptr_array_extend(starts, node->dependencies, NULL, NULL);
        while (ends->len < starts->len)
            g_ptr_array_add(ends, node);
    }
    TRY(give_nodes(from, &(size_t){from != NULL ? *count : 0}, starts));
    return give_nodes(to, count, ends);
}

static HipError change_edges(const HipGraph *graph, HipNode *const *from, HipNode *const *to,
                             size_t count, bool adds)
{
    for (size_t i = 0; i < count; i++) {
        if (from == NULL || to == NULL || !handle_is(from[i], HANDLE_NODE) ||
            !handle_is(to[i], HANDLE_NODE) || from[i]->graph != graph || to[i]->graph != graph ||
            from[i] == to[i] || (bool)g_ptr_array_find(to[i]->dependencies, from[i], NULL) == adds)
            return hipErrorInvalidValue;
        if (adds)
            g_ptr_array_add(to[i]->dependencies, from[i]);
        else
            g_ptr_array_remove(to[i]->dependencies, from[i]);
    }
    return hipSuccess;
}

HIP(hipGraphGetNodes, (HipGraph * graph, HipNode **list, size_t *count),
    IF_GRAPH(give_nodes(list, count, graph->nodes)))
HIP(hipGraphGetRootNodes, (HipGraph * graph, HipNode **list, size_t *count),
    IF_GRAPH(give_dependents(list, count, graph, NULL)))
HIP(hipGraphGetEdges, (HipGraph * graph, HipNode **from, HipNode **to, size_t *count),
    IF_GRAPH(give_edges(graph, from, to, count)))
HIP(hipGraphNodeGetDependencies, (HipNode * node, HipNode **list, size_t *count),
    IF_NODE(give_nodes(list, count, node->dependencies)))
HIP(hipGraphNodeGetDependentNodes, (HipNode * node, HipNode **list, size_t *count),
    IF_NODE(give_dependents(list, count, node->graph, node)))
HIP(hipGraphAddDependencies,
    (HipGraph * graph, HipNode *const *from, HipNode *const *to, size_t count),
    IF_GRAPH(change_edges(graph, from, to, count, true)))
HIP(hipGraphRemoveDependencies,
    (HipGraph * graph, HipNode *const *from, HipNode *const *to, size_t count),
    IF_GRAPH(change_edges(graph, from, to, count, false)))

static HipError instantiate(HipGraph **executable, const HipGraph *graph, uint64_t flags)
{
    g_autoptr(GPtrArray) order = graph_order(graph);
    TRY(order != NULL && flags <= INSTANTIATE_FLAGS
            ? GIVE(executable, graph_clone(graph, HANDLE_EXECUTABLE))
            : hipErrorInvalidValue);
    (*executable)->flags = flags;
    return hipSuccess;
}

typedef struct {
    HipNode *culprit;
    uint64_t flags;
    int has_failed;
    HipStream *upload_stream;
} Instantiation;

static HipError instantiate_as(HipGraph **executable, const HipGraph *graph, Instantiation *how)
{
    if (how == NULL)
        return hipErrorInvalidValue;
    HipError error = instantiate(executable, graph, how->flags);
    how->culprit = NULL;
    how->has_failed = error != hipSuccess;
    return error;
}

static HipError launch(HipGraph *executable, HipStream *handle)
{
    HipStream *stream;
    TRY(find_stream(handle, &stream));
    if (stream->capture == NULL)
        return graph_launch(executable, stream);
    NodeWork work = work_of_child(executable);
    return submit(handle, &work, false);
}

static bool has_same_edges(const HipNode *old, const HipNode *fresh)
{
    guint index = 0;
    for (guint i = 0; i < old->dependencies->len && i < fresh->dependencies->len; i++)
        if (!g_ptr_array_find(old->graph->nodes, old->dependencies->pdata[i], &index) ||
            !g_ptr_array_find(fresh->dependencies, fresh->graph->nodes->pdata[index], NULL))
            return false;
    return old->dependencies->len == fresh->dependencies->len;
}

// Nodes are paired in the order in which they were added.
static HipError update(const HipGraph *executable, const HipGraph *graph, HipNode **culprit,
                       int *result)
{
    TRY(result != NULL ? GIVE(culprit, NULL) : hipErrorInvalidValue);
    *result = executable->nodes->len == graph->nodes->len ? UPDATE_DONE : UPDATE_OTHER_TOPOLOGY;
    for (guint i = 0; *result == UPDATE_DONE && i < graph->nodes->len; i++) {
        const HipNode *old = executable->nodes->pdata[i];
        *culprit = graph->nodes->pdata[i];
        *result = old->work.type != (*culprit)->work.type ? UPDATE_OTHER_TYPE
                  : has_same_edges(old, *culprit)         ? UPDATE_DONE
                                                          : UPDATE_OTHER_TOPOLOGY;
    }
    if (*result != UPDATE_DONE)
        return hipErrorGraphExecUpdateFailure;
    for (guint i = 0; i < graph->nodes->len; i++) {
        HipNode *node = executable->nodes->pdata[i];
        node_work_clear(&node->work);
        node->work = node_work_copy(&((const HipNode *)graph->nodes->pdata[i])->work);
    }
    holdings_share(executable->holdings, graph->holdings);
    return GIVE(culprit, NULL);
}

HIP(hipGraphInstantiate, (HipGraph * *executable, HipGraph *graph),
    IF_GRAPH(instantiate(executable, graph, 0)))
HIP(hipGraphInstantiateWithFlags, (HipGraph * *executable, HipGraph *graph, uint64_t flags),
    IF_GRAPH(instantiate(executable, graph, flags)))
HIP(hipGraphInstantiateWithParams, (HipGraph * *executable, HipGraph *graph, Instantiation *how),
    IF_GRAPH(instantiate_as(executable, graph, how)))
HIP(hipGraphExecDestroy, (HipGraph * executable), IF_EXECUTABLE(destroy_graph(executable)))
HIP(hipGraphExecGetFlags, (HipGraph * executable, uint64_t *flags),
    IF_EXECUTABLE(GIVE(flags, executable->flags)))
HIP(hipGraphExecUpdate, (HipGraph * executable, HipGraph *graph, HipNode **culprit, int *result),
    IF_EXECUTABLE(IF_GRAPH(update(executable, graph, culprit, result))))
HIP(hipGraphUpload, (HipGraph * executable, HipStream *stream),
    IF_EXECUTABLE(find_stream(stream, &stream)))
HIP_SPT(hipGraphLaunch, (HipGraph * executable, HipStream *stream),
        IF_EXECUTABLE(launch(executable, stream)))

static HipError set_frontier(HipStream *stream, HipNode *const *nodes, size_t count, bool replaces)
{
    if (stream == NULL || stream->capture == NULL)
        return hipErrorIllegalState;
    for (size_t i = 0; i < count; i++)
        if (nodes == NULL || !handle_is(nodes[i], HANDLE_NODE) ||
            nodes[i]->graph != stream->capture->graph)
            return hipErrorInvalidValue;
    g_ptr_array_set_size(stream->frontier, replaces ? 0 : (gint)stream->frontier->len);
    for (size_t i = 0; i < count; i++)
        if (!g_ptr_array_find(stream->frontier, nodes[i], NULL))
            g_ptr_array_add(stream->frontier, nodes[i]);
    return hipSuccess;
}

static HipError begin(HipStream *handle, HipGraph *graph, HipNode *const *nodes, size_t count,
                      uint32_t mode)
{
    HipStream *stream = stream_of(handle);
    if (stream == NULL || mode > CAPTURE_RELAXED)
        return stream == NULL ? hipErrorContextIsDestroyed : hipErrorInvalidValue;
    TRY(capture_begin(stream, graph, mode));
    return set_frontier(stream, nodes, count, true);
}

static HipError end(HipStream *handle, HipGraph **graph)
{
    HipStream *stream = stream_of(handle);
    return stream == NULL  ? hipErrorContextIsDestroyed
           : graph == NULL ? hipErrorInvalidValue
                           : capture_end(stream, graph);
}

static HipError give_capture(HipStream *handle, int *status, uint64_t *id, HipGraph **graph,
                             void ***frontier, size_t *count)
{
    const HipStream *stream = stream_of(handle);
    if (stream == NULL)
        return hipErrorContextIsDestroyed;
    if (status != NULL && stream == null_stream() && blocking_capture() != NULL)
        return hipErrorStreamCaptureImplicit;
    const Capture *capture = stream->capture;
    TRY(GIVE(status, capture == NULL           ? STATUS_NONE
                     : capture->is_invalidated ? STATUS_INVALIDATED
                                               : STATUS_ACTIVE));
    if (capture == NULL)
        return hipSuccess;
    (void)GIVE(id, capture->id);
    (void)GIVE(graph, capture->graph);
    (void)GIVE(frontier, stream->frontier->pdata);
    (void)GIVE(count, stream->frontier->len);
    return hipSuccess;
}

static HipError exchange_mode(uint32_t *mode)
{
    if (mode == NULL || *mode > CAPTURE_RELAXED)
        return hipErrorInvalidValue;
    CaptureMode old = thread_capture_mode;
    thread_capture_mode = *mode;
    return GIVE(mode, old);
}

HIP_SPT(hipStreamBeginCapture, (HipStream * stream, uint32_t mode),
        begin(stream, NULL, NULL, 0, mode))
HIP(hipStreamBeginCaptureToGraph,
    (HipStream * stream, HipGraph *graph, HipNode *const *nodes, UNUSED const void *edges,
     size_t count, uint32_t mode),
    IF_GRAPH(begin(stream, graph, nodes, count, mode)))
HIP_SPT(hipStreamEndCapture, (HipStream * stream, HipGraph **graph), end(stream, graph))
HIP_SPT(hipStreamIsCapturing, (HipStream * stream, int *status),
        give_capture(stream, status, NULL, NULL, NULL, NULL))
HIP_SPT(hipStreamGetCaptureInfo, (HipStream * stream, int *status, uint64_t *id),
        give_capture(stream, status, id, NULL, NULL, NULL))
HIP_SPT(hipStreamGetCaptureInfo_v2,
        (HipStream * stream, int *status, uint64_t *id, HipGraph **graph, void ***frontier,
         size_t *count),
        give_capture(stream, status, id, graph, frontier, count))
HIP(hipStreamUpdateCaptureDependencies,
    (HipStream * stream, HipNode *const *nodes, size_t count, uint32_t replaces),
    replaces <= 1 ? set_frontier(stream_of(stream), nodes, count, replaces) : hipErrorInvalidValue)
HIP(hipThreadExchangeStreamCaptureMode, (uint32_t *mode), exchange_mode(mode))
