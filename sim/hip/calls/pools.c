// Allocation in stream order. A pool only counts what it would keep back, and gives out no address
// twice, so that a late access is always a fault.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/graph_memory.h"
#include "sim/hip/machine.h"
#include "sim/hip/work.h"

enum {
    POOL_REUSE_INTERNAL = 3, // the first three are flags
    POOL_RELEASE_THRESHOLD,
    POOL_RESERVED,
    POOL_RESERVED_HIGH,
    POOL_USED,
    POOL_USED_HIGH
};
enum { ACCESS_READ_WRITE = 3 };

struct HipPool {
    uint64_t attributes[POOL_USED_HIGH + 1];
    StreamClock *frees; // until the host has waited for these, it gives nothing back
};

static HipPool *default_pool, *current_pool;

static HipPool *pool_new(void)
{
    const HipPool fresh = {.attributes = {0, true, true, true}};
    return handle_add(g_memdup2(&fresh, sizeof fresh), HANDLE_POOL);
}

static HipPool *device_pool(bool is_default)
{
    default_pool = default_pool != NULL ? default_pool : pool_new();
    return is_default || !handle_is(current_pool, HANDLE_POOL) ? default_pool : current_pool;
}

static HipError trim(HipPool *pool, uint64_t kept)
{
    if (!handle_is(pool, HANDLE_POOL))
        return hipErrorInvalidValue;
    uint64_t *reserved = &pool->attributes[POOL_RESERVED];
    if (queue_has_waited_for(pool->frees))
        *reserved = MAX(MIN(*reserved, kept), pool->attributes[POOL_USED]);
    return hipSuccess;
}

static void count_use(HipPool *pool, uint64_t change)
{
    uint64_t *attributes = pool->attributes;
    trim(pool, attributes[POOL_RELEASE_THRESHOLD]);
    attributes[POOL_USED] += change;
    attributes[POOL_RESERVED] = MAX(attributes[POOL_RESERVED], attributes[POOL_USED]);
    attributes[POOL_RESERVED_HIGH] = MAX(attributes[POOL_RESERVED_HIGH], attributes[POOL_RESERVED]);
    attributes[POOL_USED_HIGH] = MAX(attributes[POOL_USED_HIGH], attributes[POOL_USED]);
}

static HipError capture_allocation(void **pointer, size_t size, HipStream *handle)
{
    HipAllocateParameters parameters = {{ALLOCATION_PINNED, .location = {LOCATION_DEVICE, 0}},
                                        .size = size};
    g_auto(NodeWork) work = {0};
    TRY(work_of_allocation(&work, &parameters));
    TRY(submit(handle, &work, false));
    return GIVE(pointer, parameters.pointer);
}

static HipError allocate(void **pointer, size_t size, HipPool *pool, HipStream *handle)
{
    HipStream *stream;
    TRY(handle_is(pool, HANDLE_POOL) ? GIVE(pointer, NULL) : hipErrorInvalidValue);
    TRY(find_stream(handle, &stream));
    if (size == 0)
        return hipSuccess;
    if (stream->capture != NULL)
        return capture_allocation(pointer, size, handle);
    TRY(allocation_new(KIND_DEVICE, size, 0, NULL, pointer));
    ((AllocationInfo *)allocation_at(*pointer)->client_data)->pool = pool;
    count_use(pool, size);
    return hipSuccess;
}

static HipError release(void *pointer, HipStream *handle)
{
    HipStream *stream;
    TRY(find_stream(handle, &stream));
    const Allocation *allocation = allocation_starting_at(pointer);
    if (allocation == NULL) {
        report_bad_free(pointer);
        return hipErrorInvalidValue;
    }
    if (stream->capture != NULL) {
        g_auto(NodeWork) work = {0};
        TRY(work_of_free(&work, pointer));
        return submit(handle, &work, false);
    }
    if (is_graph_memory(pointer))
        return graph_memory_free(pointer);
    HipPool *pool = ((const AllocationInfo *)allocation->client_data)->pool;
    if (handle_is(pool, HANDLE_POOL))
        count_use(pool, -allocation->size);
    TRY(queue_submit(stream, &(Command){COMMAND_FREE, caller, .to = {.start = pointer}}, false));
    if (handle_is(pool, HANDLE_POOL))
        stream_clock_join(&pool->frees, stream->clock);
    return hipSuccess;
}

HIP(hipMallocAsync, (void **pointer, size_t size, HipStream *stream),
    allocate(pointer, size, device_pool(false), stream))
HIP(hipMallocFromPoolAsync, (void **pointer, size_t size, HipPool *pool, HipStream *stream),
    allocate(pointer, size, pool, stream))
HIP(hipFreeAsync, (void *pointer, HipStream *stream),
    pointer != NULL ? release(pointer, stream) : hipSuccess)

static HipError create(HipPool **pool, const HipPoolProperties *properties)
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
    stream_clock_clear(&pool->frees);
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

static HipError give_attribute(HipPool *pool, uint32_t attribute, void *value)
{
    TRY(check_attribute(pool, attribute, value));
    trim(pool, pool->attributes[POOL_RELEASE_THRESHOLD]);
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

HIP(hipMemPoolCreate, (HipPool * *pool, const HipPoolProperties *properties),
    create(pool, properties))
HIP(hipMemPoolDestroy, (HipPool * pool), destroy(pool))
HIP(hipMemPoolTrimTo, (HipPool * pool, size_t kept), trim(pool, kept))
HIP(hipMemPoolGetAttribute, (HipPool * pool, uint32_t attribute, void *value),
    give_attribute(pool, attribute, value))
HIP(hipMemPoolSetAttribute, (HipPool * pool, uint32_t attribute, void *value),
    set_attribute(pool, attribute, value))
HIP(hipMemPoolGetAccess, (int *access, HipPool *pool, const HipLocation *location),
    handle_is(pool, HANDLE_POOL) && check_location(location) == hipSuccess
        ? GIVE(access, ACCESS_READ_WRITE)
        : hipErrorInvalidValue)
HIP(hipMemPoolSetAccess, (HipPool * pool, const HipLocation *location, size_t count),
    handle_is(pool, HANDLE_POOL) && count == 1 ? check_location(location) : hipErrorInvalidValue)
HIP(hipDeviceGetDefaultMemPool, (HipPool * *pool, int device),
    device == 0 ? GIVE(pool, device_pool(true)) : hipErrorInvalidDevice)
HIP(hipDeviceGetMemPool, (HipPool * *pool, int device),
    device == 0 ? GIVE(pool, device_pool(false)) : hipErrorInvalidValue)
HIP(hipDeviceSetMemPool, (int device, HipPool *pool), choose(device, pool))

static HipError give_graph_count(int device, uint32_t which, uint64_t *value)
{
    TRY(check_device(device));
    return which < GRAPH_COUNTS ? GIVE(value, graph_memory_counts[which]) : hipErrorInvalidValue;
}

static HipError reset_graph_mark(int device, uint32_t which, const uint64_t *value)
{
    TRY(check_device(device));
    if ((which != GRAPH_USED_HIGH && which != GRAPH_RESERVED_HIGH) || value == NULL || *value != 0)
        return hipErrorInvalidValue;
    graph_memory_counts[which] = 0;
    return hipSuccess;
}

HIP(hipDeviceGetGraphMemAttribute, (int device, uint32_t which, uint64_t *value),
    give_graph_count(device, which, value))
HIP(hipDeviceSetGraphMemAttribute, (int device, uint32_t which, const uint64_t *value),
    reset_graph_mark(device, which, value))
HIP(hipDeviceGraphMemTrim, (int device), check_device(device))
