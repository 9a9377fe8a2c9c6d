#include "sim/model/float_formats.h"

#include <math.h>

// "Small Float Data Formats" in the CDNA3 and CDNA4 manuals.
static const FloatLayout LAYOUTS[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F16] = {16, 10, 15, 0x7bff, SPECIALS_IEEE},
    [FLOAT_BF16] = {16, 7, 127, 0x7f7f, SPECIALS_IEEE},
    [FLOAT_FP8] = {8, 3, 7, 0x7e, SPECIALS_TOP_NAN},
    [FLOAT_BF8] = {8, 2, 15, 0x7b, SPECIALS_IEEE},
    [FLOAT_FP8_FNUZ] = {8, 3, 8, 0x7f, SPECIALS_ZERO_NAN},
    [FLOAT_BF8_FNUZ] = {8, 2, 16, 0x7f, SPECIALS_ZERO_NAN},
    [FLOAT_FP6] = {6, 3, 1, 0x1f, SPECIALS_NONE},
    [FLOAT_BF6] = {6, 2, 3, 0x1f, SPECIALS_NONE},
    [FLOAT_FP4] = {4, 1, 1, 0x7, SPECIALS_NONE},
};

FloatLayout float_layout(FloatFormat format)
{
    return LAYOUTS[format];
}

float float_decode(FloatFormat format, uint32_t bits)
{
    return float_from_layout(LAYOUTS[format], bits);
}

static uint32_t sign_bit(const FloatLayout *layout)
{
    return 1U << (layout->bits - 1);
}

static uint32_t encode_nan(const FloatLayout *layout, uint32_t sign, uint64_t bits)
{
    if (layout->specials == SPECIALS_ZERO_NAN)
        return sign_bit(layout);
    if (layout->specials != SPECIALS_IEEE)
        return sign | (sign_bit(layout) - 1);
    uint32_t quiet = 1U << (layout->mantissa_bits - 1);
    uint32_t payload = (uint32_t)(bits >> (52 - layout->mantissa_bits)) & (quiet - 1);
    return sign | (layout->largest + 1) | quiet | payload;
}

// The bits of a finite, positive value as if the exponent field had no end.
static uint32_t encode_magnitude(const FloatLayout *layout, double value, Rounding rounding)
{
    int32_t exponent = (int32_t)(bits_of_double(value) >> 52) - 1023;
    int32_t least_exponent = 1 - (int32_t)layout->bias;
    if (exponent < least_exponent)
        exponent = least_exponent;
    double scaled = value * power_of_two((int32_t)layout->mantissa_bits - exponent);
    uint32_t units = (uint32_t)scaled;
    double rest = scaled - units;
    if (rounding == ROUND_NEAREST_EVEN)
        units += (rest > 0.5) | ((rest == 0.5) & units);
    else if (rounding == ROUND_UP)
        units += rest > 0;
    return ((uint32_t)(exponent - least_exponent) << layout->mantissa_bits) + units;
}

uint32_t float_encode(FloatFormat format, double value, Rounding rounding)
{
    const FloatLayout *layout = &LAYOUTS[format];
    uint32_t sign = signbit(value) ? sign_bit(layout) : 0;
    if (isnan(value))
        return encode_nan(layout, sign, bits_of_double(value));

    if (rounding == ROUND_UP || rounding == ROUND_DOWN)
        rounding = (rounding == ROUND_UP) == (sign == 0) ? ROUND_UP : ROUND_TO_ZERO;
    uint32_t magnitude =
        isinf(value) ? UINT32_MAX : encode_magnitude(layout, fabs(value), rounding);
    if (magnitude == 0 && layout->specials == SPECIALS_ZERO_NAN)
        return 0;
    if (magnitude <= layout->largest)
        return sign | magnitude;
    if (rounding == ROUND_TO_ZERO && !isinf(value))
        return sign | layout->largest;
    if (layout->specials == SPECIALS_IEEE)
        return sign | (layout->largest + 1);
    return encode_nan(layout, sign, 0);
}
