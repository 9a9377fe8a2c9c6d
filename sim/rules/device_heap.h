// How the malloc of AMD's device library lays out its memory. Source: ockl/src/dm.cl of
// ROCm-Device-Libs; the figures are the same in the bitcode of ROCm 5.2 and 6.4.
//
// It asks the host for each request over 3,072 bytes. Smaller ones get a block in a slab, which it
// also asks for, and which it then enters in a table with a compare-and-swap. A slab starts with
// its kind, which gives the size of its blocks, and has a bit for each block that is in use.
#pragma once

#include "sim/model/program.h"

enum {
    SLAB_BYTES = 1 << 21, // and its alignment
    SLAB_BITS_OFFSET = 16,
    SLAB_LIST_BYTES = 256 * 24, // the table has one for each kind, and can point to more
    HEAP_TABLE_BYTES = 1 << 17  // what a runtime provides
};

typedef struct {
    uint32_t first_block, block_bytes;
} SlabLayout;

// False if the slab's first word is no kind.
bool slab_layout(const uint8_t *slab, SlabLayout *layout);

static inline bool slab_block_is_used(const uint8_t *slab, uint32_t block)
{
    return slab[SLAB_BITS_OFFSET + block / 8] >> block % 8 & 1;
}

// Before code object 5 the table is a variable of the program. NULL if it has none.
const Variable *heap_table_of(const Program *program);
