// Dot products of the elements of two dwords, plus a third source. The floats of RDNA3 and RDNA4
// are in rdna_dot.c.
#include "sim/exec/lanes/alu/dot.h"

// LaneOp.control. In the mixed forms, a source's neg bit says that it is signed.
enum { SIGNED = 1, MIXED = 2 };

// "Packed Math" in the CDNA2 manual.
static inline float f16_factor(uint32_t pair, uint32_t source, bool is_high, LaneEnv env)
{
    uint32_t bits = float_half_of(pair, source, is_high, env);
    uint32_t flushes = all_if(target_has(env.target, FEATURE_FLUSHES_16_BIT_FACTORS));
    return float_from_f16(select_bits(flushes, flush_f16_bits(bits), bits));
}

static inline float bf16_factor(uint32_t pair, uint32_t source, bool is_high, LaneEnv env)
{
    return flush_f32(float_from_bf16(float_half_of(pair, source, is_high, env)));
}

// Sources of mixed types have no NaN to hand on.
static inline float or_default_nan(double sum)
{
    return isnan(sum) ? float_of_bits(DEFAULT_NAN_32) : (float)sum;
}

// The products and their sum are taken in double, and rounded once.
#define DOT2(factor)                                                   \
    ((double)factor(a, 0, false, fixed) * factor(b, 1, false, fixed) + \
     (double)factor(a, 0, true, fixed) * factor(b, 1, true, fixed))

static inline int32_t element_of(uint32_t bits, uint32_t width, uint32_t source, LaneEnv env)
{
    bool is_signed = (env.control == SIGNED) |
                     ((env.control == MIXED) & ((modifiers_of(env, source) & MODIFIER_NEG) != 0));
    int32_t sign = (int32_t)is_signed << (width - 1);
    return ((int32_t)low_bits(bits, width) ^ sign) - sign;
}

ALWAYS_INLINE int32_t narrow_products(uint32_t a, uint32_t b, uint32_t width, LaneEnv env)
{
    int32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += width)
        sum += element_of(a >> shift, width, 0, env) * element_of(b >> shift, width, 1, env);
    return sum;
}

static inline int64_t word_product(uint32_t a, uint32_t b, bool is_high, LaneEnv env)
{
    return (int64_t)element_of(half_of(a, modifiers_of(env, 0), is_high), 16, 0, env) *
           element_of(half_of(b, modifiers_of(env, 1), is_high), 16, 1, env);
}

static inline uint32_t add_saturated(int64_t products, uint32_t addend, uint32_t control)
{
    if (control == 0)
        return (uint32_t)MIN(products + addend, UINT32_MAX);
    return (uint32_t)CLAMP(products + (int32_t)addend, INT32_MIN, INT32_MAX);
}

#define INTEGER_DOT(name, products)     \
    U32(name, (uint32_t)(products) + c) \
    U32(name##_clamped, add_saturated(products, c, fixed.control))

INTEGER_DOT(dot2, word_product(a, b, false, fixed) + word_product(a, b, true, fixed))
INTEGER_DOT(dot4, narrow_products(a, b, 8, fixed))
INTEGER_DOT(dot8, narrow_products(a, b, 4, fixed))
LANE_FUNCTION(dot2_f16, f32, u32, u32, f32, or_default_nan(DOT2(f16_factor) + c))
LANE_FUNCTION(dot2_bf16, f32, u32, u32, f32, or_default_nan(DOT2(bf16_factor) + c))

#define INTEGERS(name, signedness)                                              \
    {TERNARY(name, B32), .saturating = name##_clamped, .control = (signedness), \
     .traits = OWN_MODIFIERS}

const LaneOp ON_PATH(dot_operations)[OP_COUNT] = {
    [OP_V_DOT2_U32_U16] = INTEGERS(dot2, 0),
    [OP_V_DOT2_I32_I16] = INTEGERS(dot2, SIGNED),
    [OP_V_DOT4_U32_U8] = INTEGERS(dot4, 0),
    [OP_V_DOT4_I32_I8] = INTEGERS(dot4, SIGNED),
    [OP_V_DOT4_I32_IU8] = INTEGERS(dot4, MIXED),
    [OP_V_DOT8_U32_U4] = INTEGERS(dot8, 0),
    [OP_V_DOT8_I32_I4] = INTEGERS(dot8, SIGNED),
    [OP_V_DOT8_I32_IU4] = INTEGERS(dot8, MIXED),

    [OP_V_DOT2_F32_F16] = {TYPED(dot2_f16, F32, B32, B32, F32),
                           .traits = OWN_MODIFIERS | FLOAT_DOT},
    [OP_V_DOT2_F32_BF16] = {TYPED(dot2_bf16, F32, B32, B32, F32),
                            .traits = OWN_MODIFIERS | FLOAT_DOT},
};
