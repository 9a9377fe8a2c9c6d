// Where things lie in the simulated 48-bit address space.
//
// Each allocation has a region of its own, so that an address leads to its allocation by a
// shift, and an access that runs off either end still names it.
#pragma once

#include <stdint.h>

enum { REGION_SHIFT = 36, REGION_LIMIT = 2048 };

typedef enum {
    REGION_NULL,
    REGION_PROGRAM,
    REGION_KERNARG,
    REGION_DISPATCH, // the dispatch packet and the queue
    REGION_SCRATCH,  // a wave's own lies at its offset, and it can reach no other
    REGION_FIRST_BUFFER,
    // SH_MEM_BASES holds only bits 63:48 of an aperture, so these lie above all memory.
    REGION_LDS_APERTURE = 1 << (48 - REGION_SHIFT),
    REGION_SCRATCH_APERTURE = 2 << (48 - REGION_SHIFT)
} Region;

enum { MAX_BUFFERS = REGION_LIMIT - REGION_FIRST_BUFFER };
enum { DISPATCH_QUEUE_OFFSET = 256 };
#define MAX_BUFFER_BYTES (UINT64_C(1) << 34)

static inline uint64_t region_of(uint64_t address)
{
    return address >> REGION_SHIFT;
}

// An allocation starts in the middle of its region.
static inline uint64_t region_base(uint64_t region)
{
    uint64_t middle = region < REGION_LIMIT ? UINT64_C(1) << (REGION_SHIFT - 1) : 0;
    return region << REGION_SHIFT | middle;
}

static inline uint64_t buffer_address(uint32_t index)
{
    return region_base((uint64_t)REGION_FIRST_BUFFER + index);
}
