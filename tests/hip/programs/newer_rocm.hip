// Calls as ROCm 6 and 7 lay them out. Source: driver_types.h and hip_runtime_api.h of ROCm 7.1, and
// for the fill those of ROCm 6.
#include "scenario.h"

#include <dlfcn.h>

static void *library;

#define CALL(name, ...) ((hipError_t (*)(...))dlsym(library, #name))(__VA_ARGS__)

enum { HOST = 1, DEVICE = 2, ARRAY = 10 };

struct Side {
    size_t x, y, z, level;
    int type;
    void *host, *device, *array;
    size_t pitch, height;
};

struct Copy {
    Side from, to;
    size_t width, height, depth;
};

static int *start(const char *soname)
{
    library = dlopen(soname, RTLD_NOW);
    int *device, values[] = {0, 1, 2, 3, 4, 5, 6, 7};
    OK(CALL(hipMalloc, &device, sizeof values));
    OK(CALL(hipMemcpyHtoD, device, values, sizeof values));
    return device;
}

static void launch(void *graph)
{
    void *executable;
    OK(CALL(hipGraphInstantiateWithFlags, &executable, graph, 0UL));
    OK(CALL(hipGraphLaunch, executable, nullptr));
    OK(CALL(hipDeviceSynchronize));
}

SCENARIO(rocm_6)
{
    int *device = start("libamdhip64.so.6"), got[2] = {};
    struct {
        void *to;
        size_t pitch;
        unsigned value, element_size;
        size_t width, height;
    } fill = {device + 7, 0, 70, 4, 1, 1};
    Copy copy = {{4, 1, 0, 0, DEVICE, 0, device, 0, 8, 2}, {0, 0, 0, 0, HOST, got}, 4, 1, 2}, back;
    void *graph, *first, *second;
    OK(CALL(hipGraphCreate, &graph, 0));
    OK(CALL(hipDrvGraphAddMemsetNode, &first, graph, nullptr, 0UL, &fill, &graph));
    OK(CALL(hipDrvGraphAddMemcpyNode, &second, graph, &first, 1UL, &copy, &graph));
    launch(graph);
    EXPECT(got[0] == 3 && got[1] == 70);
    OK(CALL(hipDrvGraphMemcpyNodeGetParams, second, &back));
    EXPECT(back.from.type == DEVICE && back.from.x == 4 && back.to.host == got && back.depth == 2);

    HIP_ARRAY_DESCRIPTOR wanted = {8, 2, HIP_AD_FORMAT_FLOAT, 2}, described;
    void *array;
    int type;
    OK(CALL(hipArrayCreate, &array, &wanted));
    OK(CALL(hipArrayGetDescriptor, &described, array));
    EXPECT(described.Height == 2 && described.NumChannels == 2);
    OK(CALL(hipPointerGetAttribute, &type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, array));
    EXPECT(type == ARRAY);
}

struct NodeParameters {
    int type, reserved[3];
    union {
        long long room[30];
        hipMemsetParams fill;
        struct {
            int type, handle_types, location_type, device;
            char rest[72];
            void *accesses;
            size_t access_count, size;
            int *pointer;
        } allocate;
    };
};

SCENARIO(rocm_7)
{
    int *device = start("libamdhip64.so.7"), got[3] = {};
    void *graph, *nodes[4];
    OK(CALL(hipGraphCreate, &graph, 0));
    NodeParameters allocation = {10}, fill = {2};
    allocation.allocate = {1, 0, 1, 0, {}, nullptr, 0, 64};
    OK(CALL(hipGraphAddNode, &nodes[0], graph, nullptr, 0UL, &allocation));
    int *inner = allocation.allocate.pointer;
    fill.fill = {inner, 4, 1, 0, 9, 16};
    OK(CALL(hipGraphAddNode, &nodes[1], graph, &nodes[0], 1UL, &fill));
    OK(CALL(hipGraphAddMemcpyNode1D, &nodes[2], graph, &nodes[1], 1UL, device, inner, 4UL, 4));
    OK(CALL(hipGraphAddMemFreeNode, &nodes[3], graph, &nodes[2], 1UL, inner));
    launch(graph);
    uint64_t used, most_used;
    OK(CALL(hipDeviceGetGraphMemAttribute, 0, 0, &used));
    OK(CALL(hipDeviceGetGraphMemAttribute, 0, 1, &most_used));
    EXPECT(used == 0 && most_used == 64);

    struct {
        int operation;
        void *pointer;
        uint64_t value, rest[3];
    } operations[] = {{2, device + 5, 50}, {1, device + 5, 50}};
    OK(CALL(hipStreamBatchMemOp, nullptr, 2, operations, 0));
    void *tos[] = {got, got + 1}, *froms[] = {device, device + 5};
    size_t sizes[] = {4, 8}, failed;
    OK(CALL(hipMemcpyBatchAsync, tos, froms, sizes, 2UL, nullptr, nullptr, 0UL, &failed, nullptr));
    EXPECT(got[0] == 9 && got[1] == 50 && got[2] == 6);
    OK(CALL(hipHostRegister, got, sizeof got, 0));
    FAILS(CALL(hipHostRegister, got, sizeof got, 0), hipErrorHostMemoryAlreadyRegistered);
}
