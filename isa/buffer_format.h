// The formats of typed buffer accesses, as a descriptor or a tbuffer instruction gives them.
#pragma once

#include "isa/target.h"

// The bits of each component, highest first, numbered as before gfx10.
typedef enum {
    DATA_FORMAT_INVALID,
    DATA_FORMAT_8,
    DATA_FORMAT_16,
    DATA_FORMAT_8_8,
    DATA_FORMAT_32,
    DATA_FORMAT_16_16,
    DATA_FORMAT_10_11_11,
    DATA_FORMAT_11_11_10,
    DATA_FORMAT_10_10_10_2,
    DATA_FORMAT_2_10_10_10,
    DATA_FORMAT_8_8_8_8,
    DATA_FORMAT_32_32,
    DATA_FORMAT_16_16_16_16,
    DATA_FORMAT_32_32_32,
    DATA_FORMAT_32_32_32_32,
    DATA_FORMAT_RESERVED
} DataFormat;

typedef enum {
    NUMBER_FORMAT_UNORM,
    NUMBER_FORMAT_SNORM,
    NUMBER_FORMAT_USCALED,
    NUMBER_FORMAT_SSCALED,
    NUMBER_FORMAT_UINT,
    NUMBER_FORMAT_SINT,
    NUMBER_FORMAT_SNORM_OGL, // reserved from gfx8 on
    NUMBER_FORMAT_FLOAT
} NumberFormat;

typedef struct {
    DataFormat data;
    NumberFormat number;
} BufferFormat;

// code is the one format field of RDNA, and before that dfmt + 16 * nfmt. A code that RDNA leaves
// unassigned gives DATA_FORMAT_INVALID.
BufferFormat buffer_format(const Target *target, uint32_t code);

// Where a descriptor's second dword says that the buffer is swizzled. A 1 there is for dwords, or
// for the size in the descriptor's own field.
static inline uint32_t buffer_swizzle_shift(const Target *target)
{
    return target_has(target, FEATURE_TWO_SWIZZLE_BITS) ? 30 : 31;
}
