// Floating-point rules that several kinds of instruction share.
#pragma once

#include "isa/target.h"
#include "sim/exec/lanes/alu/bits.h"
#include "sim/exec/wave.h"
#include "sim/model/float_formats.h"

#include <float.h>
#include <glib.h>
#include <math.h>

// The bits of MODE's two denormal fields, and its two rounding fields.
enum {
    KEEP_INPUT_32 = 1 << MODE_DENORM_32_SHIFT,
    KEEP_OUTPUT_32 = 2 << MODE_DENORM_32_SHIFT,
    KEEP_INPUT_16_64 = 1 << MODE_DENORM_16_64_SHIFT,
    KEEP_OUTPUT_16_64 = 2 << MODE_DENORM_16_64_SHIFT,
    ROUNDING_32 = 3 << MODE_ROUND_32_SHIFT,
    ROUNDING_16_64 = 3 << MODE_ROUND_16_64_SHIFT
};

#define SIGN_32 UINT32_C(0x80000000)
#define QUIET_32 UINT32_C(0x400000)
#define QUIET_64 (UINT64_C(1) << 51)
// What an invalid operation gives, as in the manuals' examples for v_sqrt and v_div_fixup.
#define DEFAULT_NAN_32 UINT32_C(0xffc00000)
#define DEFAULT_NAN_64 UINT64_C(0xfff8000000000000)

static inline Rounding rounding_32(uint32_t mode)
{
    return (mode & ROUNDING_32) >> MODE_ROUND_32_SHIFT;
}

static inline Rounding rounding_16_64(uint32_t mode)
{
    return (mode & ROUNDING_16_64) >> MODE_ROUND_16_64_SHIFT;
}

static inline uint32_t flush_f16_bits(uint32_t bits)
{
    return (bits & 0x7c00) == 0 ? bits & 0x8000 : bits;
}

static inline uint32_t flush_f32_bits(uint32_t bits)
{
    return (bits & 0x7f800000) == 0 ? bits & SIGN_32 : bits;
}

static inline float flush_f32(float value)
{
    return float_of_bits(flush_f32_bits(bits_of_float(value)));
}

// So that rounding it again to f16 is as if it were rounded only once.
static inline float round_to_odd(double value)
{
    float rounded = (float)value;
    uint32_t towards_zero = bits_of_float(rounded) - (fabs(rounded) > fabs(value));
    return float_of_bits(towards_zero | (rounded != value));
}

// Applies MODE to the bits that a value was rounded to.
static inline uint32_t finish_f16(uint32_t bits, float value, uint32_t mode)
{
    bool overflowed = ((bits & 0x7fff) == 0x7c00) & (fabsf(value) != INFINITY);
    bits -= overflowed & ((mode & MODE_FP16_OVERFLOW) != 0);
    return select_bits(all_if(mode & KEEP_OUTPUT_16_64), bits, flush_f16_bits(bits));
}

// To nearest even. FP16_OVFL stops a finite value at the largest one ("Packed Math", CDNA5).
static inline uint32_t narrow_to_bf16(float value, uint32_t mode)
{
    uint32_t bits = bf16_from_float(value);
    bool overflowed = ((bits & 0x7fff) == 0x7f80) & (fabsf(value) != INFINITY);
    return bits - (overflowed & ((mode & MODE_FP16_OVERFLOW) != 0));
}

// The exponent of the last place that a format has for a value.
static inline int32_t last_place(double value, FloatLayout layout)
{
    int32_t exponent = (int32_t)(bits_of_double(value) >> 52 & 0x7ff) - 1023;
    return MAX(exponent, 1 - (int32_t)layout.bias) - (int32_t)layout.mantissa_bits;
}

// Adds the random bits below the last place of the result, and truncates.
static inline double round_stochastically(double value, uint32_t random, FloatLayout layout)
{
    if (!isfinite(value))
        return value;
    double unit = power_of_two(last_place(value, layout));
    return copysign(floor(fabs(value) / unit + random * 0x1p-32) * unit, value);
}

// The format that a target means by an OCP one.
static inline FloatFormat native_format(const Target *target, FloatFormat format)
{
    if (target_has(target, FEATURE_OCP_FP8))
        return format;
    return format == FLOAT_FP8 ? FLOAT_FP8_FNUZ : format == FLOAT_BF8 ? FLOAT_BF8_FNUZ : format;
}

// An E8M0 block scale.
static inline double block_scale(uint32_t exponent)
{
    return exponent == 0xff ? NAN : power_of_two((int32_t)exponent - 127);
}

// A block scale that has no sign, so the ninth bit of this layout is always clear.
static const FloatLayout E5M3_LAYOUT = {9, 3, 15, 0xfe, SPECIALS_TOP_NAN};

static inline float float_from_e5m3(uint32_t bits)
{
    return float_from_layout(E5M3_LAYOUT, bits & 0xff);
}
