// The device's memory: allocations, and the one translation from an address to its allocation.
//
// It changes only while no wave runs, so any number of threads may translate at once.
#pragma once

#include "sim/model/address_space.h"
#include "sim/model/program.h"

typedef enum {
    HOLDS_BUFFER,
    HOLDS_CONSTANTS,  // a buffer that may only be read
    HOLDS_IMAGE,      // a module's code and variables
    HOLDS_LAUNCH_DATA // kernel arguments or the dispatch packet, which kernels only read
} Holding;

typedef enum {
    BACKING_PRIVATE, // the host has it at another address
    BACKING_SHARED,  // the host has it at the same address
    BACKING_BORROWED // it is the client's, and not one byte beside it may be touched
} Backing;

// What a kernel's malloc has made of an allocation.
typedef enum { HEAP_NONE, HEAP_BLOCK, HEAP_SLAB } HeapUse;

typedef struct {
    uint64_t base, size;
    uint8_t *host;     // NULL once it is freed
    uint64_t physical; // the base as the timing model sees it, whatever the host's layout
    Holding holds;
    Backing backing;
    const Program *program; // of an image
    char *name;
    char *freed_at;
    uint64_t host_bytes; // that wavesim holds for it
    uint64_t *defined;   // a bit for each byte that has been written; NULL if all count as that
    // The device library's own records, which it shares by rules of its own, from the base.
    uint64_t library_offset, library_bytes;
    HeapUse heap_use;
    bool is_new; // the launch in progress made it, so to undo that launch is to free it
    void *client_data;
} Allocation;

// Zeros are the defaults.
typedef struct {
    uint64_t size;
    const char *name;
    const Program *program; // whose image it is to hold
    bool is_read_only;
    bool starts_undefined; // its zeros stand for garbage
    Backing backing;
    void *host;         // what is borrowed
    uint64_t address;   // where it must lie; 0 for anywhere
    uint64_t alignment; // of an address that is not given, if 1 MiB is too little
} AllocationRequest;

typedef struct Memory Memory;

Memory *memory_new(void);
void memory_free(Memory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_free)

// What is not borrowed starts as zeros.
Allocation *memory_allocate(Memory *memory, const AllocationRequest *request, GError **error);

// `where` completes "freed at", for the faults to come. It may be NULL.
void memory_release(Memory *memory, Allocation *allocation, const char *where);

// Makes it look freed, but keeps its bytes. Taking `freed_at` away undoes that, and must come
// before memory_release.
void memory_withdraw(Memory *memory, Allocation *allocation, const char *where);

// After a rewind, the addresses given out since the mark are given out again. They must be free.
typedef struct {
    uint64_t next, count;
} MemoryMark;

MemoryMark memory_mark(const Memory *memory);
void memory_rewind(Memory *memory, MemoryMark mark);

// Replaces what lies at KERNARG_ADDRESS or DISPATCH_ADDRESS.
void memory_set_launch_data(Memory *memory, uint64_t base, const void *bytes, size_t size);

// Each gives the live allocation that holds or starts at the address, or NULL. The second takes
// the host's address of one that is shared or borrowed.
Allocation *memory_find(const Memory *memory, uint64_t address);
Allocation *memory_find_by_host(const Memory *memory, const void *host);

// The allocation, live or freed, that an address is in or was most likely meant for; or NULL.
const Allocation *memory_nearest(const Memory *memory, uint64_t address);

// Where an access of `size` bytes went wrong, as "12 bytes before the start of buffer 'y'".
char *memory_describe_fault(const Memory *memory, uint64_t address, uint64_t size);

// Whether it lies where only the device has memory, live or not.
bool memory_is_device_address(uint64_t address);

uint64_t memory_buffer_bytes(const Memory *memory); // of all live buffers
uint64_t memory_capacity(void);                     // the host's

// Changes whenever an earlier translation may have become wrong.
uint64_t memory_generation(const Memory *memory);

bool allocation_is_writable(const Allocation *allocation, uint64_t address, uint64_t size);

static inline bool allocation_holds(const Allocation *allocation, uint64_t address, uint64_t size)
{
    uint64_t offset = address - allocation->base;
    return offset <= allocation->size && size <= allocation->size - offset;
}

// Whether [low, high) lies in the device library's own records.
static inline bool allocation_is_librarys(const Allocation *allocation, uint64_t low, uint64_t high)
{
    uint64_t start = allocation->base + allocation->library_offset;
    return low - start < allocation->library_bytes && high - start <= allocation->library_bytes;
}

static inline uint8_t *allocation_host(const Allocation *allocation, uint64_t address)
{
    return allocation->host + (address - allocation->base);
}

// One thread's recent translations. Zeros are an empty one.
enum { TLB_BITS = 8, TLB_GRANULE_BITS = 20 };

typedef struct {
    const Allocation *entries[1 << TLB_BITS];
} Tlb;

// As memory_find.
static inline const Allocation *memory_translate(const Memory *memory, Tlb *tlb, uint64_t address)
{
    uint64_t hash = (address >> TLB_GRANULE_BITS) * UINT64_C(0x9e3779b97f4a7c15);
    const Allocation **entry = &tlb->entries[hash >> (64 - TLB_BITS)];
    if (G_UNLIKELY(*entry == NULL || address - (*entry)->base >= (*entry)->size))
        *entry = memory_find(memory, address);
    return *entry;
}
