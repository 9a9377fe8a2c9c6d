// Allocating, registering and freeing.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/graph_memory.h"

enum { PITCH_ALIGNMENT = 256, ATTACH_GLOBAL = 1, ATTACH_HOST = 2 };
enum { DEVICE_SIGNAL = 2, LAST_DEVICE_FLAG = 4, SIGNAL_BYTES = 8 };
enum { REGISTER_FLAGS = 0xf };
#define HOST_COHERENCE_FLAGS 0xc0000000U

static HipError allocate(AllocationKind kind, void **pointer, size_t size, uint32_t flags)
{
    TRY(check_no_capture());
    TRY(GIVE(pointer, NULL));
    return size > 0 ? allocation_new(kind, size, flags, NULL, pointer) : hipSuccess;
}

static HipError allocate_pinned(void **pointer, size_t size, uint32_t flags)
{
    if ((flags & HOST_COHERENCE_FLAGS) == HOST_COHERENCE_FLAGS)
        return hipErrorInvalidValue;
    return allocate(KIND_PINNED, pointer, size, flags);
}

// A signal lies in the host's memory.
static HipError allocate_with_flags(void **pointer, size_t size, uint32_t flags)
{
    if (flags > LAST_DEVICE_FLAG || (flags == DEVICE_SIGNAL && size != SIGNAL_BYTES))
        return hipErrorInvalidValue;
    return allocate(flags == DEVICE_SIGNAL ? KIND_PINNED : KIND_DEVICE, pointer, size, flags);
}

static HipError allocate_pitched(void **pointer, size_t *pitch, HipExtent extent)
{
    TRY(pointer != NULL ? GIVE(pitch, 0) : hipErrorInvalidValue);
    size_t row;
    size_t size;
    if (__builtin_add_overflow(extent.width, -extent.width % PITCH_ALIGNMENT, &row) ||
        __builtin_mul_overflow(row, extent.height, &size) ||
        __builtin_mul_overflow(size, extent.depth, &size))
        return hipErrorOutOfMemory;
    *pitch = row;
    return allocate(KIND_DEVICE, pointer, size, 0);
}

static HipError allocate_3d(HipPitchedPointer *result, HipExtent extent)
{
    TRY(GIVE(result, ((HipPitchedPointer){NULL, 0, extent.width, extent.height})));
    return allocate_pitched(&result->pointer, &result->pitch, extent);
}

HIP(hipMalloc, (void **pointer, size_t size), allocate(KIND_DEVICE, pointer, size, 0))
HIP(hipExtMallocWithFlags, (void **pointer, size_t size, uint32_t flags),
    allocate_with_flags(pointer, size, flags))
HIP(hipMallocPitch, (void **pointer, size_t *pitch, size_t width, size_t height),
    allocate_pitched(pointer, pitch, (HipExtent){width, height, 1}))
HIP(hipMemAllocPitch,
    (void **pointer, size_t *pitch, size_t width, size_t height, uint32_t element),
    width > 0 && height > 0 && (element == 4 || element == 8 || element == 16)
        ? allocate_pitched(pointer, pitch, (HipExtent){width, height, 1})
        : hipErrorInvalidValue)
HIP(hipMalloc3D, (HipPitchedPointer * result, HipExtent extent), allocate_3d(result, extent))
HIP(hipHostMalloc, (void **pointer, size_t size, uint32_t flags),
    allocate_pinned(pointer, size, flags))
HIP(hipHostAlloc, (void **pointer, size_t size, uint32_t flags),
    allocate_pinned(pointer, size, flags))
HIP(hipExtHostAlloc, (void **pointer, size_t size, uint32_t flags),
    allocate_pinned(pointer, size, flags))
HIP(hipMallocHost, (void **pointer, size_t size), allocate_pinned(pointer, size, 0))
HIP(hipMemAllocHost, (void **pointer, size_t size), allocate_pinned(pointer, size, 0))
HIP(hipMallocManaged, (void **pointer, size_t size, uint32_t flags),
    size > 0 && (flags == ATTACH_GLOBAL || flags == ATTACH_HOST)
        ? allocate(KIND_MANAGED, pointer, size, flags)
        : hipErrorInvalidValue)

// It first waits for the whole device, as AMD's runtime does.
static HipError release(void *pointer, bool is_registered)
{
    TRY(check_no_capture());
    HipError pending = queue_wait_for_all();
    Allocation *allocation = allocation_starting_at(pointer);
    if (allocation == NULL)
        report_bad_free(pointer);
    if (allocation == NULL || (allocation_kind(allocation) == KIND_REGISTERED) != is_registered) {
        runtime.pending_error = pending;
        return is_registered ? hipErrorHostMemoryNotRegistered : hipErrorInvalidValue;
    }
    HipError error = hipSuccess;
    if (is_graph_memory(pointer))
        error = graph_memory_free(pointer);
    else
        allocation_release(allocation, &caller);
    return pending != hipSuccess ? pending : error;
}

static HipError release_pinned(void *pointer)
{
    const Allocation *allocation = allocation_at(pointer);
    if (allocation != NULL && allocation_kind(allocation) == KIND_DEVICE)
        return hipErrorInvalidValue;
    return pointer != NULL ? release(pointer, false) : hipSuccess;
}

HIP(hipFree, (void *pointer), pointer != NULL ? release(pointer, false) : hipSuccess)
HIP(hipHostFree, (void *pointer), release_pinned(pointer))
HIP(hipFreeHost, (void *pointer), release_pinned(pointer))

// Before ROCm 7, memory can be registered again.
static HipError register_host(void *host, size_t size, uint32_t flags)
{
    const Allocation *other = allocation_at(host);
    if (host == NULL || size == 0 || !host_has(host, size) || (flags & ~REGISTER_FLAGS) != 0 ||
        (other != NULL && allocation_kind(other) != KIND_REGISTERED))
        return hipErrorInvalidValue;
    TRY(check_no_capture());
    if (other != NULL && allocation_holds(other, (uintptr_t)host, size) && runtime.rocm_major < 7) {
        ((AllocationInfo *)other->client_data)->registrations++;
        return hipSuccess;
    }
    void *pointer;
    return allocation_new(KIND_REGISTERED, size, flags, host, &pointer);
}

static HipError unregister_host(void *host)
{
    const Allocation *allocation = allocation_at(host);
    if (allocation == NULL || allocation_kind(allocation) != KIND_REGISTERED)
        return host == NULL ? hipErrorInvalidValue : hipErrorHostMemoryNotRegistered;
    if (allocation_info(allocation).registrations == 0)
        return release(GSIZE_TO_POINTER(allocation->base), true);
    ((AllocationInfo *)allocation->client_data)->registrations--;
    return queue_wait_for_all();
}

HIP(hipHostRegister, (void *host, size_t size, uint32_t flags), register_host(host, size, flags))
HIP(hipHostUnregister, (void *host), unregister_host(host))
