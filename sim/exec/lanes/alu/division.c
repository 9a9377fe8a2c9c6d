// The helpers around a division by Newton's method: v_div_scale moves the operands away from the
// ends of the exponent range, v_div_fmas undoes that in the last step, and v_div_fixup handles the
// special cases.
//
// The manuals' pseudocode gives one direction for scalings that need both. These follow it except
// where the quotient would then be wrong; the tests hold the whole sequence to the host's division.
#include "sim/exec/lanes/alu/kernel.h"

// Both precisions are worked in doubles, which hold a float exactly.
typedef struct {
    double least_normal, largest;
    double step;     // what an operand is scaled by
    double wide_gap; // from this ratio of the operands' exponents on, the quotient nears overflow
    double tiny;     // the residual of a numerator below this would be denormal
} Precision;

static const Precision SINGLE = {FLT_MIN, FLT_MAX, 0x1p64, 0x1p96, 0x1p-103};
static const Precision DOUBLE = {DBL_MIN, DBL_MAX, 0x1p128, 0x1p768, 0x1p-969};

// Two to the power of the exponent field, less its bias.
static inline double binade(double value, Precision precision)
{
    double power = double_of_bits(bits_of_double(value) & 0x7ff0000000000000);
    return MAX(power, precision.least_normal / 2);
}

typedef struct {
    double denominator, numerator; // factors
} Scaling;

static inline Scaling scaling_of(double denominator, double numerator, Precision precision)
{
    double d = fabs(denominator), n = fabs(numerator), up = precision.step, down = 1 / up;
    bool inverse_is_denormal = d > 1 / precision.least_normal;
    bool quotient_is_denormal = n / precision.least_normal < d;
    if (d == 0 || n == 0)
        return (Scaling){1, 1};
    if (binade(n, precision) >= binade(d, precision) * precision.wide_gap)
        return (Scaling){up, 1};
    if (d < precision.least_normal)
        return (Scaling){up, up};
    if (inverse_is_denormal)
        return (Scaling){down, quotient_is_denormal ? 1 : down};
    if (quotient_is_denormal)
        return (Scaling){1, up};
    return n < precision.tiny ? (Scaling){up, up} : (Scaling){1, 1};
}

// `value` is the denominator or the numerator.
static inline double scale_operand(double value, double denominator, double numerator,
                                   Precision precision)
{
    Scaling scaling = scaling_of(denominator, numerator, precision);
    double factor = value == denominator ? scaling.denominator : scaling.numerator;
    if (denominator == 0 || numerator == 0)
        return double_of_bits(DEFAULT_NAN_64);
    return value * factor;
}

static inline bool scales_quotient(double denominator, double numerator, Precision precision)
{
    Scaling scaling = scaling_of(denominator, numerator, precision);
    return scaling.denominator != scaling.numerator;
}

// The quotient c was scaled towards one, so its size tells which way. Scaling down rounds a second
// time, which is harmless unless the first rounding made a tie: then its error breaks that.
#define DEFINE_SCALED_FMA(name, Real, FMA, NEXT, precision, least_denormal)         \
    static Real name(Real a, Real b, Real c, Rounding rounding)                     \
    {                                                                               \
        Real sum = FMA(a, b, c), step = (Real)(precision).step;                     \
        if (fabs(c) >= 2)                                                           \
            return sum * step;                                                      \
        Real error = FMA(a, b, c - sum);                                            \
        bool is_tie = fabs(sum - sum / step * step) == (least_denormal) * step / 2; \
        if (rounding == ROUND_NEAREST_EVEN && is_tie && error != 0)                 \
            sum = NEXT(sum, error * INFINITY);                                      \
        return sum / step;                                                          \
    }

DEFINE_SCALED_FMA(scaled_fma, float, fmaf, nextafterf, SINGLE, FLT_TRUE_MIN)
DEFINE_SCALED_FMA(scaled_fma_f64, double, fma, nextafter, DOUBLE, DBL_TRUE_MIN)

// Whether rounding leads away from zero for a result of this sign.
static inline bool rounds_outwards(Rounding rounding, double sign)
{
    return rounding == (sign < 0 ? ROUND_DOWN : ROUND_UP);
}

