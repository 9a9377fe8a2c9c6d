// The device's memory: an allocation for each region in use.
#pragma once

#include "sim/model/address_space.h"
#include "sim/model/launch.h"

typedef struct {
    uint8_t *host;
    uint64_t size;
} Allocation;

typedef struct Memory {
    const Plan *plan;
    uint32_t region_count;
    Allocation regions[]; // by Region; size 0 where there is nothing
} Memory;

// The program's image and the buffers as the plan starts them.
Memory *memory_new(const Plan *plan, GError **error);
Memory *memory_clone(const Memory *memory, GError **error);
void memory_free(Memory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_free)

// Replaces what a region holds.
bool memory_set_region(Memory *memory, Region region, const void *bytes, size_t size,
                       GError **error);

// Where a driver's table of scratch descriptors follows the image: PAL's must be near the code.
uint64_t memory_table_offset(const Program *program);

bool memory_is_writable(const Memory *memory, uint64_t address, uint64_t size);

// Where an access of `size` bytes went wrong, as "12 bytes past the end of buffer 'y'".
char *memory_describe_fault(const Memory *memory, uint64_t address, uint64_t size);
