// What a buffer descriptor says of addresses and bounds. Sources: "Buffer Addressing" and "Range
// Checking" in AMD's ISA manuals; Mesa's ac_descriptors.c where they are silent; and the
// measurements in AMD's rocjitsu (addr_calc_buffer.h, buffer_format.cpp) where they are wrong.
#pragma once

#include "sim/exec/lanes/memory/memory.h"

typedef struct {
    uint64_t base;
    uint32_t stride, records;
    uint32_t swizzle_bytes; // 0 if it is not swizzled
    uint32_t index_stride;
    uint32_t format; // as a typed instruction would encode it
    uint32_t bounds_mode;
    uint16_t selects;
    bool adds_lane, is_bound;
} Resource;

// A lane is in range if its index and its offset are each below their limit.
typedef struct {
    int64_t index_limit, offset_limit;
    bool counts_last_byte;  // the offset tested is that of the last byte, not the first
    bool counts_whole_path; // it includes what the index contributes
} Bounds;

typedef struct {
    Resource resource;
    Bounds bounds;
    uint64_t start; // with soffset
    uint32_t index[MAX_LANES], offset[MAX_LANES];
    const uint32_t *pointer; // the register pair of addr64, or NULL
} Addressing;

Resource ON_PATH(read_resource)(const Wave *wave, const Inst *inst);
Bounds ON_PATH(bounds_of)(const Target *target, const Resource *resource, uint32_t flags,
                          uint32_t soffset);

// Sets index, offset and pointer, once the resource is known.
static inline void read_lanes(const Wave *wave, const Inst *inst, Addressing *addressing)
{
    static const uint32_t zeros[MAX_LANES];
    uint32_t flags = inst->memory.flags;
    const Operand *operand = &inst->src[SRC_ADDRESS];
    const uint32_t *first = operand_is_vector(operand) ? wave_vector(wave, operand->reg) : zeros;
    const uint32_t *last = operand->dwords > 1 && first != zeros ? first + lanes_of(wave) : first;
    const uint32_t *index = flags & MEMORY_IDXEN ? first : zeros;
    const uint32_t *offset = flags & MEMORY_OFFEN ? last : zeros;
    uint32_t lane_factor = addressing->resource.adds_lane;
    for (uint32_t lane = 0; lane < lanes_of(wave); lane++) {
        addressing->index[lane] = index[lane] + lane * lane_factor;
        addressing->offset[lane] = offset[lane] + (uint32_t)inst->memory.offset;
    }
    addressing->pointer = (flags & MEMORY_ADDR64) && last != first ? first : NULL;
}
