// The helpers around a division by Newton's method: v_div_scale moves the operands away from the
// ends of the exponent range, v_div_fmas undoes that in the last step, and v_div_fixup handles the
// special cases.
//
// The manuals' pseudocode would give wrong quotients. These rules are those that AMD's rocjitsu
// measured on gfx1100 and gfx1201; the tests hold the whole sequence to the host's division.
#include "sim/exec/lanes/alu/lane_function.h"

typedef struct {
    double largest, least_denormal;
    double step;      // what an operand is scaled by
    int32_t bias;     // the rest are in terms of exponent fields, where zero counts as a denormal
    int32_t wide_gap; // between the operands, from which on the quotient is scaled
    int32_t tiny;     // up to which the residual of a numerator would be denormal
    int32_t hopeless_gap; // below which the quotient is under half the least denormal
} Precision;

static const Precision SINGLE = {FLT_MAX, FLT_TRUE_MIN, 0x1p64, 127, 96, 24, -150};
static const Precision DOUBLE = {DBL_MAX, DBL_TRUE_MIN, 0x1p128, 1023, 768, 53, -1075};

static inline int32_t field_of_f32(float value)
{
    return (int32_t)(bits_of_float(value) >> 23 & 0xff);
}

static inline int32_t field_of_f64(double value)
{
    return (int32_t)(bits_of_double(value) >> 52 & 0x7ff);
}

// Whether an operand is scaled up (1), down (-1) or not at all, given the exponent fields.
static inline int32_t direction_of(bool is_denominator, int32_t denominator, int32_t numerator,
                                   Precision precision)
{
    int32_t gap = numerator - denominator;
    bool is_small = gap <= -precision.wide_gap;
    if (gap >= precision.wide_gap)
        return is_denominator;
    if (denominator >= 2 * precision.bias - 1) // its inverse would be denormal
        return -(is_denominator | !is_small);
    if (is_small)
        return !is_denominator;
    return (denominator == 0) | (numerator <= precision.tiny);
}

