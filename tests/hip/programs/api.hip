// What the calls for memory, streams and modules do, and their errors as AMD's runtime gives them.
#include "scenario.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <numeric>

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

__global__ void add_index(int *data)
{
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    data[index] += index; // here: kernel_after_unmap
}

static std::vector<int> counting(size_t count)
{
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

// Element (x, y) of 8 x 4 holds 8 * y + x.
static hipArray_t counting_array()
{
    hipArray_t array;
    hipChannelFormatDesc format = hipCreateChannelDesc<int>();
    OK(hipMallocArray(&array, &format, 8, 4));
    OK(hipMemcpy2DToArray(array, 0, 0, counting(32).data(), 32, 32, 4, hipMemcpyHostToDevice));
    return array;
}

SCENARIO(array_copies)
{
    hipArray_t array = counting_array(), other = counting_array();
    EXPECT(array->width == 8 && array->height == 4 && array->depth == 0 && array->desc.x == 32);
    std::vector<int> got(6, -1);
    OK(hipMemcpy2DFromArray(got.data(), 12, array, 4, 2, 8, 2, hipMemcpyDeviceToHost));
    EXPECT((got == std::vector<int>{17, 18, -1, 25, 26, -1}));
    OK(hipMemcpyFromArray(got.data(), array, 24, 1, 24, hipMemcpyDeviceToHost));
    EXPECT((got == std::vector<int>{14, 15, 16, 17, 18, 19}));

    hipMemcpy3DParms copy = {};
    copy.srcArray = array;
    copy.srcPos = make_hipPos(5, 3, 0);
    copy.dstArray = other;
    copy.dstPos = make_hipPos(1, 0, 0);
    copy.extent = make_hipExtent(3, 1, 1);
    copy.kind = hipMemcpyDeviceToDevice;
    OK(hipMemcpy3D(&copy));
    int value = 77;
    OK(hipMemcpyHtoA(other, 20, &value, 4));
    OK(hipMemcpyAtoH(got.data(), other, 0, 24));
    EXPECT((got == std::vector<int>{0, 29, 30, 31, 4, 77}));

    OK(hipFreeArray(other));
    FAILS(hipFreeArray(other), hipErrorContextIsDestroyed);
    FAILS(hipMemcpy3D(&copy), hipErrorInvalidValue);
}

SCENARIO(array_shapes)
{
    hipArray_t array;
    hipChannelFormatDesc format = hipCreateChannelDesc(16, 16, 0, 0, hipChannelFormatKindFloat);
    EXPECT(format.y == 16 && format.z == 0 && format.f == hipChannelFormatKindFloat);
    FAILS(hipMallocArray(&array, &format, 0, 4), hipErrorInvalidValue);
    FAILS(hipMallocArray(&array, &format, 16385, 4), hipErrorInvalidValue);
    FAILS(hipMallocArray(&array, &format, 4, 4, hipArrayCubemap), hipErrorInvalidValue);
    FAILS(hipMalloc3DArray(&array, &format, make_hipExtent(4, 0, 4), 0), hipErrorInvalidValue);
    OK(hipMalloc3DArray(&array, &format, make_hipExtent(4, 0, 4), hipArrayLayered));
    EXPECT(array->Format == HIP_AD_FORMAT_HALF && array->NumChannels == 2);
    format.z = 16;
    FAILS(hipMallocArray(&array, &format, 4, 4), hipErrorInvalidValue);
}

SCENARIO(beyond_an_array_row)
{
    int got[8];
    hipArray_t array = counting_array();
    hipMemcpyKind kind = hipMemcpyDeviceToHost;
    hipMemcpy2DFromArray(got, 32, array, 4, 0, 32, 1, kind); // here: beyond_an_array_row
}

SCENARIO(driver_copies)
{
    std::vector<int> values = counting(24), got(4, -1);
    int *device = device_array(24);
    OK(hipMemcpy(device, values.data(), 96, hipMemcpyHostToDevice));
    HIP_MEMCPY3D cube = {};
    cube.srcMemoryType = hipMemoryTypeDevice;
    cube.srcDevice = device;
    cube.srcPitch = 16, cube.srcHeight = 3;
    cube.srcXInBytes = 4, cube.srcY = 2;
    cube.dstMemoryType = hipMemoryTypeHost;
    cube.dstHost = got.data();
    cube.WidthInBytes = 8, cube.Height = 1, cube.Depth = 2;
    OK(hipDrvMemcpy3D(&cube));
    EXPECT((got == std::vector<int>{9, 10, 21, 22}));
    cube.srcDevice = values.data();
    FAILS(hipDrvMemcpy3D(&cube), hipErrorInvalidValue);

    hip_Memcpy2D plane = {};
    plane.srcMemoryType = hipMemoryTypeArray;
    plane.srcArray = counting_array();
    plane.srcXInBytes = 8, plane.srcY = 1;
    plane.dstMemoryType = hipMemoryTypeHost;
    plane.dstHost = got.data();
    plane.dstPitch = 8;
    plane.WidthInBytes = 8, plane.Height = 2;
    OK(hipMemcpyParam2D(&plane));
    EXPECT((got == std::vector<int>{10, 11, 18, 19}));
    FAILS(hipMemcpyParam2D(nullptr), hipErrorInvalidValue);
    FAILS(hipMemcpy(got.data(), values.data(), 4, hipMemcpyHostToDevice), hipErrorInvalidValue);
}

static char *page_before_a_hole()
{
    char *pages = (char *)mmap(0, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    munmap(pages + 4096, 4096);
    return pages;
}

SCENARIO(copy_from_a_hole)
{
    int *device = device_array(2048);
    char *page = page_before_a_hole();
    hipMemcpy(device, page, 8192, hipMemcpyDefault); // here: copy_from_a_hole
    FAILS(hipGetLastError(), hipErrorInvalidValue);
}

SCENARIO(host_memory)
{
    char *page = page_before_a_hole();
    FAILS(hipHostRegister(page, 8192, 0), hipErrorInvalidValue);
    OK(hipHostRegister(page, 4096, 0));
    OK(hipHostRegister(page, 64, 0));
    OK(hipHostUnregister(page));
    add_index<<<1, 64>>>((int *)page);
    OK(hipHostUnregister(page));
    EXPECT(((int *)page)[63] == 63);
    FAILS(hipHostUnregister(page), hipErrorHostMemoryNotRegistered);

    uint64_t *signal;
    FAILS(hipExtMallocWithFlags((void **)&signal, 4, hipMallocSignalMemory), hipErrorInvalidValue);
    OK(hipExtMallocWithFlags((void **)&signal, 8, hipMallocSignalMemory));
    OK(hipStreamWriteValue64(0, signal, 5, 0));
    OK(hipDeviceSynchronize());
    EXPECT(*signal == 5);
}

static const hipMemLocation DEVICE = {hipMemLocationTypeDevice, 0};

// Two pages of addresses, each with memory of its own.
static int *mapped_pages(hipMemGenericAllocationHandle_t handles[2])
{
    hipMemAllocationProp properties = {};
    properties.type = hipMemAllocationTypePinned;
    properties.location = DEVICE;
    char *start;
    OK(hipMemAddressReserve((void **)&start, 1 << 30, 1 << 21, nullptr, 0));
    EXPECT((uintptr_t)start % (1 << 21) == 0);
    hipMemAccessDesc access = {DEVICE, hipMemAccessFlagsProtReadWrite};
    for (int i = 0; i < 2; i++) {
        OK(hipMemCreate(&handles[i], 4096, &properties, 0));
        OK(hipMemMap(start + 4096 * i, 4096, 0, handles[i], 0));
        OK(hipMemSetAccess(start + 4096 * i, 4096, &access, 1));
    }
    OK(hipMemset(start, 0, 8192));
    return (int *)start;
}

SCENARIO(virtual_memory)
{
    hipMemGenericAllocationHandle_t handles[2];
    int *start = mapped_pages(handles);
    add_index<<<8, 256>>>(start);
    std::vector<int> got(2048);
    OK(hipMemcpy(got.data(), start, 8192, hipMemcpyDeviceToHost));
    EXPECT(got == counting(2048));
    FAILS(hipMemMap(start, 4096, 0, handles[1], 0), hipErrorInvalidValue);

    OK(hipMemUnmap(start, 8192));
    OK(hipMemMap(start, 4096, 0, handles[1], 0));
    OK(hipMemRelease(handles[1]));
    hipMemAccessDesc access = {DEVICE, hipMemAccessFlagsProtRead};
    OK(hipMemSetAccess(start, 4096, &access, 1));
    EXPECT(fetch(start + 1) == 1025);
    OK(hipMemUnmap(start, 4096));
    OK(hipMemAddressFree(start, 1 << 30));
}

SCENARIO(kernel_after_unmap)
{
    hipMemGenericAllocationHandle_t handles[2];
    int *start = mapped_pages(handles);
    OK(hipMemUnmap(start + 1024, 4096));
    add_index<<<8, 256>>>(start);
}

SCENARIO(copy_to_reserved)
{
    hipMemGenericAllocationHandle_t handles[2];
    int *start = mapped_pages(handles), value = 0;
    hipMemcpy(start + 4096, &value, 4, hipMemcpyDefault); // here: copy_to_reserved
}

static uint64_t pool_count(hipMemPool_t pool, hipMemPoolAttr attribute)
{
    uint64_t value;
    OK(hipMemPoolGetAttribute(pool, attribute, &value));
    return value;
}

SCENARIO(pool_counts)
{
    hipMemPool_t pool;
    OK(hipDeviceGetDefaultMemPool(&pool, 0));
    uint64_t threshold = 3 << 20;
    OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
    hipStream_t stream = new_stream();
    void *pointer;
    OK(hipMallocAsync(&pointer, 2 << 20, stream));
    OK(hipFreeAsync(pointer, stream));
    OK(hipStreamSynchronize(stream));
    EXPECT(pool_count(pool, hipMemPoolAttrUsedMemCurrent) == 0);
    EXPECT(pool_count(pool, hipMemPoolAttrReservedMemCurrent) == 2 << 20);
    OK(hipMemPoolTrimTo(pool, 0));
    EXPECT(pool_count(pool, hipMemPoolAttrReservedMemCurrent) == 0);
}

SCENARIO(queries)
{
    int *data = device_array(64);
    hipStream_t stream = new_stream();
    hipEvent_t before, after;
    OK(hipEventCreate(&before));
    OK(hipEventCreate(&after));
    OK(hipEventRecord(before, stream));
    add_index<<<1, 64, 0, stream>>>(data);
    OK(hipEventRecord(after, stream));
    OK(hipEventQuery(before));
    FAILS(hipStreamQuery(0), hipErrorNotReady);
    FAILS(hipStreamQuery(stream), hipErrorNotReady);
    OK(hipStreamQuery(new_stream(hipStreamNonBlocking)));
    float milliseconds;
    FAILS(hipEventElapsedTime(&milliseconds, before, after), hipErrorNotReady);
    while (hipEventQuery(after) == hipErrorNotReady) {
    }
    add_index<<<1, 64, 0, new_stream()>>>(data); // the query has ordered it
    OK(hipDeviceSynchronize());
    add_index<<<1, 64, 0, stream>>>(data);
    OK(hipStreamSynchronize(stream));
    OK(hipStreamQuery(stream));
    OK(hipStreamDestroy(stream));
    FAILS(hipStreamQuery(stream), hipErrorContextIsDestroyed);
    add_index<<<1, 64, 0, stream>>>(data);
    FAILS(hipGetLastError(), hipErrorInvalidValue);
}

SCENARIO(cu_masks)
{
    hipDeviceProp_t device;
    OK(hipGetDeviceProperties(&device, 0));
    uint32_t wanted[] = {0x50}, got[16] = {};
    hipStream_t stream;
    OK(hipExtStreamCreateWithCUMask(&stream, 1, wanted));
    OK(hipExtStreamGetCUMask(stream, 16, got));
    EXPECT(got[0] == 0x50 && got[1] == 0);
    FAILS(hipExtStreamGetCUMask(stream, 0, got), hipErrorInvalidValue);
    wanted[0] = 0;
    OK(hipExtStreamCreateWithCUMask(&stream, 1, wanted));
    OK(hipExtStreamGetCUMask(stream, 16, got));
    int units = 0;
    for (uint32_t word : got)
        units += __builtin_popcount(word);
    EXPECT(units == device.multiProcessorCount);
}

SCENARIO(handle_in_a_child)
{
    hipIpcMemHandle_t handle;
    void *pointer;
    OK(hipIpcGetMemHandle(&handle, device_array(1)));
    FAILS(hipIpcOpenMemHandle(&pointer, handle, 0), hipErrorInvalidContext);
    if (fork() == 0)
        _exit(hipIpcOpenMemHandle(&pointer, handle, 0)); // here: handle_in_a_child
    int status;
    wait(&status);
    EXPECT(WEXITSTATUS(status) == hipErrorNotSupported);
}

// The test builds the module.
SCENARIO(module_with_managed_variable)
{
    hipModule_t module;
    hipFunction_t function;
    OK(hipModuleLoad(&module, "managed.co"));
    OK(hipModuleGetFunction(&function, module, "triple"));
    int *values;
    size_t size;
    OK(hipModuleGetGlobal((void **)&values, &size, module, "values"));
    EXPECT(size == 12 && values[2] == 7);
    FAILS(hipModuleLaunchKernel(0, 1, 1, 1, 3, 1, 1, 0, 0, 0, 0), hipErrorInvalidHandle);
    OK(hipModuleLaunchKernel(function, 1, 1, 1, 3, 1, 1, 0, 0, 0, 0));
    OK(hipDeviceSynchronize());
    EXPECT(values[0] == 15 && values[2] == 21);
    OK(hipModuleUnload(module));
}