static inline double fix_up(double quotient, double denominator, double numerator,
                            Precision precision, double least_denormal, Rounding rounding)
{
    double d = fabs(denominator), n = fabs(numerator);
    double sign = copysign(1, denominator) * copysign(1, numerator);
    if (isnan(n) || isnan(d))
        return double_of_bits(bits_of_double(isnan(n) ? numerator : denominator) | QUIET_64);
    if ((d == 0 && n == 0) || (isinf(d) && isinf(n)))
        return double_of_bits(DEFAULT_NAN_64);
    if (d == 0 || isinf(n))
        return sign * INFINITY;
    if (isinf(d) || n == 0)
        return sign * 0;
    // Below a quarter of the least denormal, or so far past the largest value that the steps
    // failed.
    if (n / precision.least_normal * 0x1p60 <
        d * (least_denormal / precision.least_normal * 0x1p58))
        return sign * (rounds_outwards(rounding, sign) ? least_denormal : 0);
    if (!isfinite(quotient))
        return sign * (rounding == ROUND_NEAREST_EVEN || rounds_outwards(rounding, sign)
                           ? INFINITY
                           : precision.largest);
    return copysign(quotient, sign);
}

FLAG_KERNEL(scale, f32, f32, f32, f32, (float)scale_operand(a, b, c, SINGLE),
            scales_quotient(b, c, SINGLE))
FLAG_KERNEL(scale_f64, f64, f64, f64, f64, scale_operand(a, b, c, DOUBLE),
            scales_quotient(b, c, DOUBLE))
F32(unscaled, fmaf(a, b, c))
F64(unscaled_f64, fma(a, b, c))
F32(some_scaled, carry ? scaled_fma(a, b, c, rounding_32(fixed.mode)) : fmaf(a, b, c))
F64(some_scaled_f64, carry ? scaled_fma_f64(a, b, c, rounding_16_64(fixed.mode)) : fma(a, b, c))
KERNEL(fixup, f32, f32, f32, f32,
       (float)fix_up(a, b, c, SINGLE, FLT_TRUE_MIN, rounding_32(fixed.mode)))
KERNEL(fixup_f16, f32, f32, f32, f32,
       (float)fix_up(a, b, c, SINGLE, FLT_TRUE_MIN, rounding_16_64(fixed.mode)))
KERNEL(fixup_f64, f64, f64, f64, f64,
       fix_up(a, b, c, DOUBLE, DBL_TRUE_MIN, rounding_16_64(fixed.mode)))

// Scaled lanes are rare, and the kernel without them vectorises.
static uint64_t fmas(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                     const uint32_t *src2, uint64_t active, const Setting *setting)
{
    bool any = (setting->mask & active & lanes_below(setting->lanes)) != 0;
    return (any ? some_scaled : unscaled)(dst, src0, src1, src2, active, setting);
}

static uint64_t fmas_f64(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                         const uint32_t *src2, uint64_t active, const Setting *setting)
{
    bool any = (setting->mask & active & lanes_below(setting->lanes)) != 0;
    return (any ? some_scaled_f64 : unscaled_f64)(dst, src0, src1, src2, active, setting);
}

const Operation ON_PATH(division_operations)[OP_COUNT] = {
    [OP_V_DIV_SCALE_F32] = {TERNARY(scale, F32), .traits = WRITES_FLAGS},
    [OP_V_DIV_SCALE_F64] = {TERNARY(scale_f64, F64), .traits = WRITES_FLAGS},
    [OP_V_DIV_FMAS_F32] = {TERNARY(fmas, F32), .traits = ROUNDS | KEEPS_INPUTS | READS_VCC},
    [OP_V_DIV_FMAS_F64] = {TERNARY(fmas_f64, F64), .traits = ROUNDS | KEEPS_INPUTS | READS_VCC},
    [OP_V_DIV_FIXUP_F16] = {TERNARY(fixup_f16, F16), .traits = ROUNDS},
    [OP_V_DIV_FIXUP_LEGACY_F16] = {TERNARY(fixup_f16, F16), .traits = ROUNDS},
    [OP_V_DIV_FIXUP_F32] = {TERNARY(fixup, F32), .traits = ROUNDS},
    [OP_V_DIV_FIXUP_F64] = {TERNARY(fixup_f64, F64), .traits = ROUNDS},
};
