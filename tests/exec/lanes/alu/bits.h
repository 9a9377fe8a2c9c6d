// Bit-by-bit definitions for the scalar and the vector tests.
#pragma once

#include <stdint.h>

// Counts up from bit 0, or down from the top, to the first bit of that value. -1 if there is none.
static inline int32_t find_bit(uint64_t bits, int width, uint64_t wanted, int from_top)
{
    for (int i = 0; i < width; i++)
        if ((bits >> (from_top ? width - 1 - i : i) & 1) == wanted)
            return i;
    return -1;
}

static inline uint64_t reversed(uint64_t bits, int width)
{
    uint64_t result = 0;
    for (int i = 0; i < width; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

static inline uint64_t low_field(uint64_t bits, uint32_t width)
{
    return width >= 64 ? bits : bits % (UINT64_C(1) << width);
}

static inline uint64_t extended_field(uint64_t bits, uint32_t width)
{
    if (width == 0 || width >= 64 || (bits >> (width - 1) & 1) == 0)
        return low_field(bits, width);
    return low_field(bits, width) - (UINT64_C(1) << width);
}
