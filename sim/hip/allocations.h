// What HIP knows of each allocation, and what a program's pointer leads to.
#pragma once

#include "sim/hip/runtime.h"

typedef enum { KIND_DEVICE, KIND_PINNED, KIND_MANAGED, KIND_REGISTERED } AllocationKind;

typedef struct HipPool HipPool;

enum { HOST_DEVICE = -1, NO_DEVICE = -2 };

// An Allocation's client data. A module's image has none.
typedef struct {
    AllocationKind kind;
    uint32_t flags;
    uint64_t id;
    HipPool *pool;
    bool is_read_mostly, is_coarse_grained;
    int preferred_location, accessed_by, last_prefetch; // devices
    Caller origin;
    bool is_synchronous;    // the host waits for copies and fills without "Async"
    uint32_t registrations; // beyond the first
    // Of a graph's memory:
    uint32_t node_count;
    bool is_allocated;
} AllocationInfo;

// `host` is what is registered.
HipError allocation_new(AllocationKind kind, size_t size, uint32_t flags, void *host,
                        void **pointer);
HipError allocation_map(void *address, void *host, size_t size, bool is_read_only);
void allocation_release(Allocation *allocation, const Caller *call);
void allocations_release_all(void);

// Addresses that are the device's, although nothing may be mapped there. A size of 0 ends that.
void allocations_reserve(void *start, size_t size);

uint64_t allocations_device_bytes(void);
bool allocations_are_shared(void); // whether the host and the device have any in common

// The live one that holds the pointer, or NULL.
static inline Allocation *allocation_at(const void *pointer)
{
    return memory_find(runtime.memory, (uintptr_t)pointer);
}

// The one that a free of this pointer would release, or NULL.
static inline Allocation *allocation_starting_at(const void *pointer)
{
    Allocation *allocation = allocation_at(pointer);
    return allocation != NULL && allocation->base == (uintptr_t)pointer &&
                   allocation->client_data != NULL
               ? allocation
               : NULL;
}

static inline AllocationInfo allocation_info(const Allocation *allocation)
{
    const AllocationInfo *info = allocation->client_data;
    return info != NULL ? *info : (AllocationInfo){.kind = KIND_DEVICE};
}

static inline AllocationKind allocation_kind(const Allocation *allocation)
{
    return allocation_info(allocation).kind;
}

static inline bool is_shared_memory(const void *pointer)
{
    return allocation_at(pointer) != NULL && allocation_kind(allocation_at(pointer)) != KIND_DEVICE;
}

static inline bool is_device_memory(const void *pointer)
{
    return allocation_at(pointer) != NULL && allocation_kind(allocation_at(pointer)) == KIND_DEVICE;
}

// As the program's release of ROCm numbers it.
int memory_type_number(HipMemoryType type);

typedef struct {
    Allocation *allocation; // NULL for the host's own memory
    uint64_t address;
    uint8_t *host;
} Located;

// Whether the process has memory in all of the range.
bool host_has(const void *pointer, size_t size);

// False for a range that leaves its allocation, is in a freed one, or is nowhere. If `call` is not
// NULL, that is reported as its error.
bool locate(const void *pointer, size_t size, const Caller *call, const char *verb, Located *place);

static inline bool is_on_device(const Located *place)
{
    return place->allocation != NULL && allocation_kind(place->allocation) == KIND_DEVICE;
}

// For a free of a pointer that starts no live allocation: an error, if it was one of the device's.
void report_bad_free(const void *pointer);
