// Moves dwords between memory and rows for every lane of a wave, eight lanes at a time. Lanes
// that share an address, or follow each other in memory, move together.
#pragma once

#include "sim/exec/access.h"

#include <string.h>

// Each of these is inlined with a constant size, so that its copies become single moves.
#define SIZED static inline __attribute__((always_inline))

enum { OCTET = 8 };

typedef uint32_t Octet __attribute__((vector_size(32), may_alias));
typedef uint32_t Quad __attribute__((vector_size(16)));

// Dword D of lane L is first[D * stride + L].
typedef struct {
    uint32_t *first;
    size_t stride;
} Rows;

SIZED Octet *octet_at(Rows rows, uint32_t dword, uint32_t lane)
{
    return (Octet *)(rows.first + dword * rows.stride + lane);
}

SIZED bool offsets_step_by(Octet offsets, uint32_t step)
{
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Octet wrong = (offsets - (Octet){0, 1, 2, 3, 4, 5, 6, 7} * step) ^ offsets[0];
    Halves folded = (Halves)(__builtin_shufflevector(wrong, wrong, 0, 1, 2, 3) |
                             __builtin_shufflevector(wrong, wrong, 4, 5, 6, 7));
    return (folded[0] | folded[1]) == 0;
}

SIZED uint32_t dword_from(const uint8_t *bytes)
{
    uint32_t dword;
    memcpy(&dword, bytes, sizeof dword);
    return dword;
}

SIZED Octet two_lanes(const uint8_t *low, const uint8_t *high, uint32_t dwords)
{
    Quad first = {0};
    Quad second = {0};
    memcpy(&first, low, dwords * sizeof(uint32_t));
    memcpy(&second, high, dwords * sizeof(uint32_t));
    return __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7);
}

// Two 4 by 4 transpositions side by side.
SIZED void read_wide_lanes(Rows rows, uint32_t lane, const uint8_t *host, Octet offsets,
                           uint32_t dwords)
{
    Octet in[4];
    for (uint32_t i = 0; i < 4; i++)
        in[i] = two_lanes(host + offsets[i], host + offsets[i + 4], dwords);
    Octet low01 = __builtin_shufflevector(in[0], in[1], 0, 8, 1, 9, 4, 12, 5, 13);
    Octet low23 = __builtin_shufflevector(in[2], in[3], 0, 8, 1, 9, 4, 12, 5, 13);
    Octet high01 = __builtin_shufflevector(in[0], in[1], 2, 10, 3, 11, 6, 14, 7, 15);
    Octet high23 = __builtin_shufflevector(in[2], in[3], 2, 10, 3, 11, 6, 14, 7, 15);
    const Octet out[4] = {__builtin_shufflevector(low01, low23, 0, 1, 8, 9, 4, 5, 12, 13),
                          __builtin_shufflevector(low01, low23, 2, 3, 10, 11, 6, 7, 14, 15),
                          __builtin_shufflevector(high01, high23, 0, 1, 8, 9, 4, 5, 12, 13),
                          __builtin_shufflevector(high01, high23, 2, 3, 10, 11, 6, 7, 14, 15)};
    for (uint32_t dword = 0; dword < dwords; dword++)
        *octet_at(rows, dword, lane) = out[dword];
}

// Lanes `lane` to `lane` + 7 read at host + their offset.
SIZED void read_octet(Rows rows, uint32_t lane, const uint8_t *host, Octet offsets, uint32_t dwords)
{
    if (dwords == 1 && offsets_step_by(offsets, sizeof(uint32_t))) {
        memcpy(octet_at(rows, 0, lane), host + offsets[0], sizeof(Octet));
    } else if (offsets_step_by(offsets, 0)) {
        for (uint32_t dword = 0; dword < dwords; dword++)
            *octet_at(rows, dword, lane) = (Octet){0} + dword_from(host + offsets[0] + 4 * dword);
    } else if (dwords > 1) {
        read_wide_lanes(rows, lane, host, offsets, dwords);
    } else {
        for (uint32_t i = 0; i < OCTET; i++)
            rows.first[lane + i] = dword_from(host + offsets[i]);
    }
}

// Where lanes share an address, the last one wins.
SIZED void write_octet(Rows rows, uint32_t lane, uint8_t *host, Octet offsets, uint32_t dwords)
{
    if (dwords == 1 && offsets_step_by(offsets, sizeof(uint32_t))) {
        memcpy(host + offsets[0], octet_at(rows, 0, lane), sizeof(Octet));
        return;
    }
    for (uint32_t i = 0; i < OCTET; i++)
        for (uint32_t dword = 0; dword < dwords; dword++)
            memcpy(host + offsets[i] + 4 * dword, (uint32_t *)octet_at(rows, dword, lane) + i, 4);
}

SIZED void move_octet(Rows rows, uint32_t lane, uint8_t *host, Octet offsets, AccessKind kind,
                      uint32_t dwords)
{
    if (kind == ACCESS_READ)
        read_octet(rows, lane, host, offsets, dwords);
    else
        write_octet(rows, lane, host, offsets, dwords);
}
