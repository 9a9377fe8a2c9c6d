// Each kind of node can be added, changed, and changed in an executable. All three build its work
// in the same way, and differ in where that goes.
#include "sim/hip/allocations.h"
#include "sim/hip/copy_work.h"
#include "sim/hip/driver_copy.h"
#include "sim/hip/graph_memory.h"
#include "sim/hip/work.h"
#include "sim/load/launch/parameters.h"

typedef struct {
    HipNode **added;
    HipGraph *graph;
    HipNode *const *dependencies;
    size_t count;
} Addition;

// `built` is the status of filling the work. A stream takes a copy or a fill of nothing, but a node
// does not.
static HipError check_built(const NodeWork *work, HipError built)
{
    TRY(built);
    return (work->type == NODE_COPY || work->type == NODE_FILL) &&
                   work->command.kind == COMMAND_NOTHING
               ? hipErrorInvalidValue
               : hipSuccess;
}

// These take the work over.
static HipError add(Addition addition, NodeWork *work, HipError built)
{
    g_auto(NodeWork) own = *work;
    if (addition.added == NULL || !handle_is(addition.graph, HANDLE_GRAPH))
        return hipErrorInvalidValue;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < addition.count; i++)
        if (addition.dependencies == NULL || !handle_is(addition.dependencies[i], HANDLE_NODE) ||
            addition.dependencies[i]->graph != addition.graph ||
            !g_hash_table_add(seen, addition.dependencies[i]))
            return hipErrorInvalidValue;
    TRY(check_built(&own, built));
    return GIVE(addition.added,
                graph_add(addition.graph, &own, addition.dependencies, addition.count));
}

// The kind must not put the host's own memory on the device.
static bool is_consistent(const HipCopy3D *copy)
{
    bool is_to_pageable = copy->to.pointer != NULL && allocation_at(copy->to.pointer) == NULL;
    bool is_from_pageable = copy->from.pointer != NULL && allocation_at(copy->from.pointer) == NULL;
    if (copy->kind == COPY_DEFAULT || is_to_pageable == is_from_pageable)
        return true;
    return copy->kind == COPY_HOST_TO_HOST ||
           copy->kind == (is_to_pageable ? COPY_DEVICE_TO_HOST : COPY_HOST_TO_DEVICE);
}

static bool has_same_types(const GPtrArray *nodes, const GPtrArray *others)
{
    for (guint i = 0; nodes->len == others->len && i < nodes->len; i++)
        if (((const HipNode *)nodes->pdata[i])->work.type !=
            ((const HipNode *)others->pdata[i])->work.type)
            return false;
    return nodes->len == others->len;
}

// An executable keeps the direction of its copies and the shape of its child graphs.
static HipError check_change(const HipNode *node, const NodeWork *work)
{
    const NodeWork *old = &node->work;
    if (old->type != work->type || old->memory != NULL)
        return hipErrorInvalidValue;
    bool is_executable = handle_is(node->graph, HANDLE_EXECUTABLE);
    if (work->type == NODE_COPY &&
        (work->command.to.start == work->command.from.start || !is_consistent(&work->copy) ||
         (is_executable && work->copy.kind != old->copy.kind)))
        return hipErrorInvalidValue;
    return is_executable && work->child != NULL &&
                   !has_same_types(work->child->nodes, old->child->nodes)
               ? hipErrorUnknown
               : hipSuccess;
}

static HipError change(HipNode *node, NodeWork *work, HipError built)
{
    g_auto(NodeWork) own = *work;
    TRY(handle_is(node, HANDLE_NODE) ? check_built(&own, built) : hipErrorInvalidValue);
    TRY(check_change(node, &own));
    if (own.type == NODE_KERNEL)
        TRY(work_copy_attributes(&own, &node->work));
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
    return parameters != NULL && parameters->function != NULL
               ? work_of_kernel(work, &(KernelRequest){.parameters = *parameters})
               : hipErrorInvalidValue;
}

static HipError child_work(NodeWork *work, const HipGraph *child)
{
    if (!handle_is(child, HANDLE_GRAPH))
        return hipErrorInvalidValue;
    *work = work_of_child(child);
    return hipSuccess;
}

static HipError event_work(NodeWork *work, NodeType type, HipEvent *event)
{
    *work = (NodeWork){.type = type, .event = event};
    return handle_is(event, HANDLE_EVENT) ? hipSuccess : hipErrorInvalidValue;
}

static HipError free_work(NodeWork *work, void *pointer)
{
    return is_graph_memory(pointer) ? work_of_free(work, pointer) : hipErrorInvalidValue;
}

// ROCm 7 gave up this layout for the runtime's own.
typedef union {
    struct {
        void *to;
        size_t pitch;
        uint32_t value, element_size;
        size_t width, height;
    };
    HipFillParameters since_7;
} DriverFill;

