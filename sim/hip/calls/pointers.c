// What a program can ask about a pointer, and its hints about managed memory.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"

#include <string.h>

typedef struct {
    int type, device;
    void *device_pointer, *host_pointer;
    int is_managed;
    uint32_t flags;
} PointerAttributes;

typedef enum {
    POINTER_MEMORY_TYPE = 2,
    POINTER_DEVICE_POINTER,
    POINTER_HOST_POINTER,
    POINTER_SYNC_MEMOPS = 6,
    POINTER_BUFFER_ID,
    POINTER_IS_MANAGED,
    POINTER_DEVICE,
    POINTER_RANGE_START = 11,
    POINTER_RANGE_SIZE,
    POINTER_IS_MAPPED,
    POINTER_ACCESS_FLAGS = 16,
    POINTER_POOL
} PointerAttribute;

static AllocationInfo info_of(const Allocation *allocation)
{
    return allocation->client_data != NULL ? *(AllocationInfo *)allocation->client_data
                                           : (AllocationInfo){0};
}

// ROCm 5 counts from the host, and has no type for managed memory.
static int type_of(AllocationKind kind)
{
    if (runtime.rocm_major < 6)
        return kind == KIND_DEVICE;
    return kind == KIND_DEVICE    ? MEMORY_TYPE_DEVICE
           : kind == KIND_MANAGED ? MEMORY_TYPE_MANAGED
                                  : MEMORY_TYPE_HOST;
}

static HipError give_attributes(PointerAttributes *attributes, void *pointer)
{
    TRY(pointer != NULL ? GIVE(attributes, (PointerAttributes){.device = NO_DEVICE})
                        : hipErrorInvalidValue);
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL)
        return runtime.rocm_major < 6 ? hipErrorInvalidValue : hipSuccess;
    AllocationInfo info = info_of(allocation);
    *attributes = (PointerAttributes){
        type_of(info.kind),        0,         pointer, info.kind != KIND_DEVICE ? pointer : NULL,
        info.kind == KIND_MANAGED, info.flags};
    return hipSuccess;
}

static HipError give_attribute(void *out, PointerAttribute attribute, void *pointer)
{
    const Allocation *allocation = allocation_at(pointer);
    if (out == NULL || allocation == NULL)
        return hipErrorInvalidValue;
    AllocationInfo info = info_of(allocation);
    switch (attribute) {
    case POINTER_MEMORY_TYPE:
        return GIVE((int *)out, type_of(info.kind == KIND_MANAGED ? KIND_PINNED : info.kind));
    case POINTER_HOST_POINTER:
        return info.kind != KIND_DEVICE ? GIVE((void **)out, pointer) : hipErrorInvalidValue;
    case POINTER_DEVICE_POINTER:
        return GIVE((void **)out, pointer);
    case POINTER_SYNC_MEMOPS:
    case POINTER_IS_MAPPED:
        return GIVE((bool *)out, true);
    case POINTER_IS_MANAGED:
        return GIVE((bool *)out, info.kind == KIND_MANAGED);
    case POINTER_BUFFER_ID:
        return GIVE((uint32_t *)out, (uint32_t)info.id);
    case POINTER_DEVICE:
        return GIVE((int *)out, 0);
    case POINTER_RANGE_START:
        return GIVE((uint64_t *)out, allocation->base);
    case POINTER_RANGE_SIZE:
        return GIVE((uint32_t *)out, (uint32_t)allocation->size);
    case POINTER_ACCESS_FLAGS:
        return GIVE((uint32_t *)out, info.flags);
    case POINTER_POOL:
        return GIVE((HipPool **)out, info.pool);
    }
    // AMD's runtime has none of the others either.
    return attribute > 0 && attribute < POINTER_POOL ? hipErrorNotSupported : hipErrorInvalidValue;
}

static HipError give_each_attribute(uint32_t count, const PointerAttribute *attributes, void **outs,
                                    void *pointer)
{
    if (count == 0 || attributes == NULL || outs == NULL)
        return hipErrorInvalidValue;
    for (uint32_t i = 0; i < count; i++)
        TRY(give_attribute(outs[i], attributes[i], pointer));
    return hipSuccess;
}

HIP(hipPointerGetAttributes, (PointerAttributes * attributes, void *pointer),
    give_attributes(attributes, pointer))
HIP(hipPointerGetAttribute, (void *out, PointerAttribute attribute, void *pointer),
    give_attribute(out, attribute, pointer))
HIP(hipDrvPointerGetAttributes,
    (uint32_t count, const PointerAttribute *attributes, void **outs, void *pointer),
    give_each_attribute(count, attributes, outs, pointer))

static HipError give_range(uint64_t *base, size_t *size, const void *pointer)
{
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL)
        return hipErrorNotFound;
    if (base != NULL)
        *base = allocation->base;
    if (size != NULL)
        *size = allocation->size;
    return hipSuccess;
}

