// Floating-point arithmetic, rounding to integers, and the parts of a float.
#include "sim/exec/lanes/alu/lane_function.h"

static inline float fma_for_f16(float a, float b, float c)
{
    return round_to_odd((double)(a * b) + c); // the product of two f16 is exact
}

// The terms may lie too far apart for a double, so what their sum loses makes that one odd too.
static inline float fma_for_bf16(float a, float b, float c)
{
    double product = (double)a * b, sum = product + c, part = sum - product;
    double lost = (product - (sum - part)) + (c - part);
    uint64_t towards_zero = bits_of_double(sum) - (lost * sum < 0);
    return round_to_odd(double_of_bits(towards_zero | (fabs(lost) > 0)));
}

static inline float product_as_f16(float a, float b)
{
    return float_from_f16(flush_f16_bits(f16_from_float(a * b)));
}

// DirectX 9: zero times anything is zero.
static inline bool has_zero(float a, float b)
{
    return (a == 0) | (b == 0);
}

static inline float light(float a, float b, float c)
{
    if (!(b > -FLT_MAX) || !(c > 0))
        return -FLT_MAX;
    return has_zero(a, b) ? 0 : a * b;
}

// A NaN passes.
#define AT_MOST(value, limit) ((value) > (limit) ? (limit) : (value))

// A float is normal as a double, so its parts can be read off that one's bits.
static inline int32_t exponent_of(float value)
{
    int32_t field = (int32_t)(bits_of_double(value) >> 52 & 0x7ff);
    return field == 0 || field == 0x7ff ? 0 : field - 1022;
}

static inline float scaled(float value, int32_t exponent, int32_t limit)
{
    return (float)(value * power_of_two(CLAMP(exponent, -limit, limit)));
}

static int32_t exponent_of_f64(double value)
{
    int exponent = 0;
    if (isfinite(value))
        frexp(value, &exponent);
    return exponent;
}

// The value for the axis along which the direction (a, b, c) is longest.
static inline float by_major_axis(float a, float b, float c, float for_x, float for_y, float for_z)
{
    if (fabsf(c) >= fabsf(a) && fabsf(c) >= fabsf(b))
        return for_z;
    return fabsf(b) >= fabsf(a) ? for_y : for_x;
}

F32(add, a + b)
F32(subtract, a - b)
F32(subtract_first, b - a)
F32(multiply, (a * b))
F32(fused, fmaf(a, b, c))
F32(fused_f16, fma_for_f16(a, b, c))
F32(fused_bf16, fma_for_bf16(a, b, c))
F32(mad, flush_f32((a * b)) + c)
F32(mad_f16, product_as_f16(a, b) + c)
F32(multiply_dx9, has_zero(a, b) ? 0 : (a *b))
F32(fused_dx9, has_zero(a, b) ? c : fmaf(a, b, c))
F32(mad_dx9, (has_zero(a, b) ? 0 : flush_f32((a * b))) + c)
F32(mullit, light(a, b, c))
F64(add_f64, a + b)
F64(multiply_f64, (a * b))
F64(fused_f64, fma(a, b, c))

F32(round_down, floorf(a))
F32(round_up, ceilf(a))
F32(round_in, truncf(a))
F32(round_even, rintf(a))
F32(fraction, AT_MOST(a - floorf(a), 0x1.fffffep-1F))
F32(fraction_f16, AT_MOST(a - floorf(a), 0x1.ffcp-1F))
F64(round_down_f64, floor(a))
F64(round_up_f64, ceil(a))
F64(round_in_f64, trunc(a))
F64(round_even_f64, rint(a))
F64(fraction_f64, AT_MOST(a - floor(a), 0x1.fffffffffffffp-1))

// Past these limits any finite value has overflowed or vanished.
FLOAT_FUNCTION(scale, f32, f32, i32, u32, scaled(a, b, 300))
FLOAT_FUNCTION(scale_f16, f32, f32, i32, u32, scaled(a, b, 50))
FLOAT_FUNCTION(scale_f64, f64, f64, i32, u32, ldexp(a, b))
LANE_FUNCTION(exponent, u32, f32, u32, u32, exponent_of(a))
LANE_FUNCTION(exponent_f64, u32, f64, u32, u32, exponent_of_f64(a))
F32(mantissa, scaled(a, -exponent_of(a), 300))
F64(mantissa_f64, ldexp(a, -exponent_of_f64(a)))

F32(cube_face, by_major_axis(a, b, c, a < 0 ? 1 : 0, b < 0 ? 3 : 2, c < 0 ? 5 : 4))
F32(cube_s, by_major_axis(a, b, c, a < 0 ? c : -c, a, c < 0 ? -a : a))
F32(cube_t, by_major_axis(a, b, c, -b, b < 0 ? -c : c, -b))
F32(cube_axis, 2 * by_major_axis(a, b, c, a, b, c))

