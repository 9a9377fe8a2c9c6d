// Order between streams, graphs and the host.
#include "scenario.h"

#include <atomic>
#include <mutex>
#include <thread>

__global__ void store(int *data, int value)
{
    data[threadIdx.x] = value; // here: store_after_copy graph_branches after_early_fill
}

__global__ void copy(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x]; // here: unordered event_too_early many_launches
}

__global__ void count(int *total)
{
    atomicAdd(total, 1);
}

__global__ void store_odd_or_even(char *bytes, int parity)
{
    bytes[2 * threadIdx.x + parity] = 1;
}

__global__ void await(volatile int *flag)
{
    while (*flag == 0) { // here: kernel_waits_for_host
    }
}

static hipEvent_t record(hipStream_t stream)
{
    hipEvent_t event;
    OK(hipEventCreate(&event));
    OK(hipEventRecord(event, stream));
    return event;
}

SCENARIO(unordered)
{
    int *a = device_array(64), *b = device_array(64);
    store<<<1, 64, 0, new_stream()>>>(a, 1);
    copy<<<1, 64, 0, new_stream()>>>(b, a);
}

SCENARIO(event_too_early)
{
    int *a = device_array(64), *b = device_array(64);
    hipStream_t first = new_stream(), second = new_stream();
    hipEvent_t early = record(first);
    store<<<1, 64, 0, first>>>(a, 1);
    OK(hipStreamWaitEvent(second, early, 0));
    copy<<<1, 64, 0, second>>>(b, a);
}

// The race is with the first of many launches, and is met by many.
SCENARIO(many_launches)
{
    int *a = device_array(64), *b = device_array(64), *c = device_array(64);
    hipStream_t first = new_stream(), second = new_stream();
    store<<<1, 64, 0, first>>>(a, 1);
    for (int i = 0; i < 200; i++)
        store<<<1, i % 64 + 1, 0, first>>>(c, i);
    for (int i = 0; i < 200; i++)
        copy<<<1, 64, 0, second>>>(b, a);
}

SCENARIO(copy_beside_kernel)
{
    int *a = device_array(64), value;
    store<<<1, 64, 0, new_stream(hipStreamNonBlocking)>>>(a, 1);
    OK(hipMemcpy(&value, a + 63, sizeof value, hipMemcpyDeviceToHost)); // here: copy_beside_kernel
}

SCENARIO(store_after_copy)
{
    int *a = device_array(64), *pinned;
    OK(hipHostMalloc(&pinned, 256));
    OK(hipMemcpyAsync(pinned, a, 256, hipMemcpyDeviceToHost, new_stream()));
    store<<<1, 64, 0, new_stream()>>>(a, 1);
}

SCENARIO(after_early_fill)
{
    int *a = device_array(64);
    OK(hipMemset(a, 0, 256));
    store<<<1, 64, 0, new_stream(hipStreamNonBlocking)>>>(a, 1);
}

SCENARIO(free_while_in_use)
{
    int *a;
    hipStream_t first = new_stream(), second = new_stream();
    OK(hipMallocAsync((void **)&a, 256, first));
    OK(hipStreamSynchronize(first));
    store<<<1, 64, 0, second>>>(a, 1);
    OK(hipFreeAsync(a, first)); // here: free_while_in_use
}

SCENARIO(disjoint_and_shared)
{
    int *a = device_array(64), *b = device_array(128), *total = device_array(1);
    char *bytes = device_array<char>(128);
    for (int i = 0; i < 2; i++) {
        hipStream_t stream = new_stream();
        copy<<<1, 64, 0, stream>>>(b + 64 * i, a);
        count<<<1, 64, 0, stream>>>(total);
        store_odd_or_even<<<1, 64, 0, stream>>>(bytes, i);
    }
    EXPECT(fetch(total) == 128);
}

SCENARIO(each_kind_of_order)
{
    int *a = device_array(64);
    hipStream_t streams[7];
    for (hipStream_t &stream : streams)
        stream = new_stream(hipStreamNonBlocking);
    store<<<1, 64, 0, streams[0]>>>(a, 0);
    OK(hipStreamWaitEvent(streams[1], record(streams[0]), 0));
    OK(hipStreamWaitEvent(streams[2], record(streams[1]), 0));
    store<<<1, 64, 0, streams[2]>>>(a, 2);
    OK(hipEventSynchronize(record(streams[2])));
    store<<<1, 64, 0, streams[3]>>>(a, 3);
    while (hipStreamQuery(streams[3]) == hipErrorNotReady) {
    }
    store<<<1, 64, 0, streams[4]>>>(a, 4);
    static std::atomic<bool> is_done;
    OK(hipStreamAddCallback(
        streams[4], [](hipStream_t, hipError_t, void *) { is_done = true; }, nullptr, 0));
    while (!is_done) {
    }
    store<<<1, 64, 0, streams[5]>>>(a, 5);
    OK(hipFree(device_array(1)));
    store<<<1, 64, 0, new_stream()>>>(a, 6);
    OK(hipStreamSynchronize(nullptr));
    store<<<1, 64, 0, streams[6]>>>(a, 7);
    OK(hipStreamDestroy(streams[6]));
    EXPECT(fetch(a) == 7);
}

