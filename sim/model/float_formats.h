// The floating-point formats that are narrower than float. Every value of each is exactly a float.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    FLOAT_F16,
    FLOAT_BF16,
    FLOAT_FP8,      // OCP E4M3: gfx950 and gfx12
    FLOAT_BF8,      // OCP E5M2
    FLOAT_FP8_FNUZ, // gfx942: no infinity and no negative zero, and 0x80 is the NaN
    FLOAT_BF8_FNUZ,
    FLOAT_FP6, // E2M3; this and the next two have neither infinity nor NaN
    FLOAT_BF6, // E3M2
    FLOAT_FP4, // E2M1
    FLOAT_FORMAT_COUNT
} FloatFormat;

// As the MODE register numbers them.
typedef enum { ROUND_NEAREST_EVEN, ROUND_UP, ROUND_DOWN, ROUND_TO_ZERO } Rounding;

typedef enum {
    SPECIALS_IEEE,     // the top exponent holds the infinities and the NaNs
    SPECIALS_TOP_NAN,  // all ones is a NaN
    SPECIALS_ZERO_NAN, // negative zero is the NaN
    SPECIALS_NONE
} FloatSpecials;

typedef struct {
    uint32_t bits, mantissa_bits, bias;
    uint32_t largest; // the bits of the largest finite value
    FloatSpecials specials;
} FloatLayout;

FloatLayout float_layout(FloatFormat format);

// Ignores the bits above the format's width. NaNs keep their payload, and stay signalling.
float float_decode(FloatFormat format, uint32_t bits);

// What is too large becomes an infinity; failing that a NaN; failing that the largest value.
uint32_t float_encode(FloatFormat format, double value, Rounding rounding);

static inline uint32_t bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t bits_of_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// For exponents of normal doubles.
static inline double power_of_two(int32_t exponent)
{
    return double_of_bits((uint64_t)(exponent + 1023) << 52);
}

// The rest equal float_decode and float_encode, in forms that vectorise.

static inline float float_from_layout(FloatLayout layout, uint32_t bits)
{
    uint32_t sign = bits << (32 - layout.bits) & 0x80000000;
    uint32_t magnitude = bits & ((1U << (layout.bits - 1)) - 1);
    uint32_t aligned = magnitude << (23 - layout.mantissa_bits);
    float unit = (float)power_of_two(1 - (int32_t)(layout.bias + layout.mantissa_bits));
    uint32_t value = aligned + ((127 - layout.bias) << 23);
    value = aligned < 0x800000 ? bits_of_float((float)(int32_t)magnitude * unit) : value;
    value = sign | (magnitude > layout.largest ? aligned | 0x7f800000 : value);
    uint32_t negative_zero = layout.specials == SPECIALS_ZERO_NAN ? 0xffc00000 : 0x80000000;
    return float_of_bits(value == 0x80000000 ? negative_zero : value);
}

static inline float float_from_f16(uint32_t bits)
{
    uint32_t magnitude = bits & 0x7fff;
    uint32_t normal = (magnitude << 13) + (magnitude >= 0x7c00 ? 0x70000000 : 0x38000000);
    uint32_t denormal = bits_of_float((float)(int32_t)magnitude * 0x1p-24F);
    return float_of_bits((bits & 0x8000) << 16 | (magnitude < 0x400 ? denormal : normal));
}

static inline uint32_t f16_from_float(float value)
{
    uint32_t bits = bits_of_float(value);
    int32_t magnitude = (int32_t)(bits & 0x7fffffff);
    // Adding a half leaves the multiples of 2^-24, rounded, in the low bits.
    uint32_t denormal = bits_of_float(float_of_bits(magnitude) + 0.5F) & 0x7ff;
    uint32_t normal = ((uint32_t)magnitude - 0x38000000 + 0xfff + (bits >> 13 & 1)) >> 13;
    uint32_t special = magnitude > 0x7f800000 ? 0x7e00 | (bits >> 13 & 0x3ff) : 0x7c00;
    uint32_t finite = magnitude < 0x38800000 ? denormal : normal;
    return (bits >> 16 & 0x8000) | (magnitude >= 0x47800000 ? special : finite);
}

static inline uint32_t f16_towards_zero(float value)
{
    uint32_t nearest = f16_from_float(value);
    return nearest - (__builtin_fabsf(float_from_f16(nearest)) > __builtin_fabsf(value));
}

static inline float float_from_bf16(uint32_t bits)
{
    return float_of_bits(bits << 16);
}

static inline uint32_t bf16_from_float(float value)
{
    uint32_t bits = bits_of_float(value);
    bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    return (is_nan ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