const LaneOp ON_PATH(float_operations)[OP_COUNT] = {
    [OP_V_ADD_F16] = {BINARY(add, F16), .traits = ROUNDS},
    [OP_S_ADD_F16] = {BINARY(add, F16), .traits = ROUNDS},
    [OP_V_ADD_F32] = {BINARY(add, F32), .traits = ROUNDS},
    [OP_S_ADD_F32] = {BINARY(add, F32), .traits = ROUNDS},
    [OP_V_ADD_F64] = {BINARY(add_f64, F64), .traits = ROUNDS},
    [OP_V_PK_ADD_F16] = {BINARY(add, F16), .traits = ROUNDS | PACKED},
    [OP_V_PK_ADD_BF16] = {BINARY(add, BF16), .traits = PACKED | OVERFLOWS_EARLY},
    [OP_V_PK_ADD_F32] = {BINARY(add, F32), .traits = ROUNDS | PACKED},
    [OP_V_MUL_F16] = {BINARY(multiply, F16), .traits = ROUNDS},
    [OP_S_MUL_F16] = {BINARY(multiply, F16), .traits = ROUNDS},
    [OP_V_MUL_F32] = {BINARY(multiply, F32), .traits = ROUNDS},
    [OP_S_MUL_F32] = {BINARY(multiply, F32), .traits = ROUNDS},
    [OP_V_MUL_F64] = {BINARY(multiply_f64, F64), .traits = ROUNDS},
    [OP_V_PK_MUL_F16] = {BINARY(multiply, F16), .traits = ROUNDS | PACKED},
    [OP_V_PK_MUL_BF16] = {BINARY(multiply, BF16), .traits = PACKED | OVERFLOWS_EARLY},
    [OP_V_PK_MUL_F32] = {BINARY(multiply, F32), .traits = ROUNDS | PACKED},
    [OP_V_SUB_F16] = {BINARY(subtract, F16), .traits = ROUNDS},
    [OP_S_SUB_F16] = {BINARY(subtract, F16), .traits = ROUNDS},
    [OP_V_SUBREV_F16] = {BINARY(subtract_first, F16), .traits = ROUNDS},
    [OP_V_SUB_F32] = {BINARY(subtract, F32), .traits = ROUNDS},
    [OP_S_SUB_F32] = {BINARY(subtract, F32), .traits = ROUNDS},
    [OP_V_SUBREV_F32] = {BINARY(subtract_first, F32), .traits = ROUNDS},

    [OP_V_FMA_F16] = {TERNARY(fused_f16, F16), .traits = ROUNDS},
    [OP_V_FMA_LEGACY_F16] = {TERNARY(fused_f16, F16), .traits = ROUNDS},
    [OP_S_FMA_F16] = {TERNARY(fused_f16, F16), .traits = ROUNDS},
    [OP_V_FMA_F32] = {TERNARY(fused, F32), .traits = ROUNDS},
    [OP_S_FMA_F32] = {TERNARY(fused, F32), .traits = ROUNDS},
    [OP_V_FMA_F64] = {TERNARY(fused_f64, F64), .traits = ROUNDS},
    [OP_V_PK_FMA_F16] = {TERNARY(fused_f16, F16), .traits = ROUNDS | PACKED},
    [OP_V_PK_FMA_BF16] = {TERNARY(fused_bf16, BF16), .traits = PACKED},
    [OP_V_PK_FMA_F32] = {TERNARY(fused, F32), .traits = ROUNDS | PACKED},
    [OP_V_MAD_F16] = {TERNARY(mad_f16, F16), .traits = ROUNDS | FLUSHES | OVERFLOWS_EARLY},
    [OP_V_MAD_LEGACY_F16] = {TERNARY(mad_f16, F16), .traits = ROUNDS | FLUSHES | OVERFLOWS_EARLY},
    [OP_V_MAD_F32] = {TERNARY(mad, F32), .traits = ROUNDS | FLUSHES},
    [OP_V_FMA_MIX_F32] = {TYPED(fused, F32, MIX, MIX, MIX), .traits = ROUNDS},
    [OP_V_FMA_MIXLO_F16] = {TYPED(fused, F16, MIX, MIX, MIX),
                            .traits = ROUNDS | KEEPS_HALF | OVERFLOWS_EARLY},
    [OP_V_FMA_MIXHI_F16] = {TYPED(fused, F16, MIX, MIX, MIX),
                            .traits = ROUNDS | WRITES_HIGH_HALF | OVERFLOWS_EARLY},
    [OP_V_FMA_MIX_F32_BF16] = {TYPED(fused, F32, MIX, MIX, MIX), .traits = ROUNDS},
    [OP_V_FMA_MIXLO_BF16] = {TYPED(fused, BF16, MIX, MIX, MIX),
                             .traits = KEEPS_HALF | OVERFLOWS_EARLY},
    [OP_V_FMA_MIXHI_BF16] = {TYPED(fused, BF16, MIX, MIX, MIX),
                             .traits = WRITES_HIGH_HALF | OVERFLOWS_EARLY},
    [OP_V_MAD_MIX_F32] = {TYPED(mad, F32, MIX, MIX, MIX), .traits = ROUNDS | FLUSHES},
    [OP_V_MAD_MIXLO_F16] = {TYPED(mad, F16, MIX, MIX, MIX),
                            .traits = ROUNDS | KEEPS_HALF | OVERFLOWS_EARLY},
    [OP_V_MAD_MIXHI_F16] = {TYPED(mad, F16, MIX, MIX, MIX),
                            .traits = ROUNDS | WRITES_HIGH_HALF | OVERFLOWS_EARLY},
    [OP_V_MUL_DX9_ZERO_F32] = {BINARY(multiply_dx9, F32), .traits = ROUNDS},
    [OP_V_FMA_DX9_ZERO_F32] = {TERNARY(fused_dx9, F32), .traits = ROUNDS | FLUSHES},
    [OP_V_MAD_LEGACY_F32] = {TERNARY(mad_dx9, F32), .traits = ROUNDS | FLUSHES},
    [OP_V_MULLIT_F32] = {TERNARY(mullit, F32), .traits = ROUNDS},

    [OP_V_FLOOR_F16] = {UNARY(round_down, F16)},
    [OP_S_FLOOR_F16] = {UNARY(round_down, F16)},
    [OP_V_FLOOR_F32] = {UNARY(round_down, F32)},
    [OP_S_FLOOR_F32] = {UNARY(round_down, F32)},
    [OP_V_FLOOR_F64] = {UNARY(round_down_f64, F64)},
    [OP_V_CEIL_F16] = {UNARY(round_up, F16)},
    [OP_S_CEIL_F16] = {UNARY(round_up, F16)},
    [OP_V_CEIL_F32] = {UNARY(round_up, F32)},
    [OP_S_CEIL_F32] = {UNARY(round_up, F32)},
    [OP_V_CEIL_F64] = {UNARY(round_up_f64, F64)},
    [OP_V_TRUNC_F16] = {UNARY(round_in, F16)},
    [OP_S_TRUNC_F16] = {UNARY(round_in, F16)},
    [OP_V_TRUNC_F32] = {UNARY(round_in, F32)},
    [OP_S_TRUNC_F32] = {UNARY(round_in, F32)},
    [OP_V_TRUNC_F64] = {UNARY(round_in_f64, F64)},
    [OP_V_RNDNE_F16] = {UNARY(round_even, F16)},
    [OP_S_RNDNE_F16] = {UNARY(round_even, F16)},
    [OP_V_RNDNE_F32] = {UNARY(round_even, F32)},
    [OP_S_RNDNE_F32] = {UNARY(round_even, F32)},
    [OP_V_RNDNE_F64] = {UNARY(round_even_f64, F64)},
    [OP_V_FRACT_F16] = {UNARY(fraction_f16, F16), .traits = ROUNDS},
    [OP_V_FRACT_F32] = {UNARY(fraction, F32), .traits = ROUNDS},
    [OP_V_FRACT_F64] = {UNARY(fraction_f64, F64), .traits = ROUNDS},

    [OP_V_LDEXP_F16] = {TYPED(scale_f16, F16, F16, I16, NONE), .traits = ROUNDS},
    [OP_V_LDEXP_F32] = {TYPED(scale, F32, F32, B32, NONE), .traits = ROUNDS},
    [OP_V_LDEXP_F64] = {TYPED(scale_f64, F64, F64, B32, NONE), .traits = ROUNDS},
    [OP_V_FREXP_EXP_I16_F16] = {CONVERTS(exponent, I16, F16)},
    [OP_V_FREXP_EXP_I32_F32] = {CONVERTS(exponent, B32, F32)},
    [OP_V_FREXP_EXP_I32_F64] = {CONVERTS(exponent_f64, B32, F64)},
    [OP_V_FREXP_MANT_F16] = {UNARY(mantissa, F16)},
    [OP_V_FREXP_MANT_F32] = {UNARY(mantissa, F32)},
    [OP_V_FREXP_MANT_F64] = {UNARY(mantissa_f64, F64)},

    [OP_V_CUBEID_F32] = {TERNARY(cube_face, F32), .traits = FLUSHES},
    [OP_V_CUBESC_F32] = {TERNARY(cube_s, F32), .traits = FLUSHES},
    [OP_V_CUBETC_F32] = {TERNARY(cube_t, F32), .traits = FLUSHES},
    [OP_V_CUBEMA_F32] = {TERNARY(cube_axis, F32), .traits = FLUSHES},
};
