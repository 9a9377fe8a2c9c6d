#include "sim/hip/graph.h"

#include "sim/hip/graph_memory.h"
#include "sim/hip/user_object.h"

void node_work_clear(NodeWork *work)
{
    command_clear(&work->command);
    g_clear_pointer(&work->child, graph_free);
    graph_memory_unref(g_steal_pointer(&work->memory));
}

NodeWork work_of_child(const HipGraph *graph)
{
    NodeWork work = {.type = NODE_GRAPH, .child = graph_clone(graph, HANDLE_GRAPH)};
    work.child->is_child = true;
    return work;
}

NodeWork node_work_copy(const NodeWork *work)
{
    NodeWork copy = *work;
    copy.command = command_copy(&work->command);
    copy.child = work->child != NULL ? work_of_child(work->child).child : NULL;
    graph_memory_ref(copy.memory);
    return copy;
}

static void node_free(void *pointer)
{
    HipNode *node = pointer;
    handle_remove(node);
    node_work_clear(&node->work);
    g_ptr_array_unref(node->dependencies);
    g_free(node->arguments);
    g_free(node);
}

HipGraph *graph_new(HandleKind kind)
{
    HipGraph *graph = g_rc_box_new(HipGraph);
    *graph = (HipGraph){g_ptr_array_new_with_free_func(node_free),
                        g_ptr_array_new_with_free_func((GDestroyNotify)stream_free),
                        .holdings = holdings_new()};
    return handle_add(graph, kind);
}

static void graph_clear(void *pointer)
{
    HipGraph *graph = pointer;
    g_ptr_array_unref(graph->nodes);
    g_ptr_array_unref(graph->branches);
    holdings_free(graph->holdings);
}

static void graph_release(void *graph)
{
    g_rc_box_release_full(graph, graph_clear);
}

void graph_free(HipGraph *graph)
{
    handle_remove(graph);
    graph_release(graph);
}

HipNode *graph_add(HipGraph *graph, NodeWork *work, HipNode *const *dependencies, size_t count)
{
    HipNode *node = g_new(HipNode, 1);
    *node = (HipNode){graph, *work, g_ptr_array_new(), NULL, false, NULL};
    *work = (NodeWork){0};
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(node->dependencies, dependencies[i]);
    g_ptr_array_add(graph->nodes, node);
    return handle_add(node, HANDLE_NODE);
}

void graph_remove(HipNode *node)
{
    GPtrArray *nodes = node->graph->nodes;
    for (guint i = 0; i < nodes->len; i++)
        g_ptr_array_remove(((HipNode *)nodes->pdata[i])->dependencies, node);
    g_ptr_array_remove(nodes, node);
}

HipGraph *graph_clone(const HipGraph *graph, HandleKind kind)
{
    HipGraph *clone = graph_new(kind);
    holdings_share(clone->holdings, graph->holdings);
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < graph->nodes->len; i++) {
        const HipNode *node = graph->nodes->pdata[i];
        NodeWork work = node_work_copy(&node->work);
        HipNode *copy = graph_add(clone, &work, NULL, 0);
        copy->original = node;
        g_hash_table_insert(copies, (void *)node, copy);
    }
    for (guint i = 0; i < clone->nodes->len; i++) {
        HipNode *copy = clone->nodes->pdata[i];
        const GPtrArray *dependencies = copy->original->dependencies;
        for (guint k = 0; k < dependencies->len; k++)
            g_ptr_array_add(copy->dependencies,
                            g_hash_table_lookup(copies, dependencies->pdata[k]));
    }
    return clone;
}

HipNode *graph_find_copy(const HipGraph *graph, const HipNode *original)
{
    HipNode *found = NULL;
    for (guint i = 0; found == NULL && i < graph->nodes->len; i++) {
        HipNode *node = graph->nodes->pdata[i];
        found = node->original == original ? node
                : node->work.child != NULL ? graph_find_copy(node->work.child, original)
                                           : NULL;
    }
    return found;
}

