// The elements of formatted and typed buffer accesses.
#pragma once

#include "isa/target.h"

typedef struct {
    uint8_t bits[4];       // of each component, lowest first; zeros where the format has none
    uint8_t number;        // NumberFormat
    uint8_t bytes;         // 0 for an invalid format
    uint16_t selects;      // dst_sel: three bits for each register
    bool truncates_halves; // a store does, where others round to nearest
    bool repeats_first;    // a store gives X to the components that it has no register for
} TexelFormat;

// code is a typed instruction's format, or the same field of a descriptor. The selects are X, Y,
// Z and W as far as the format goes.
TexelFormat texel_format(const Target *target, uint32_t code);

// Takes the dst_sel of a descriptor.
void texel_select(const Target *target, TexelFormat *format, uint16_t selects, bool is_load);

// Between an element's bytes and four registers. With d16, floats are halves.
void texel_unpack(const TexelFormat *format, bool d16, const uint32_t element[4],
                  uint32_t values[4]);
void texel_pack(const TexelFormat *format, bool d16, const uint32_t values[4], uint32_t element[4]);
