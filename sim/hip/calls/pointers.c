// What a program can ask about a pointer.
#include "sim/hip/allocations.h"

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

static int type_of(AllocationKind kind)
{
    return memory_type_number(kind == KIND_DEVICE    ? MEMORY_TYPE_DEVICE
                              : kind == KIND_MANAGED ? MEMORY_TYPE_MANAGED
                                                     : MEMORY_TYPE_HOST);
}

static HipError give_attributes(PointerAttributes *attributes, void *pointer)
{
    TRY(pointer != NULL ? GIVE(attributes, (PointerAttributes){.device = NO_DEVICE})
                        : hipErrorInvalidValue);
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL)
        return runtime.rocm_major < 6 ? hipErrorInvalidValue : hipSuccess;
    AllocationInfo info = allocation_info(allocation);
    *attributes = (PointerAttributes){
        type_of(info.kind),        0,         pointer, info.kind != KIND_DEVICE ? pointer : NULL,
        info.kind == KIND_MANAGED, info.flags};
    return hipSuccess;
}

// Of a pointer that HIP does not know, each attribute reads as nothing.
static HipError give_unknown(void *out, PointerAttribute attribute, const void *pointer)
{
    static const uint8_t sizes[POINTER_POOL + 1] = {
        [POINTER_MEMORY_TYPE] = 4, [POINTER_DEVICE_POINTER] = 8, [POINTER_HOST_POINTER] = 8,
        [POINTER_SYNC_MEMOPS] = 1, [POINTER_BUFFER_ID] = 4,      [POINTER_IS_MANAGED] = 1,
        [POINTER_RANGE_START] = 8, [POINTER_RANGE_SIZE] = 4,     [POINTER_IS_MAPPED] = 1,
        [POINTER_ACCESS_FLAGS] = 4};
    if (attribute == POINTER_MEMORY_TYPE && handle_is(pointer, HANDLE_ARRAY))
        return GIVE((int *)out, memory_type_number(MEMORY_TYPE_ARRAY));
    if (attribute == POINTER_DEVICE)
        *(int *)out = NO_DEVICE;
    else if (attribute <= POINTER_POOL)
        memset(out, 0, sizes[attribute]);
    return hipErrorInvalidValue;
}

static HipError give_attribute(void *out, PointerAttribute attribute, void *pointer)
{
    if (out == NULL || pointer == NULL)
        return hipErrorInvalidValue;
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL)
        return give_unknown(out, attribute, pointer);
    AllocationInfo info = allocation_info(allocation);
    switch (attribute) {
    case POINTER_MEMORY_TYPE:
        return GIVE((int *)out, type_of(info.kind == KIND_MANAGED ? KIND_PINNED : info.kind));
    case POINTER_HOST_POINTER:
        return info.kind != KIND_DEVICE ? GIVE((void **)out, pointer)
                                        : give_unknown(out, attribute, pointer);
    case POINTER_DEVICE_POINTER:
        return GIVE((void **)out, pointer);
    case POINTER_SYNC_MEMOPS:
        return GIVE((bool *)out, info.is_synchronous || runtime.rocm_major < 6);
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
        return runtime.rocm_major >= 7 ? GIVE((HipPool **)out, info.pool) : hipErrorNotSupported;
    }
    // AMD's runtime has none of the others either.
    return attribute > 0 && attribute < POINTER_POOL ? hipErrorNotSupported : hipErrorInvalidValue;
}

static HipError give_each_attribute(uint32_t count, const PointerAttribute *attributes, void **outs,
                                    void *pointer)
{
    if (count == 0 || attributes == NULL || outs == NULL || pointer == NULL)
        return hipErrorInvalidValue;
    for (uint32_t i = 0; i < count; i++)
        (void)give_attribute(outs[i], attributes[i], pointer);
    return hipSuccess;
}

static HipError set_attribute(const uint32_t *value, PointerAttribute attribute, void *pointer)
{
    if (value == NULL || pointer == NULL || attribute != POINTER_SYNC_MEMOPS || *value > 1)
        return hipErrorInvalidValue;
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL || allocation->client_data == NULL)
        return hipErrorInvalidDevicePointer;
    ((AllocationInfo *)allocation->client_data)->is_synchronous = *value;
    return hipSuccess;
}

HIP(hipPointerGetAttributes, (PointerAttributes * attributes, void *pointer),
    give_attributes(attributes, pointer))
HIP(hipPointerGetAttribute, (void *out, PointerAttribute attribute, void *pointer),
    give_attribute(out, attribute, pointer))
HIP(hipPointerSetAttribute, (const uint32_t *value, PointerAttribute attribute, void *pointer),
    set_attribute(value, attribute, pointer))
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

HIP(hipMemGetAddressRange, (uint64_t *base, size_t *size, void *pointer),
    give_range(base, size, pointer))
HIP(hipMemPtrGetInfo, (void *pointer, size_t *size),
    allocation_at(pointer) != NULL ? GIVE(size, allocation_at(pointer)->size)
                                   : hipErrorInvalidValue)
HIP(hipHostGetDevicePointer, (void **pointer, void *host, uint32_t flags),
    flags == 0 && is_shared_memory(host) ? GIVE(pointer, host) : hipErrorInvalidValue)
HIP(hipHostGetFlags, (uint32_t *flags, void *host),
    is_shared_memory(host) ? GIVE(flags, allocation_info(allocation_at(host)).flags)
                           : hipErrorInvalidValue)
