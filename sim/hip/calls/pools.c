// Allocation in stream order. A pool keeps nothing back, so that a late access is always a
// fault.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/machine.h"

enum {
    POOL_REUSE_INTERNAL = 3, // the first three are flags
    POOL_RELEASE_THRESHOLD,
    POOL_RESERVED,
    POOL_RESERVED_HIGH,
    POOL_USED,
    POOL_USED_HIGH
};
enum { ALLOCATION_PINNED = 1, LOCATION_DEVICE = 1, ACCESS_READ_WRITE = 3 };

struct HipPool {
    uint64_t attributes[POOL_USED_HIGH + 1];
};

typedef struct {
    int type, device;
} Location;

typedef struct {
    int type, handle_types;
    Location location;
} PoolProperties;

static HipPool *default_pool, *current_pool;

static HipPool *pool_new(void)
{
    const HipPool fresh = {{0, true, true, true}};
    return handle_add(g_memdup2(&fresh, sizeof fresh), HANDLE_POOL);
}

static HipPool *device_pool(bool is_default)
{
    default_pool = default_pool != NULL ? default_pool : pool_new();
    return is_default || !handle_is(current_pool, HANDLE_POOL) ? default_pool : current_pool;
}

static void count_use(HipPool *pool, uint64_t change)
{
    uint64_t *attributes = pool->attributes;
    attributes[POOL_RESERVED] = attributes[POOL_USED] += change;
    attributes[POOL_RESERVED_HIGH] = MAX(attributes[POOL_RESERVED_HIGH], attributes[POOL_USED]);
    attributes[POOL_USED_HIGH] = MAX(attributes[POOL_USED_HIGH], attributes[POOL_USED]);
}

static HipError allocate(void **pointer, size_t size, HipPool *pool, HipStream *handle)
{
    HipStream *stream;
    TRY(handle_is(pool, HANDLE_POOL) ? GIVE(pointer, NULL) : hipErrorInvalidValue);
    TRY(find_stream(handle, &stream));
    if (size == 0)
        return hipSuccess;
    TRY(allocation_new(KIND_DEVICE, size, 0, NULL, pointer));
    ((AllocationInfo *)allocation_at(*pointer)->client_data)->pool = pool;
    count_use(pool, size);
    return stream->capture != NULL ? submit(handle, &(NodeWork){.type = NODE_ALLOCATE}, false)
                                   : hipSuccess;
}

// A graph has its memory at the same address in each launch, so there it is never freed.
static HipError release(void *pointer, HipStream *handle)
{
    HipStream *stream;
    TRY(find_stream(handle, &stream));
    const Allocation *allocation = allocation_at(pointer);
    if (allocation == NULL || allocation->base != (uintptr_t)pointer ||
        allocation->client_data == NULL) {
        report_bad_free(pointer);
        return hipErrorInvalidValue;
    }
    HipPool *pool = ((const AllocationInfo *)allocation->client_data)->pool;
    if (handle_is(pool, HANDLE_POOL))
        count_use(pool, -allocation->size);
    NodeWork work = {.type = NODE_FREE};
    if (stream->capture == NULL)
        work.command = (Command){COMMAND_FREE, caller, .to = {.start = pointer}};
    return submit(handle, &work, false);
}

HIP(hipMallocAsync, (void **pointer, size_t size, HipStream *stream),
    allocate(pointer, size, device_pool(false), stream))
HIP(hipMallocFromPoolAsync, (void **pointer, size_t size, HipPool *pool, HipStream *stream),
    allocate(pointer, size, pool, stream))
HIP(hipFreeAsync, (void *pointer, HipStream *stream),
    pointer != NULL ? release(pointer, stream) : hipSuccess)

static HipError check_location(const Location *location)
{
    return location != NULL && location->type == LOCATION_DEVICE && location->device == 0
               ? hipSuccess
               : hipErrorInvalidValue;
}

static HipError create(HipPool **pool, const PoolProperties *properties)
{
    if (properties == NULL || properties->type != ALLOCATION_PINNED)
        return hipErrorInvalidValue;
    TRY(check_location(&properties->location));
    return GIVE(pool, pool_new());
}

static HipError destroy(HipPool *pool)
{
    if (!handle_is(pool, HANDLE_POOL) || pool == default_pool)
        return hipErrorInvalidValue;
    handle_remove(pool);
    g_free(pool);
    return hipSuccess;
}

static HipError check_attribute(const HipPool *pool, uint32_t attribute, const void *value)
{
    return handle_is(pool, HANDLE_POOL) && attribute >= 1 && attribute <= POOL_USED_HIGH &&
                   value != NULL
               ? hipSuccess
               : hipErrorInvalidValue;
}

static size_t size_of(uint32_t attribute)
{
    return attribute <= POOL_REUSE_INTERNAL ? sizeof(int) : sizeof(uint64_t);
}

static HipError give_attribute(const HipPool *pool, uint32_t attribute, void *value)
{
    TRY(check_attribute(pool, attribute, value));
    memcpy(value, &pool->attributes[attribute], size_of(attribute));
    return hipSuccess;
}

// Of the counts, only the high marks can be set, and only to zero.
static HipError set_attribute(HipPool *pool, uint32_t attribute, const void *value)
{
    TRY(check_attribute(pool, attribute, value));
    uint64_t number = 0;
    memcpy(&number, value, size_of(attribute));
    if (attribute == POOL_RESERVED || attribute == POOL_USED ||
        (attribute > POOL_RESERVED && number != 0))
        return hipErrorInvalidValue;
    pool->attributes[attribute] = number;
    return hipSuccess;
}

static HipError choose(int device, HipPool *pool)
{
    if (device != 0 || !handle_is(pool, HANDLE_POOL))
        return hipErrorInvalidValue;
    current_pool = pool;
    return hipSuccess;
}

HIP(hipMemPoolCreate, (HipPool * *pool, const PoolProperties *properties), create(pool, properties))
HIP(hipMemPoolDestroy, (HipPool * pool), destroy(pool))
HIP(hipMemPoolTrimTo, (HipPool * pool, UNUSED size_t kept),
    handle_is(pool, HANDLE_POOL) ? hipSuccess : hipErrorInvalidValue)
HIP(hipMemPoolGetAttribute, (HipPool * pool, uint32_t attribute, void *value),
    give_attribute(pool, attribute, value))
HIP(hipMemPoolSetAttribute, (HipPool * pool, uint32_t attribute, void *value),
    set_attribute(pool, attribute, value))
HIP(hipMemPoolGetAccess, (int *access, HipPool *pool, const Location *location),
    handle_is(pool, HANDLE_POOL) && check_location(location) == hipSuccess
        ? GIVE(access, ACCESS_READ_WRITE)
        : hipErrorInvalidValue)
HIP(hipMemPoolSetAccess, (HipPool * pool, const Location *location, size_t count),
    handle_is(pool, HANDLE_POOL) && count == 1 ? check_location(location) : hipErrorInvalidValue)
HIP(hipDeviceGetDefaultMemPool, (HipPool * *pool, int device),
    device == 0 ? GIVE(pool, device_pool(true)) : hipErrorInvalidDevice)
HIP(hipDeviceGetMemPool, (HipPool * *pool, int device),
    device == 0 ? GIVE(pool, device_pool(false)) : hipErrorInvalidValue)
HIP(hipDeviceSetMemPool, (int device, HipPool *pool), choose(device, pool))
