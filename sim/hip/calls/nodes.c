// Each kind of node can be added, changed, and changed in an executable. All three build its work
// in the same way, and differ in where that goes.
#include "sim/hip/work.h"
#include "sim/load/launch/parameters.h"

typedef struct {
    HipNode **added;
    HipGraph *graph;
    HipNode *const *dependencies;
    size_t count;
} Addition;

// `built` is the status of filling the work, which these take over.
static HipError add(Addition addition, NodeWork *work, HipError built)
{
    g_auto(NodeWork) own = *work;
    if (addition.added == NULL || !handle_is(addition.graph, HANDLE_GRAPH))
        return hipErrorInvalidValue;
    for (size_t i = 0; i < addition.count; i++)
        if (addition.dependencies == NULL || !handle_is(addition.dependencies[i], HANDLE_NODE) ||
            addition.dependencies[i]->graph != addition.graph)
            return hipErrorInvalidValue;
    TRY(built);
    return GIVE(addition.added,
                graph_add(addition.graph, &own, addition.dependencies, addition.count));
}

static HipError change(HipNode *node, NodeWork *work, HipError built)
{
    g_auto(NodeWork) own = *work;
    TRY(handle_is(node, HANDLE_NODE) ? built : hipErrorInvalidValue);
    if (node->work.type != own.type)
        return hipErrorInvalidValue;
    NodeWork old = node->work;
    node->work = own;
    own = old;
    return hipSuccess;
}

static HipNode *copy_in(const HipGraph *executable, const HipNode *node)
{
    return handle_is(executable, HANDLE_EXECUTABLE) && node != NULL
               ? graph_find_copy(executable, node)
               : NULL;
}

#define LIST(...) __VA_ARGS__
#define WITH_WORK(action, place, build) \
    ({                                  \
        NodeWork work = {0};            \
        HipError built = (build);       \
        action(place, &work, built);    \
    })

#define ADDER(name, parameters, build)                                                   \
    HIP(name,                                                                            \
        (HipNode * *added, HipGraph * graph, HipNode *const *dependencies, size_t count, \
         LIST parameters),                                                               \
        WITH_WORK(add, ((Addition){added, graph, dependencies, count}), build))
#define SETTER(name, parameters, build) \
    HIP(name, (HipNode * node, LIST parameters), WITH_WORK(change, node, build))
#define EXEC_SETTER(name, parameters, build)                            \
    HIP(name, (HipGraph * executable, HipNode * node, LIST parameters), \
        WITH_WORK(change, copy_in(executable, node), build))
#define NODE_CALLS(adder, setter, exec_setter, parameters, build) \
    ADDER(adder, parameters, build)                               \
    SETTER(setter, parameters, build) EXEC_SETTER(exec_setter, parameters, build)

static HipError kernel_work(NodeWork *work, const HipKernelParameters *parameters)
{
    return parameters != NULL ? work_of_kernel(work, &(KernelRequest){.parameters = *parameters})
                              : hipErrorInvalidValue;
}

static HipError copy_work(NodeWork *work, HipCopy3D copy)
{
    return work_of_copy(work, &copy);
}

static HipError symbol_work(NodeWork *work, bool is_to_symbol, const void *symbol,
                            const void *other, size_t size, size_t offset, HipCopyKind kind)
{
    HipCopy3D copy;
    TRY(copy_of_symbol(&copy, is_to_symbol, symbol, offset, other, size, kind));
    return work_of_copy(work, &copy);
}

static HipError child_work(NodeWork *work, const HipGraph *child)
{
    if (!handle_is(child, HANDLE_GRAPH))
        return hipErrorInvalidValue;
    *work = (NodeWork){.type = NODE_GRAPH, .child = graph_clone(child, HANDLE_GRAPH)};
    return hipSuccess;
}

static HipError event_work(NodeWork *work, NodeType type, HipEvent *event)
{
    *work = (NodeWork){.type = type, .event = event};
    return handle_is(event, HANDLE_EVENT) ? hipSuccess : hipErrorInvalidValue;
}

NODE_CALLS(hipGraphAddKernelNode, hipGraphKernelNodeSetParams, hipGraphExecKernelNodeSetParams,
           (const HipKernelParameters *kernel), kernel_work(&work, kernel))
NODE_CALLS(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams, hipGraphExecMemcpyNodeSetParams,
           (const HipCopy3D *copy), work_of_copy(&work, copy))
NODE_CALLS(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
           hipGraphExecMemcpyNodeSetParams1D,
           (void *to, const void *from, size_t size, HipCopyKind kind),
           copy_work(&work, copy_of_bytes(to, from, size, kind)))