static HipError driver_fill_work(NodeWork *work, const DriverFill *fill)
{
    if (fill == NULL)
        return hipErrorInvalidValue;
    if (runtime.rocm_major >= 7)
        return work_of_fill_2d(work, &fill->since_7);
    return work_of_fill_2d(work, &(HipFillParameters){fill->to, fill->element_size, fill->height,
                                                      fill->pitch, fill->value, fill->width});
}

typedef struct {
    int type, reserved[3];
    union {
        HipKernelParameters kernel;
        struct {
            int flags[4];
            HipCopy3D copy;
        };
        HipFillParameters fill;
        HipHostParameters host;
        HipAllocateParameters allocate;
        void *object;
    };
} AnyParameters;

static HipError any_work(NodeWork *work, AnyParameters *any)
{
    switch (any != NULL ? any->type : -1) {
    case NODE_KERNEL:
        return kernel_work(work, &any->kernel);
    case NODE_COPY:
        return work_of_copy_3d(work, &any->copy);
    case NODE_FILL:
        return work_of_fill_2d(work, &any->fill);
    case NODE_HOST:
        return work_of_host(work, &any->host);
    case NODE_GRAPH:
        return child_work(work, any->object);
    case NODE_EMPTY:
        work->type = NODE_EMPTY;
        return hipSuccess;
    case NODE_WAIT_EVENT:
    case NODE_RECORD_EVENT:
        return event_work(work, any->type, any->object);
    case NODE_SIGNAL_SEMAPHORES:
    case NODE_WAIT_SEMAPHORES:
        return not_implemented("is not implemented for external semaphores");
    case NODE_ALLOCATE:
        return work_of_allocation(work, &any->allocate);
    case NODE_FREE:
        return free_work(work, any->object);
    default:
        return hipErrorInvalidValue;
    }
}

NODE_CALLS(hipGraphAddKernelNode, hipGraphKernelNodeSetParams, hipGraphExecKernelNodeSetParams,
           (const HipKernelParameters *kernel), kernel_work(&work, kernel))
NODE_CALLS(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams, hipGraphExecMemcpyNodeSetParams,
           (const HipCopy3D *copy), work_of_copy_3d(&work, copy))
NODE_CALLS(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
           hipGraphExecMemcpyNodeSetParams1D,
           (void *to, const void *from, size_t size, HipCopyKind kind),
           work_of_copy_1d(&work, to, from, size, kind))
NODE_CALLS(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
           hipGraphExecMemcpyNodeSetParamsToSymbol,
           (const void *symbol, const void *from, size_t size, size_t offset, HipCopyKind kind),
           work_of_symbol_copy(&work, true, symbol, from, size, offset, kind))
NODE_CALLS(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
           hipGraphExecMemcpyNodeSetParamsFromSymbol,
           (void *to, const void *symbol, size_t size, size_t offset, HipCopyKind kind),
           work_of_symbol_copy(&work, false, symbol, to, size, offset, kind))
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
ADDER(hipGraphAddMemAllocNode, (HipAllocateParameters * allocate),
      work_of_allocation(&work, allocate))
ADDER(hipGraphAddMemFreeNode, (void *pointer), free_work(&work, pointer))
ADDER(hipDrvGraphAddMemFreeNode, (void *pointer), free_work(&work, pointer))
NODE_CALLS(hipDrvGraphAddMemcpyNode, hipDrvGraphMemcpyNodeSetParams,
           hipDrvGraphExecMemcpyNodeSetParams, (const DriverCopy3D *copy),
           work_of_driver_copy_3d(&work, copy))
ADDER(hipDrvGraphAddMemsetNode, (const DriverFill *fill), driver_fill_work(&work, fill))
EXEC_SETTER(hipDrvGraphExecMemsetNodeSetParams, (const DriverFill *fill),
            driver_fill_work(&work, fill))
NODE_CALLS(hipGraphAddNode, hipGraphNodeSetParams, hipGraphExecNodeSetParams, (AnyParameters * any),
           any_work(&work, any))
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

// Its module may have been unloaded.
HIP(hipGraphKernelNodeGetParams, (HipNode * node, HipKernelParameters *result),
    handle_is(node, HANDLE_NODE) && node->work.type == NODE_KERNEL &&
            handle_is(node->work.command.function, HANDLE_FUNCTION)
        ? GIVE(result, kernel_parameters(node))
        : hipErrorInvalidValue)
HIP(hipDrvGraphMemcpyNodeGetParams, (HipNode * node, DriverCopy3D *result),
    handle_is(node, HANDLE_NODE) && node->work.type == NODE_COPY
        ? driver_copy_describe(result, &node->work.copy)
        : hipErrorInvalidValue)
GETTER(hipGraphMemAllocNodeGetParams, HipAllocateParameters, NODE_ALLOCATE, node->work.allocate)
GETTER(hipGraphMemFreeNodeGetParams, void *, NODE_FREE, node->work.memory)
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
