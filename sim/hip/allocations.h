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
    bool is_read_mostly;
    int preferred_location, accessed_by, last_prefetch; // devices
} AllocationInfo;

// `host` is what is registered.
HipError allocation_new(AllocationKind kind, size_t size, uint32_t flags, void *host,
                        void **pointer);
void allocation_release(Allocation *allocation, const Caller *call);
void allocations_release_all(void);

uint64_t allocations_device_bytes(void);
bool allocations_are_shared(void); // whether the host and the device have any in common

// The live one that holds the pointer, or NULL.
static inline Allocation *allocation_at(const void *pointer)
{
    return memory_find(runtime.memory, (uintptr_t)pointer);
}

static inline AllocationKind allocation_kind(const Allocation *allocation)
{
    const AllocationInfo *info = allocation->client_data;
    return info != NULL ? info->kind : KIND_DEVICE;
}

typedef struct {
    Allocation *allocation; // NULL for the host's own memory
    uint64_t address;
    uint8_t *host;
} Located;

// False for a range that leaves its allocation or is in a freed one. If `call` is not NULL, that
// is reported as its error.
bool locate(const void *pointer, size_t size, const Caller *call, const char *verb, Located *place);

static inline bool is_on_device(const Located *place)
{
    return place->allocation != NULL && allocation_kind(place->allocation) == KIND_DEVICE;
}

// For a free of a pointer that starts no live allocation: an error, if it was one of the device's.
void report_bad_free(const void *pointer);
