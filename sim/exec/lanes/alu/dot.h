// How a dot product reads the halves of its first two sources.
#pragma once

#include "sim/exec/lanes/alu/lane_function.h"

static inline uint32_t modifiers_of(LaneEnv env, uint32_t source)
{
    return env.modifiers >> 8 * source;
}

// The 16 bits that go into the low or the high product.
static inline uint32_t half_of(uint32_t pair, uint32_t modifiers, bool is_high)
{
    return pair >> (modifiers & (is_high ? MODIFIER_OP_SEL_HI : MODIFIER_OP_SEL) ? 16 : 0) & 0xffff;
}

static inline uint32_t float_half_of(uint32_t pair, uint32_t source, bool is_high, LaneEnv env)
{
    uint32_t modifiers = modifiers_of(env, source);
    uint32_t bits =
        half_of(pair, modifiers, is_high) & (modifiers & MODIFIER_ABS ? 0x7fff : 0xffff);
    return bits ^ (modifiers & (is_high ? MODIFIER_NEG_HI : MODIFIER_NEG) ? 0x8000 : 0);
}