// a is b, the denominator, or c, the numerator. The flag says that the quotient is scaled.
#define DEFINE_SCALE(name, T, Real, precision, nan)                                            \
    static inline Real name##_operand(Real a, Real b, Real c)                                  \
    {                                                                                          \
        int32_t direction = direction_of(a == b, field_of_##T(b), field_of_##T(c), precision); \
        Real step = (Real)(precision).step;                                                    \
        Real factor = direction > 0 ? step : direction < 0 ? 1 / step : 1;                     \
        return ((b == 0) | (c == 0)) ? (nan) : a * factor;                                     \
    }                                                                                          \
    FLAG_FUNCTION(name, T, T, T, T, name##_operand(a, b, c),                                   \
                  abs(field_of_##T(c) - field_of_##T(b)) >= (precision).wide_gap)

DEFINE_SCALE(scale, f32, float, SINGLE, float_of_bits(DEFAULT_NAN_32))
DEFINE_SCALE(scale_f64, f64, double, DOUBLE, double_of_bits(DEFAULT_NAN_64))

// The quotient c was scaled towards one, so its size tells which way. Scaling down rounds a second
// time, which is harmless unless the first rounding made a tie: then its error breaks that.
#define DEFINE_SCALED_FMA(name, Real, FMA, NEXT, precision)                               \
    static Real name(Real a, Real b, Real c, Rounding rounding)                           \
    {                                                                                     \
        Real sum = FMA(a, b, c), step = (Real)(precision).step;                           \
        if (fabs(c) >= 2)                                                                 \
            return sum * step;                                                            \
        Real error = FMA(a, b, c - sum);                                                  \
        bool is_tie =                                                                     \
            fabs(sum - sum / step * step) == (Real)(precision).least_denormal * step / 2; \
        if (rounding == ROUND_NEAREST_EVEN && is_tie && error != 0)                       \
            sum = NEXT(sum, error * INFINITY);                                            \
        return sum / step;                                                                \
    }

DEFINE_SCALED_FMA(scaled_fma, float, fmaf, nextafterf, SINGLE)
DEFINE_SCALED_FMA(scaled_fma_f64, double, fma, nextafter, DOUBLE)

// Each line overrules those before it, in a form that vectorises. A quotient that is not finite was
// so far past the largest value that the steps failed.
#define DEFINE_FIX_UP(name, Real, FABS, COPYSIGN, precision, nan)                                 \
    ALWAYS_INLINE Real name(Real quotient, Real denominator, Real numerator, int32_t gap,         \
                            Rounding rounding)                                                    \
    {                                                                                             \
        Real d = FABS(denominator), n = FABS(numerator), size = FABS(quotient);                   \
        Real sign = COPYSIGN(1, denominator) * COPYSIGN(1, numerator);                            \
        bool is_outwards = rounding == (sign < 0 ? ROUND_DOWN : ROUND_UP);                        \
        Real most = ((rounding == ROUND_NEAREST_EVEN) | is_outwards) ? INFINITY                   \
                                                                     : (Real)(precision).largest; \
        Real least = is_outwards ? (Real)(precision).least_denormal : 0;                          \
        size = size < INFINITY ? size : most;                                                     \
        size = gap < (precision).hopeless_gap ? least : size;                                     \
        bool vanishes = (d == INFINITY) | (n == 0), explodes = (d == 0) | (n == INFINITY);        \
        Real result = COPYSIGN(explodes ? INFINITY : vanishes ? 0 : size, sign);                  \
        result = (vanishes & explodes) ? (nan) : result;                                          \
        Real source = isnan(numerator) ? numerator : denominator;                                 \
        return isnan(source) ? source + source : result;                                          \
    }

DEFINE_FIX_UP(fix_up, float, fabsf, copysignf, SINGLE, float_of_bits(DEFAULT_NAN_32))
DEFINE_FIX_UP(fix_up_f64, double, fabs, copysign, DOUBLE, double_of_bits(DEFAULT_NAN_64))

F32(unscaled, fmaf(a, b, c))
F64(unscaled_f64, fma(a, b, c))
F32(some_scaled, carry ? scaled_fma(a, b, c, rounding_32(fixed.mode)) : fmaf(a, b, c))
F64(some_scaled_f64, carry ? scaled_fma_f64(a, b, c, rounding_16_64(fixed.mode)) : fma(a, b, c))
LANE_FUNCTION(fixup, f32, f32, f32, f32,
              fix_up(a, b, c, field_of_f32(c) - field_of_f32(b), rounding_32(fixed.mode)))
// An overflow stays finite here, and MODE decides its fate when it is narrowed.
LANE_FUNCTION(fixup_f16, f32, f32, f32, f32, fix_up(a, b, c, 0, ROUND_TO_ZERO))
LANE_FUNCTION(fixup_f64, f64, f64, f64, f64,
              fix_up_f64(a, b, c, field_of_f64(c) - field_of_f64(b), rounding_16_64(fixed.mode)))

// Scaled lanes are rare, and the lane function without them vectorises.
static uint64_t fmas(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                     const uint32_t *src2, uint64_t active, const LaneEnv *env)
{
    bool any = (env->mask & active & lanes_below(env->lanes)) != 0;
    return (any ? some_scaled : unscaled)(dst, src0, src1, src2, active, env);
}

static uint64_t fmas_f64(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                         const uint32_t *src2, uint64_t active, const LaneEnv *env)
{
    bool any = (env->mask & active & lanes_below(env->lanes)) != 0;
    return (any ? some_scaled_f64 : unscaled_f64)(dst, src0, src1, src2, active, env);
}

const LaneOp ON_PATH(division_operations)[OP_COUNT] = {
    [OP_V_DIV_SCALE_F32] = {TERNARY(scale, F32), .traits = ROUNDS | WRITES_FLAGS},
    [OP_V_DIV_SCALE_F64] = {TERNARY(scale_f64, F64), .traits = ROUNDS | WRITES_FLAGS},
    [OP_V_DIV_FMAS_F32] = {TERNARY(fmas, F32), .traits = ROUNDS | KEEPS_INPUTS | READS_VCC},
    [OP_V_DIV_FMAS_F64] = {TERNARY(fmas_f64, F64), .traits = ROUNDS | KEEPS_INPUTS | READS_VCC},
    [OP_V_DIV_FIXUP_F16] = {TERNARY(fixup_f16, F16), .traits = ROUNDS},
    [OP_V_DIV_FIXUP_LEGACY_F16] = {TERNARY(fixup_f16, F16), .traits = ROUNDS},
    [OP_V_DIV_FIXUP_F32] = {TERNARY(fixup, F32), .traits = ROUNDS},
    [OP_V_DIV_FIXUP_F64] = {TERNARY(fixup_f64, F64), .traits = ROUNDS},
};