static bool is_on_host(const void *pointer)
{
    return allocation_at(pointer) != NULL && allocation_kind(allocation_at(pointer)) != KIND_DEVICE;
}

HIP(hipMemGetAddressRange, (uint64_t *base, size_t *size, void *pointer),
    give_range(base, size, pointer))
HIP(hipMemPtrGetInfo, (void *pointer, size_t *size),
    allocation_at(pointer) != NULL ? GIVE(size, allocation_at(pointer)->size)
                                   : hipErrorInvalidValue)
HIP(hipHostGetDevicePointer, (void **pointer, void *host, uint32_t flags),
    flags == 0 && is_on_host(host) ? GIVE(pointer, host) : hipErrorInvalidValue)
HIP(hipHostGetFlags, (uint32_t *flags, void *host),
    is_on_host(host) ? GIVE(flags, info_of(allocation_at(host)).flags) : hipErrorInvalidValue)

// Hints are kept for a whole allocation, and change nothing.

static HipError find_range(const void *pointer, size_t size, int device, AllocationInfo **info)
{
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL || size == 0 || allocation->client_data == NULL ||
        !allocation_holds(allocation, (uintptr_t)pointer, size))
        return hipErrorInvalidValue;
    *info = allocation->client_data;
    return device == 0 || device == HOST_DEVICE ? hipSuccess : hipErrorInvalidDevice;
}

static HipError advise(const void *pointer, size_t size, int advice, int device)
{
    enum {
        READ_MOSTLY = 1,
        LOCATION = 3,
        ACCESSED_BY = 5,
        COARSE_GRAIN = 100
    }; // the next unsets each
    AllocationInfo *info;
    TRY(find_range(pointer, size, advice < LOCATION ? 0 : device, &info));
    if (advice == READ_MOSTLY || advice == READ_MOSTLY + 1)
        info->is_read_mostly = advice == READ_MOSTLY;
    else if (advice == LOCATION || advice == LOCATION + 1)
        info->preferred_location = advice == LOCATION ? device : NO_DEVICE;
    else if (advice == ACCESSED_BY || advice == ACCESSED_BY + 1)
        info->accessed_by = advice == ACCESSED_BY ? device : NO_DEVICE;
    else if (advice != COARSE_GRAIN && advice != COARSE_GRAIN + 1)
        return hipErrorInvalidValue;
    return hipSuccess;
}

static HipError prefetch(const void *pointer, size_t size, int device, HipStream *handle)
{
    AllocationInfo *info;
    HipStream *stream;
    TRY(find_range(pointer, size, device, &info));
    info->last_prefetch = device;
    return find_stream(handle, &stream);
}

static HipError give_hint(int *out, size_t out_size, int attribute, const void *pointer,
                          size_t size)
{
    enum { READ_MOSTLY = 1, LOCATION, ACCESSED_BY, LAST_PREFETCH };
    AllocationInfo *info;
    TRY(find_range(pointer, size, 0, &info));
    if (out == NULL || out_size == 0 || out_size % sizeof *out != 0 || attribute < READ_MOSTLY ||
        attribute > LAST_PREFETCH || (attribute != ACCESSED_BY && out_size != sizeof *out))
        return hipErrorInvalidValue;
    const int values[] = {0, info->is_read_mostly, info->preferred_location, info->accessed_by,
                          info->last_prefetch};
    for (size_t i = 0; i < out_size / sizeof *out; i++)
        out[i] = i == 0 ? values[attribute] : NO_DEVICE;
    return hipSuccess;
}

static HipError give_hints(int **outs, const size_t *sizes, const int *attributes, size_t count,
                           const void *pointer, size_t size)
{
    if (outs == NULL || sizes == NULL || attributes == NULL || count == 0)
        return hipErrorInvalidValue;
    for (size_t i = 0; i < count; i++)
        TRY(give_hint(outs[i], sizes[i], attributes[i], pointer, size));
    return hipSuccess;
}

static HipError attach(HipStream *handle, const void *pointer)
{
    HipStream *stream;
    return is_on_host(pointer) ? find_stream(handle, &stream) : hipErrorInvalidValue;
}

HIP(hipMemAdvise, (const void *pointer, size_t size, int advice, int device),
    advise(pointer, size, advice, device))
HIP(hipMemPrefetchAsync, (const void *pointer, size_t size, int device, HipStream *stream),
    prefetch(pointer, size, device, stream))
HIP(hipMemRangeGetAttribute,
    (int *out, size_t out_size, int attribute, const void *pointer, size_t size),
    give_hint(out, out_size, attribute, pointer, size))
HIP(hipMemRangeGetAttributes,
    (int **outs, const size_t *sizes, const int *attributes, size_t count, const void *pointer,
     size_t size),
    give_hints(outs, sizes, attributes, count, pointer, size))
HIP(hipStreamAttachMemAsync,
    (HipStream * stream, void *pointer, UNUSED size_t size, UNUSED uint32_t flags),
    attach(stream, pointer))
