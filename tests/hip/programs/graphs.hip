// What graphs own, what may change in them, and what a capture forbids.
#include "scenario.h"

#include <dlfcn.h>

#include <atomic>
#include <thread>

__global__ void store(int *data, int value)
{
    data[threadIdx.x] = value;
}

// ROCm 5.2 does not have these yet.
#define NEWER(name, ...) ((hipError_t (*)(...))dlsym(RTLD_DEFAULT, #name))(__VA_ARGS__)

static hipGraph_t new_graph()
{
    hipGraph_t graph;
    OK(hipGraphCreate(&graph, 0));
    return graph;
}

static hipGraphExec_t instantiate(hipGraph_t graph)
{
    hipGraphExec_t executable;
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    return executable;
}

SCENARIO(capture_forbids_allocation)
{
    hipStream_t stream = new_stream();
    void *pointer;
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
    FAILS(hipMalloc(&pointer, 4), hipErrorStreamCaptureUnsupported);
    std::thread([&] { OK(hipMalloc(&pointer, 4)); }).join();
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    OK(hipThreadExchangeStreamCaptureMode(&mode));
    OK(hipMalloc(&pointer, 4));
    OK(hipThreadExchangeStreamCaptureMode(&mode));
    hipStreamCaptureStatus status;
    FAILS(hipStreamIsCapturing(0, &status), hipErrorStreamCaptureImplicit);
    OK(hipStreamDestroy(stream));
    OK(hipFree(pointer));
}

static size_t free_bytes()
{
    size_t free, total;
    OK(hipMemGetInfo(&free, &total));
    return free;
}

SCENARIO(graph_memory)
{
    hipStream_t stream = new_stream();
    size_t before = free_bytes();
    int *data;
    hipGraph_t graph;
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    OK(hipMallocAsync((void **)&data, 256, stream));
    store<<<1, 64, 0, stream>>>(data, 6);
    OK(hipStreamEndCapture(stream, &graph));
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphDestroy(graph));
    for (int i = 0; i < 2; i++) {
        OK(hipGraphLaunch(executable, stream));
        EXPECT(fetch(data + 63) == 6);
        OK(hipFree(data));
    }
    FAILS(hipFree(data), hipErrorInvalidValue);
    OK(hipGraphExecDestroy(executable));
    EXPECT(free_bytes() == before);
}

SCENARIO(bad_changes)
{
    int *a = device_array(4), *b = device_array(4), host[4];
    hipGraph_t graph = new_graph(), child = new_graph(), inner;
    hipGraphNode_t copy, parent, node;
    FAILS(hipGraphAddMemcpyNode1D(&copy, graph, 0, 0, a, b, 0, hipMemcpyDefault),
          hipErrorInvalidValue);
    OK(hipGraphAddMemcpyNode1D(&copy, graph, 0, 0, a, host, 16, hipMemcpyHostToDevice));
    hipGraphNode_t twice[] = {copy, copy};
    FAILS(hipGraphAddEmptyNode(&node, graph, twice, 2), hipErrorInvalidValue);
    OK(hipGraphAddChildGraphNode(&parent, graph, 0, 0, child));
    OK(hipGraphChildGraphNodeGetGraph(parent, &inner));
    EXPECT(hipGraphDestroy(inner) != hipSuccess);

    hipGraphExec_t executable = instantiate(graph);
    FAILS(hipGraphExecMemcpyNodeSetParams1D(executable, copy, a, b, 16, hipMemcpyDeviceToDevice),
          hipErrorInvalidValue);
    OK(hipGraphExecMemcpyNodeSetParams1D(executable, copy, b, host, 8, hipMemcpyHostToDevice));
    OK(hipGraphAddEmptyNode(&node, child, 0, 0));
    EXPECT(hipGraphExecChildGraphNodeSetParams(executable, parent, child) != hipSuccess);
    OK(hipGraphDestroy(graph));
    FAILS(hipGraphDestroy(graph), hipErrorIllegalState);
}

SCENARIO(node_attributes)
{
    int *data = device_array(64), value = 1;
    void *arguments[] = {&data, &value};
    hipKernelNodeParams kernel = {dim3(64), nullptr, (void *)store, dim3(1), arguments, 0};
    hipGraphNode_t node;
    OK(hipGraphAddKernelNode(&node, new_graph(), 0, 0, &kernel));
    hipKernelNodeAttrValue attribute = {};
    attribute.cooperative = 1;
    OK(NEWER(hipGraphKernelNodeSetAttribute, node, hipKernelNodeAttributeCooperative, &attribute));
    OK(hipGraphKernelNodeSetParams(node, &kernel));
    attribute.cooperative = 0;
    OK(NEWER(hipGraphKernelNodeGetAttribute, node, hipKernelNodeAttributeCooperative, &attribute));
    EXPECT(attribute.cooperative == 1);
}

SCENARIO(user_object_outlives_a_launch)
{
    static std::atomic<bool> may_end, is_destroyed;
    void *object;
    void (*destroy)(void *) = [](void *) { is_destroyed = true; };
    OK(NEWER(hipUserObjectCreate, &object, nullptr, destroy, 2, 1));
    hipGraph_t graph = new_graph();
    OK(NEWER(hipGraphRetainUserObject, graph, object, 1, 1));
    OK(NEWER(hipUserObjectRelease, object, 1));
    hipHostNodeParams host = {[](void *) {
        while (!may_end) {
        }
    }};
    hipGraphNode_t node;
    OK(hipGraphAddHostNode(&node, graph, 0, 0, &host));
    hipGraphExec_t executable = instantiate(graph);
    OK(hipGraphDestroy(graph));
    OK(hipGraphLaunch(executable, new_stream()));
    OK(hipGraphExecDestroy(executable));
    EXPECT(!is_destroyed);
    may_end = true;
    while (!is_destroyed) {
    }
}

SCENARIO(dot_file)
{
    hipGraph_t graph = new_graph();
    hipGraphNode_t first, second;
    OK(hipGraphAddEmptyNode(&first, graph, 0, 0));
    OK(hipGraphAddEmptyNode(&second, graph, &first, 1));
    printf("\"%p\" -> \"%p\";\n", first, second);
    OK(NEWER(hipGraphDebugDotPrint, graph, "graph.dot", 0));
    FAILS(NEWER(hipGraphDebugDotPrint, graph, "none/graph.dot", 0), hipErrorOperatingSystem);
}
