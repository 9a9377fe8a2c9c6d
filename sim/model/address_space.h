// The fixed places of the simulated 48-bit address space. sim/exec/memory.h has all that moves.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Fixed places lie this far apart, so that no overrun of one lands in the next.
#define PLACE_SPACING (UINT64_C(1) << 36)
#define PLACE(number) ((number) * PLACE_SPACING + PLACE_SPACING / 2)

#define PROGRAM_ADDRESS PLACE(1) // until a context moves the program
#define KERNARG_ADDRESS PLACE(2)
#define DISPATCH_ADDRESS PLACE(3)
#define QUEUE_ADDRESS (DISPATCH_ADDRESS + DISPATCH_QUEUE_OFFSET)
#define SCRATCH_ADDRESS PLACE(4) // a wave's own lies at its offset, and it can reach no other
enum { DISPATCH_QUEUE_OFFSET = 256 };

// What hidden arguments point to. They share the place of the dispatch packet.
#define HOSTCALL_ADDRESS (DISPATCH_ADDRESS + (UINT64_C(1) << 32))
#define HEAP_TABLE_ADDRESS (DISPATCH_ADDRESS + (UINT64_C(2) << 32))
#define GRID_SYNC_ADDRESS (DISPATCH_ADDRESS + (UINT64_C(3) << 32))
#define PRINTF_BUFFER_ADDRESS (DISPATCH_ADDRESS + (UINT64_C(4) << 32)) // nothing lies there

// SH_MEM_BASES holds only bits 63:48 of an aperture, so these lie above all memory.
#define LDS_APERTURE (UINT64_C(1) << 48)
#define SCRATCH_APERTURE (UINT64_C(2) << 48)

// A launch file's buffers have fixed places too, since its values may hold their addresses.
enum { FIRST_BUFFER_PLACE = 5, MAX_BUFFERS = 2048 - FIRST_BUFFER_PLACE };
#define MAX_BUFFER_BYTES (UINT64_C(1) << 34)

static inline uint64_t buffer_address(uint32_t index)
{
    return PLACE((uint64_t)FIRST_BUFFER_PLACE + index);
}

// Whether an address belongs to a fixed place or an aperture, if only as an overrun.
static inline bool is_at_place(uint64_t address, uint64_t place)
{
    return address / PLACE_SPACING == place / PLACE_SPACING;
}
