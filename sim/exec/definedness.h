// What an allocation that starts as garbage has been given since.
//
// Allocation.defined has a bit for each byte that holds a defined value. Any other byte was never
// written, or a kernel has stored garbage there, and then its GarbageByte says so.
#pragma once

#include "sim/exec/memory.h"
#include "sim/exec/page_table.h"

enum { GARBAGE_ORIGIN_BITS = 23 };

// In the monitor's terms. Zeros for a byte that was never written; stale for a defined one.
typedef struct {
    uint32_t delta : 8;
    uint32_t is_computed : 1;
    uint32_t origin : GARBAGE_ORIGIN_BITS;
} GarbageByte;

// The host has written these bytes.
void allocation_define(Allocation *allocation, uint64_t address, uint64_t size);

// It has copied them. `from` is NULL for its own memory.
void allocation_copy_definedness(Allocation *to, uint64_t to_address, const Allocation *from,
                                 uint64_t from_address, uint64_t size);

// The rest need an allocation that has a bitmap. Its pages are counted from its base.

// NULL if no garbage was ever stored to the page.
const GarbageByte *allocation_garbage(const Allocation *allocation, uint64_t page);

// Never NULL. It moves the bitmap and the other pages, so no wave may be running.
GarbageByte *allocation_make_garbage(Allocation *allocation, uint64_t page);

// The base of the allocation whose unwritten bytes a copy last brought to the page, or 0.
uint64_t allocation_copied_from(const Allocation *allocation, uint64_t page);

// The word behind the bitmap has this bit if every byte is known to be defined. That spares most
// accesses a look at the bitmap, which seldom lies in the host's cache.
#define ALL_DEFINED (UINT64_C(1) << 63)

static inline uint64_t *allocation_summary(const Allocation *allocation)
{
    return &allocation->defined[allocation->size / 64 + 1];
}

static inline bool allocation_is_all_defined(const Allocation *allocation)
{
    return __atomic_load_n(allocation_summary(allocation), __ATOMIC_RELAXED) & ALL_DEFINED;
}

// Before a byte becomes undefined. Any number of threads may call it at once.
static inline void allocation_expect_garbage(const Allocation *allocation)
{
    if (allocation_is_all_defined(allocation))
        __atomic_fetch_and(allocation_summary(allocation), ~ALL_DEFINED, __ATOMIC_RELAXED);
}

// Sets ALL_DEFINED if the bitmap allows it. No wave may be running.
void allocation_summarise(Allocation *allocation);

static inline uint32_t allocation_page_bytes(const Allocation *allocation, uint64_t page)
{
    return (uint32_t)MIN(PAGE_BYTES, allocation->size - page * PAGE_BYTES);
}

static inline bool allocation_is_defined_at(const Allocation *allocation, uint64_t offset)
{
    return __atomic_load_n(&allocation->defined[offset / 64], __ATOMIC_RELAXED) >> offset % 64 & 1;
}
