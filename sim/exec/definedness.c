#include "sim/exec/definedness.h"

static void set_bits(uint64_t *word, uint64_t mask, uint64_t bits)
{
    *word = (*word & ~mask) | (bits & mask);
}

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

// 64 bits from this one on.
static uint64_t bits_at(const uint64_t *words, uint64_t bit)
{
    uint64_t shift = bit % 64;
    return words[bit / 64] >> shift | (shift != 0 ? words[bit / 64 + 1] << (64 - shift) : 0);
}

void allocation_copy_definedness(Allocation *to, uint64_t to_address, const Allocation *from,
                                 uint64_t from_address, uint64_t size)
{
    const uint64_t *source = from != NULL ? from->defined : NULL;
    for (uint64_t done = 0; to->defined != NULL && done < size;) {
        uint64_t bit = to_address - to->base + done;
        uint64_t count = MIN(64 - bit % 64, size - done);
        uint64_t bits =
            source != NULL ? bits_at(source, from_address - from->base + done) : UINT64_MAX;
        set_bits(&to->defined[bit / 64], low_bits(count) << bit % 64, bits << bit % 64);
        done += count;
    }
}

void allocation_define(Allocation *allocation, uint64_t address, uint64_t size)
{
    allocation_copy_definedness(allocation, address, NULL, 0, size);
}