static bool follows_only(const HipNode *node, GHashTable *placed)
{
    for (guint i = 0; i < node->dependencies->len; i++)
        if (!g_hash_table_contains(placed, node->dependencies->pdata[i]))
            return false;
    return true;
}

// Most graphs are built in order, and take one pass.
GPtrArray *graph_order(const HipGraph *graph)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    while (order->len < graph->nodes->len) {
        guint before = order->len;
        for (guint i = 0; i < graph->nodes->len; i++)
            if (follows_only(graph->nodes->pdata[i], placed) &&
                g_hash_table_add(placed, graph->nodes->pdata[i]))
                g_ptr_array_add(order, graph->nodes->pdata[i]);
        if (order->len == before)
            return NULL;
    }
    return g_steal_pointer(&order);
}

static HipError run_node(const HipNode *node, HipStream *stream)
{
    const NodeWork *work = &node->work;
    if (work->child != NULL)
        return graph_launch(work->child, stream);
    if (work->event != NULL && !handle_is(work->event, HANDLE_EVENT))
        return hipErrorInvalidHandle;
    if (work->type == NODE_RECORD_EVENT)
        return event_record(work->event, stream);
    if (work->type == NODE_WAIT_EVENT)
        event_order(stream, work->event);
    graph_memory_set_allocated(work->memory, work->type == NODE_ALLOCATE);
    if (work->command.kind == COMMAND_LAUNCH && !handle_is(work->command.function, HANDLE_FUNCTION))
        return hipErrorInvalidDeviceFunction;
    Command command = node->is_disabled ? (Command){0} : command_copy(&work->command);
    return queue_submit(stream, &command, false);
}

// Nodes with no path between them go to different streams, so that their races show. `lasts` has
// the last node of each stream, of which the first is the launch's own.
static HipStream *stream_for(HipGraph *graph, const HipNode *node, GPtrArray *lasts, HipStream *own)
{
    guint index = 0;
    while (index < lasts->len && !g_ptr_array_find(node->dependencies, lasts->pdata[index], NULL))
        index++;
    g_ptr_array_set_size(lasts, (gint)MAX(lasts->len, index + 1));
    lasts->pdata[index] = (void *)node;
    if (index > graph->branches->len) {
        HipStream *branch = stream_new(STREAM_NON_BLOCKING, 0);
        branch->number = GRAPH_BRANCH;
        g_ptr_array_add(graph->branches, branch);
    }
    return index == 0 ? own : graph->branches->pdata[index - 1];
}

HipError graph_launch(HipGraph *graph, HipStream *stream)
{
    g_autoptr(GPtrArray) order = graph_order(graph);
    if (order == NULL)
        return hipErrorInvalidValue;
    // An executable never overlaps itself.
    for (guint i = 0; i < graph->branches->len; i++)
        stream_clock_join(&stream->clock, ((HipStream *)graph->branches->pdata[i])->clock);
    HipError error = queue_submit(stream, &(Command){0}, false);
    g_autoptr(GArray) start = g_array_copy(stream->clock);
    g_autoptr(GHashTable) clocks =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) lasts = g_ptr_array_new();
    for (guint i = 0; error == hipSuccess && i < order->len; i++) {
        const HipNode *node = order->pdata[i];
        HipStream *branch = stream_for(graph, node, lasts, stream);
        stream_clock_join(&branch->clock, start);
        for (guint k = 0; k < node->dependencies->len; k++)
            stream_clock_join(&branch->clock,
                              g_hash_table_lookup(clocks, node->dependencies->pdata[k]));
        error = run_node(node, branch);
        g_hash_table_insert(clocks, (void *)node, g_array_copy(branch->clock));
    }
    for (guint i = 0; i < graph->branches->len; i++)
        stream_clock_join(&stream->clock, ((HipStream *)graph->branches->pdata[i])->clock);
    Command end = {COMMAND_RELEASE, caller, .host = {graph_release, g_rc_box_acquire(graph)}};
    queue_submit(stream, &end, false);
    return error;
}
