#include "sim/model/float_formats.h"

#include <math.h>

typedef enum {
    SPECIALS_IEEE,     // the top exponent holds the infinities and the NaNs
    SPECIALS_TOP_NAN,  // all ones is a NaN
    SPECIALS_ZERO_NAN, // negative zero is the NaN
    SPECIALS_NONE
} Specials;

typedef struct {
    uint8_t exponent_bits, mantissa_bits, bias;
    uint16_t largest; // the bits of the largest finite value
    Specials specials;
} Layout;

// "Small Float Data Formats" in the CDNA3 and CDNA4 manuals.
static const Layout LAYOUTS[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F16] = {5, 10, 15, 0x7bff, SPECIALS_IEEE},
    [FLOAT_BF16] = {8, 7, 127, 0x7f7f, SPECIALS_IEEE},
    [FLOAT_FP8] = {4, 3, 7, 0x7e, SPECIALS_TOP_NAN},
    [FLOAT_BF8] = {5, 2, 15, 0x7b, SPECIALS_IEEE},
    [FLOAT_FP8_FNUZ] = {4, 3, 8, 0x7f, SPECIALS_ZERO_NAN},
    [FLOAT_BF8_FNUZ] = {5, 2, 16, 0x7f, SPECIALS_ZERO_NAN},
    [FLOAT_FP6] = {2, 3, 1, 0x1f, SPECIALS_NONE},
    [FLOAT_BF6] = {3, 2, 3, 0x1f, SPECIALS_NONE},
    [FLOAT_FP4] = {2, 1, 1, 0x7, SPECIALS_NONE},
};

static uint32_t sign_bit(const Layout *layout)
{
    return 1U << (layout->exponent_bits + layout->mantissa_bits);
}

static double power_of_two(int32_t exponent)
{
    return double_of_bits((uint64_t)(exponent + 1023) << 52);
}

uint32_t float_format_bits(FloatFormat format)
{
    return 1U + LAYOUTS[format].exponent_bits + LAYOUTS[format].mantissa_bits;
}

uint32_t float_format_mantissa_bits(FloatFormat format)
{
    return LAYOUTS[format].mantissa_bits;
}

float float_format_max(FloatFormat format)
{
    return float_decode(format, LAYOUTS[format].largest);
}

float float_decode(FloatFormat format, uint32_t bits)
{
    const Layout *layout = &LAYOUTS[format];
    uint32_t sign = (bits & sign_bit(layout)) != 0 ? 0x80000000 : 0;
    uint32_t magnitude = bits & (sign_bit(layout) - 1);
    uint32_t implicit_one = 1U << layout->mantissa_bits;
    uint32_t mantissa = magnitude & (implicit_one - 1);
    if (magnitude > layout->largest)
        return float_of_bits(sign | 0x7f800000 | mantissa << (23 - layout->mantissa_bits));
    if (layout->specials == SPECIALS_ZERO_NAN && sign != 0 && magnitude == 0)
        return float_of_bits(0xffc00000);

    int32_t exponent = (int32_t)(magnitude >> layout->mantissa_bits);
    double unit =
        power_of_two((exponent > 0 ? exponent : 1) - layout->bias - layout->mantissa_bits);
    float value = (float)((exponent > 0 ? implicit_one + mantissa : mantissa) * unit);
    return float_of_bits(sign | bits_of_float(value));
}

static uint32_t encode_nan(const Layout *layout, uint32_t sign, uint64_t bits)
{
    if (layout->specials != SPECIALS_IEEE)
        return layout->specials == SPECIALS_ZERO_NAN ? sign_bit(layout)
                                                     : sign | (sign_bit(layout) - 1);
    uint32_t quiet = 1U << (layout->mantissa_bits - 1);
    uint32_t payload = (uint32_t)(bits >> (52 - layout->mantissa_bits)) & (quiet - 1);
    return sign | (layout->largest + 1U) | quiet | payload;
}

// The bits of a finite, positive value as if the exponent field had no end.
static uint32_t encode_magnitude(const Layout *layout, double value, Rounding rounding)
{
    int32_t exponent = (int32_t)(bits_of_double(value) >> 52) - 1023;
    int32_t least_exponent = 1 - layout->bias;
    if (exponent < least_exponent)
        exponent = least_exponent;
    double scaled = value * power_of_two(layout->mantissa_bits - exponent);
    uint32_t units = (uint32_t)scaled;
    double rest = scaled - units;
    if (rounding == ROUND_NEAREST_EVEN)
        units += rest > 0.5 || (rest == 0.5 && units % 2 == 1);
    else if (rounding == ROUND_UP)
        units += rest > 0;
    return ((uint32_t)(exponent - least_exponent) << layout->mantissa_bits) + units;
}

uint32_t float_encode(FloatFormat format, double value, Rounding rounding)
{
    const Layout *layout = &LAYOUTS[format];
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
        return sign | (layout->largest + 1U);
    return encode_nan(layout, sign, 0);
}
