// Integer arithmetic that the scalar and the vector ALU share.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What the searches for a bit give when there is none.
#define NO_BIT UINT32_MAX

static inline uint64_t join_32(uint32_t low, uint32_t high)
{
    return (uint64_t)high << 32 | low;
}

static inline uint32_t join_16(uint32_t low, uint32_t high)
{
    return high << 16 | (low & 0xffff);
}

// A width is 1 to 32.
static inline uint32_t low_bits(uint32_t value, uint32_t width)
{
    return value & UINT32_MAX >> (32 - width);
}

static inline int32_t sign_extend(uint32_t value, uint32_t width)
{
    return (int32_t)(value << (32 - width)) >> (32 - width);
}

static inline uint32_t all_if(bool condition)
{
    return condition ? UINT32_MAX : 0;
}

static inline uint32_t select_bits(uint32_t mask, uint32_t where_set, uint32_t where_clear)
{
    return where_clear ^ ((where_clear ^ where_set) & mask);
}

static inline uint32_t funnel_shift(uint32_t high, uint32_t low, uint32_t count)
{
    return low >> count | high << 1 << (31 - count);
}

// A 64-bit value as it lies in two registers. Arithmetic on the halves vectorises without shuffles.
typedef struct {
    uint32_t low, high;
} Pair;

static inline Pair shifted_left(Pair value, uint32_t count)
{
    uint32_t low = value.low << count % 32, is_far = all_if(count & 32);
    uint32_t high = value.high << count % 32 | value.low >> 1 >> ~count % 32;
    return (Pair){low & ~is_far, select_bits(is_far, low, high)};
}

static inline Pair shifted_right(Pair value, uint32_t count, bool is_signed)
{
    uint32_t fill = all_if(is_signed && (int32_t)value.high < 0), is_far = all_if(count & 32);
    uint32_t low = funnel_shift(value.high, value.low, count % 32);
    uint32_t high = funnel_shift(fill, value.high, count % 32);
    return (Pair){select_bits(is_far, high, low), select_bits(is_far, fill, high)};
}

static inline Pair pair_sum(Pair a, Pair b)
{
    return (Pair){a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}

static inline uint32_t leading_zeros_32(uint32_t value)
{
    return value == 0 ? NO_BIT : (uint32_t)__builtin_clz(value);
}

static inline uint32_t leading_zeros_64(uint64_t value)
{
    return value == 0 ? NO_BIT : (uint32_t)__builtin_clzll(value);
}

static inline uint32_t trailing_zeros(uint64_t value)
{
    return value == 0 ? NO_BIT : (uint32_t)__builtin_ctzll(value);
}

static inline uint32_t leading_sign_bits_32(uint32_t value)
{
    return leading_zeros_32((int32_t)value < 0 ? ~value : value);
}

// Unlike the built-in, this vectorises.
static inline uint32_t count_ones(uint32_t value)
{
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    value = (value + (value >> 4)) & 0x0f0f0f0f;
    value += value >> 8;
    return (value + (value >> 16)) & 0x3f;
}

static inline uint32_t reverse_bits(uint32_t value)
{
    value = (value >> 1 & 0x55555555) | (value & 0x55555555) << 1;
    value = (value >> 2 & 0x33333333) | (value & 0x33333333) << 2;
    value = (value >> 4 & 0x0f0f0f0f) | (value & 0x0f0f0f0f) << 4;
    return __builtin_bswap32(value);
}

static inline uint32_t multiply_high_u32(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

static inline uint32_t multiply_high_i32(int32_t a, int32_t b)
{
    return (uint32_t)((uint64_t)((int64_t)a * b) >> 32);
}

static inline bool add_overflows(uint32_t a, uint32_t b)
{
    return (int32_t)(~(a ^ b) & (a ^ (a + b))) < 0;
}

static inline bool subtract_overflows(uint32_t a, uint32_t b)
{
    return (int32_t)((a ^ b) & (a ^ (a - b))) < 0;
}

// The next value of v_prng_b32.
static inline uint32_t next_random(uint32_t value)
{
    return value << 1 ^ (value >> 31 != 0 ? 197 : 0);
}
