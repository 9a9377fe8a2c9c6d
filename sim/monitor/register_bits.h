// Bit sets of registers.
#pragma once

#include "sim/exec/wave.h"

// The bits of word `word` that stand for these registers.
static inline uint64_t bits_in_word(uint32_t first, uint32_t count, uint32_t word)
{
    uint32_t start = word * 64;
    return lanes_below(first + count - start) & ~lanes_below(first > start ? first - start : 0);
}

#define FOR_EACH_WORD(word, first, count) \
    for (uint32_t word = (first) / 64U; (word) * 64 < (uint32_t)(first) + (count); (word)++)

static inline uint64_t bit_of(uint32_t index)
{
    return UINT64_C(1) << index % 64;
}