NODE_CALLS(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
           hipGraphExecMemcpyNodeSetParamsToSymbol,
           (const void *symbol, const void *from, size_t size, size_t offset, HipCopyKind kind),
           symbol_work(&work, true, symbol, from, size, offset, kind))
NODE_CALLS(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
           hipGraphExecMemcpyNodeSetParamsFromSymbol,
           (void *to, const void *symbol, size_t size, size_t offset, HipCopyKind kind),
           symbol_work(&work, false, symbol, to, size, offset, kind))
NODE_CALLS(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams,
           (const HipFillParameters *fill), work_of_fill_2d(&work, fill))
NODE_CALLS(hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams,
           (const HipHostParameters *host), work_of_host(&work, host))
NODE_CALLS(hipGraphAddEventRecordNode, hipGraphEventRecordNodeSetEvent,
           hipGraphExecEventRecordNodeSetEvent, (HipEvent * event),
           event_work(&work, NODE_RECORD_EVENT, event))
NODE_CALLS(hipGraphAddEventWaitNode, hipGraphEventWaitNodeSetEvent,
           hipGraphExecEventWaitNodeSetEvent, (HipEvent * event),
           event_work(&work, NODE_WAIT_EVENT, event))
ADDER(hipGraphAddChildGraphNode, (HipGraph * child), child_work(&work, child))
EXEC_SETTER(hipGraphExecChildGraphNodeSetParams, (HipGraph * child), child_work(&work, child))
HIP(hipGraphAddEmptyNode,
    (HipNode * *added, HipGraph *graph, HipNode *const *dependencies, size_t count),
    add((Addition){added, graph, dependencies, count}, &(NodeWork){.type = NODE_EMPTY}, hipSuccess))

// The program may change these values and set them again, so they are a copy: pointers, then bytes.
static HipKernelParameters kernel_parameters(HipNode *node)
{
    const Launch *launch = &node->work.command.launch;
    g_autoptr(GPtrArray) parameters = explicit_parameters(launch->function);
    size_t size;
    const void *kernarg = g_bytes_get_data(launch->kernarg, &size);
    size_t pointers = parameters->len + parameters->len % 2;
    g_free(node->arguments);
    node->arguments = g_malloc(pointers * sizeof(void *) + size);
    char *values = memcpy(node->arguments + pointers, kernarg, size);
    for (guint i = 0; i < parameters->len; i++)
        node->arguments[i] = values + ((const Parameter *)parameters->pdata[i])->offset;
    HipKernelParameters result = node->work.kernel;
    result.arguments = node->arguments;
    result.extra = NULL;
    return result;
}

#define GETTER(name, Type, wanted, value)                                                 \
    HIP(name, (HipNode * node, __typeof__(Type) *result),                                 \
        handle_is(node, HANDLE_NODE) && node->work.type == (wanted) ? GIVE(result, value) \
                                                                    : hipErrorInvalidValue)

GETTER(hipGraphKernelNodeGetParams, HipKernelParameters, NODE_KERNEL, kernel_parameters(node))
GETTER(hipGraphMemcpyNodeGetParams, HipCopy3D, NODE_COPY, node->work.copy)
GETTER(hipGraphMemsetNodeGetParams, HipFillParameters, NODE_FILL, node->work.fill)
GETTER(hipGraphHostNodeGetParams, HipHostParameters, NODE_HOST, node->work.command.host)
GETTER(hipGraphChildGraphNodeGetGraph, HipGraph *, NODE_GRAPH, node->work.child)
GETTER(hipGraphEventRecordNodeGetEvent, HipEvent *, NODE_RECORD_EVENT, node->work.event)
GETTER(hipGraphEventWaitNodeGetEvent, HipEvent *, NODE_WAIT_EVENT, node->work.event)

// ROCm 5.2 numbers the types from 1.
HIP(hipGraphNodeGetType, (HipNode * node, int *type),
    handle_is(node, HANDLE_NODE) ? GIVE(type, (int)node->work.type + (runtime.rocm_major < 6))
                                 : hipErrorInvalidValue)

static HipError use_switch(HipNode *node, uint32_t *is_enabled, bool sets)
{
    if (node == NULL || node->work.type > NODE_FILL)
        return hipErrorInvalidValue;
    node->is_disabled = sets ? !*is_enabled : node->is_disabled;
    return GIVE(is_enabled, !node->is_disabled);
}

HIP(hipGraphNodeSetEnabled, (HipGraph * executable, HipNode *node, uint32_t is_enabled),
    use_switch(copy_in(executable, node), &is_enabled, true))
HIP(hipGraphNodeGetEnabled, (HipGraph * executable, HipNode *node, uint32_t *is_enabled),
    use_switch(copy_in(executable, node), is_enabled, false))