SCENARIO(callback_holds_its_stream)
{
    static std::mutex gate;
    int *a;
    OK(hipHostMalloc(&a, 256));
    *a = 0;
    hipStream_t held = new_stream();
    gate.lock();
    OK(hipStreamAddCallback(
        held, [](hipStream_t, hipError_t, void *) { std::lock_guard<std::mutex> pass(gate); },
        nullptr, 0));
    store<<<1, 64, 0, held>>>(a, 5);
    EXPECT(hipStreamQuery(held) == hipErrorNotReady && hipStreamQuery(held) == hipErrorNotReady &&
           *a == 0);
    gate.unlock();
    OK(hipStreamSynchronize(held));
    EXPECT(*a == 5);
}

SCENARIO(values)
{
    int *a = device_array(64), *flags;
    OK(hipHostMalloc(&flags, 8));
    flags[0] = flags[1] = 0;
    hipStream_t waiter = new_stream(), writer = new_stream();
    OK(hipStreamWaitValue32(waiter, flags, 7, hipStreamWaitValueEq, ~0u));
    store<<<1, 64, 0, waiter>>>(a, 2);
    OK(hipStreamWaitValue32(waiter, flags + 1, 1, hipStreamWaitValueGte, ~0u));
    store<<<1, 64, 0, writer>>>(a, 1);
    OK(hipStreamWriteValue32(writer, flags, 7, 0));
    __atomic_store_n(flags + 1, 3, __ATOMIC_RELEASE);
    EXPECT(fetch(a) == 2);
}

SCENARIO(kernel_waits_for_host)
{
    int *flag;
    OK(hipHostMalloc(&flag, 4));
    await<<<1, 1>>>(flag);
    *flag = 1;
}

SCENARIO(threads)
{
    std::vector<std::thread> all;
    for (int i = 0; i < 8; i++)
        all.emplace_back([i] {
            for (int round = 0; round < 20; round++) {
                int *a = device_array(64);
                store<<<1, 64, 0, hipStreamPerThread>>>(a, i);
                EXPECT(hipSetDevice(i + 1) == hipErrorInvalidDevice &&
                       hipGetLastError() == hipErrorInvalidDevice);
                EXPECT(fetch(a) == i);
                OK(hipFree(a));
            }
        });
    for (std::thread &thread : all)
        thread.join();
}

static hipGraphNode_t add_store(hipGraph_t graph, int *data, int value, hipGraphNode_t *after)
{
    void *arguments[] = {&data, &value};
    hipKernelNodeParams parameters = {dim3(64), nullptr, (void *)store, dim3(1), arguments, 0};
    hipGraphNode_t node;
    OK(hipGraphAddKernelNode(&node, graph, after, after != nullptr, &parameters));
    return node;
}

static int run_two_stores(bool has_edge)
{
    int *a = device_array(64);
    hipGraph_t graph;
    hipGraphExec_t executable;
    OK(hipGraphCreate(&graph, 0));
    hipGraphNode_t second = add_store(graph, a, 2, nullptr),
                   first = add_store(graph, a, 1, nullptr);
    if (has_edge)
        OK(hipGraphAddDependencies(graph, &first, &second, 1));
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    hipKernelNodeParams parameters;
    OK(hipGraphKernelNodeGetParams(second, &parameters));
    *(int *)parameters.kernelParams[1] += 40;
    OK(hipGraphExecKernelNodeSetParams(executable, second, &parameters));
    OK(hipGraphDestroy(graph));
    OK(hipGraphLaunch(executable, new_stream()));
    return fetch(a);
}

SCENARIO(graph_branches)
{
    run_two_stores(false);
}

SCENARIO(graph_with_edge)
{
    EXPECT(run_two_stores(true) == 42);
}

SCENARIO(capture_errors)
{
    int *a = device_array(64);
    hipStream_t trunk = new_stream(), branch = new_stream();
    hipGraph_t graph;
    OK(hipStreamBeginCapture(trunk, hipStreamCaptureModeGlobal));
    OK(hipStreamWaitEvent(branch, record(trunk), 0));
    store<<<1, 64, 0, branch>>>(a, 1);
    EXPECT(hipStreamEndCapture(trunk, &graph) == hipErrorStreamCaptureUnjoined);
    OK(hipStreamBeginCapture(trunk, hipStreamCaptureModeGlobal));
    EXPECT(hipStreamSynchronize(trunk) == hipErrorStreamCaptureUnsupported);
    EXPECT(hipStreamEndCapture(trunk, &graph) == hipErrorStreamCaptureInvalidated);
    EXPECT(fetch(a) == 0);
}

// Prints the nanoseconds between two events around one launch.
SCENARIO(elapsed)
{
    int *a = device_array(64);
    hipEvent_t start = record(nullptr);
    count<<<50, 64>>>(a);
    hipEvent_t stop = record(nullptr);
    store<<<1, 64>>>(a, 1);
    float milliseconds;
    OK(hipEventSynchronize(stop));
    OK(hipEventElapsedTime(&milliseconds, start, stop));
    printf("%f\n", milliseconds * 1e6);
}
