// Hints about managed memory. They are kept for a whole allocation, and change nothing.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"

static HipError find_range(const void *pointer, size_t size, int device, AllocationInfo **info)
{
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL || size == 0 || allocation->client_data == NULL ||
        !allocation_holds(allocation, (uintptr_t)pointer, size))
        return hipErrorInvalidValue;
    *info = allocation->client_data;
    return device == 0 || device == HOST_DEVICE ? hipSuccess : hipErrorInvalidDevice;
}

// The device cannot reach it, as without XNACK.
static bool is_pageable(const void *pointer, size_t size)
{
    Located place;
    return size > 0 && locate(pointer, size, NULL, NULL, &place) && place.allocation == NULL;
}

static HipError advise(const void *pointer, size_t size, int advice, int device)
{
    enum {
        READ_MOSTLY = 1,
        LOCATION = 3,
        ACCESSED_BY = 5,
        COARSE_GRAIN = 100
    }; // the next unsets each
    AllocationInfo unkept;
    AllocationInfo *info = &unkept;
    if (!is_pageable(pointer, size))
        TRY(find_range(pointer, size, advice < LOCATION && runtime.rocm_major >= 6 ? 0 : device,
                       &info));
    if (advice == READ_MOSTLY || advice == READ_MOSTLY + 1)
        info->is_read_mostly = advice == READ_MOSTLY;
    else if (advice == LOCATION || advice == LOCATION + 1)
        info->preferred_location = advice == LOCATION ? device : NO_DEVICE;
    else if (advice == ACCESSED_BY || advice == ACCESSED_BY + 1)
        info->accessed_by = advice == ACCESSED_BY ? device : NO_DEVICE;
    else if (advice == COARSE_GRAIN || advice == COARSE_GRAIN + 1)
        info->is_coarse_grained = advice == COARSE_GRAIN;
    else
        return hipErrorInvalidValue;
    return hipSuccess;
}

static HipError prefetch(const void *pointer, size_t size, int device, HipStream *handle)
{
    AllocationInfo *info;
    HipStream *stream;
    if (is_pageable(pointer, size))
        return device == HOST_DEVICE ? find_stream(handle, &stream) : hipErrorNotSupported;
    TRY(find_range(pointer, size, device, &info));
    info->last_prefetch = device;
    return find_stream(handle, &stream);
}

static bool is_coarse_grained(const AllocationInfo *info)
{
    enum { DEVICE_FINE_GRAINED = 1, DEVICE_UNCACHED = 3, HOST_NON_COHERENT_BIT = 31 };
    if (info->kind == KIND_DEVICE)
        return info->flags != DEVICE_FINE_GRAINED && info->flags != DEVICE_UNCACHED;
    return info->is_coarse_grained || info->flags >> HOST_NON_COHERENT_BIT;
}

static HipError give_hint(int *out, size_t out_size, int attribute, const void *pointer,
                          size_t size)
{
    enum { READ_MOSTLY = 1, LOCATION, ACCESSED_BY, LAST_PREFETCH, COHERENCY = 100 };
    AllocationInfo *info;
    TRY(find_range(pointer, size, 0, &info));
    if (attribute == COHERENCY && out_size == sizeof *out)
        return GIVE(out, is_coarse_grained(info));
    if (info->kind != KIND_MANAGED || out == NULL || out_size == 0 || out_size % sizeof *out != 0 ||
        attribute < READ_MOSTLY || attribute > LAST_PREFETCH ||
        (attribute != ACCESSED_BY && out_size != sizeof *out))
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

// Managed memory is attached whole.
static HipError attach(HipStream *handle, const void *pointer, size_t size, uint32_t flags)
{
    enum { ATTACH_GLOBAL = 1, ATTACH_HOST, ATTACH_SINGLE = 4 };
    if (!is_shared_memory(pointer) || (size != 0 && size != allocation_at(pointer)->size) ||
        (flags != ATTACH_GLOBAL && flags != ATTACH_HOST &&
         (flags != ATTACH_SINGLE || handle == NULL)))
        return hipErrorInvalidValue;
    HipStream *stream;
    return find_stream(handle, &stream);
}

// All the host's kinds of location are one here.
static int device_of(HipLocation location)
{
    return location.type == LOCATION_DEVICE ? location.device
           : location.type >= LOCATION_HOST ? HOST_DEVICE
                                            : NO_DEVICE;
}

HIP(hipMemAdvise_v2, (const void *pointer, size_t size, int advice, HipLocation location),
    advise(pointer, size, advice, device_of(location)))
HIP(hipMemPrefetchAsync_v2,
    (const void *pointer, size_t size, HipLocation location, uint32_t flags, HipStream *stream),
    flags == 0 ? prefetch(pointer, size, device_of(location), stream) : hipErrorInvalidValue)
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
HIP(hipStreamAttachMemAsync, (HipStream * stream, void *pointer, size_t size, uint32_t flags),
    attach(stream, pointer, size, flags))
