// Conversions among the integers and the floats of 16 bits and more.
#include "sim/exec/lanes/alu/lane_function.h"

// Conversions to integers truncate and saturate, and make a NaN zero.
static inline float within(float value, float low, float high)
{
    float number = isnan(value) ? 0 : value;
    return CLAMP(number, low, high);
}

static inline int32_t to_i32(float value)
{
    return (int32_t)within(value, -0x1p31F, 0x1.fffffep30F) | (value >= 0x1p31F ? INT32_MAX : 0);
}

static inline uint32_t to_u32(float value)
{
    return (uint32_t)within(value, 0, 0x1.fffffep31F) | all_if(value >= 0x1p32F);
}

static inline int32_t to_i16(float value)
{
    return (int32_t)within(value, INT16_MIN, INT16_MAX);
}

static inline int32_t to_u16(float value)
{
    return (int32_t)within(value, 0, UINT16_MAX);
}

static inline double within_f64(double value, double low, double high)
{
    double number = isnan(value) ? 0 : value;
    return CLAMP(number, low, high);
}

static inline int32_t to_snorm(float value)
{
    return (int32_t)rint((double)within(value, -1, 1) * INT16_MAX);
}

static inline int32_t to_unorm(float value)
{
    return (int32_t)rint((double)within(value, 0, 1) * UINT16_MAX);
}

// One rounding, whose result the compilers' own sequences do not give in every mode.
static inline float from_u32(uint32_t value)
{
    return (float)(int32_t)(value >> 16) * 0x1p16F + (float)(int32_t)(value & 0xffff);
}

static inline uint32_t insert_as_byte(float value, uint32_t byte, uint32_t old)
{
    uint32_t converted = (int32_t)rintf(within(value, 0, UINT8_MAX));
    return select_bits(0xffU << byte % 4 * 8, converted << byte % 4 * 8, old);
}

static inline uint32_t to_f16(float value, uint32_t mode)
{
    return finish_f16(f16_from_float(value), value, mode);
}

static inline uint32_t to_f16_towards_zero(float value, uint32_t mode)
{
    return finish_f16(f16_towards_zero(value), value, mode);
}

static inline uint32_t as_f16_source(uint32_t bits, uint32_t mode)
{
    return select_bits(all_if(mode & KEEP_INPUT_16_64), bits, flush_f16_bits(bits));
}

static inline uint32_t join_8(int32_t low, int32_t high, int32_t least, int32_t most)
{
    return (CLAMP(low, least, most) & 0xff) | (CLAMP(high, least, most) & 0xff) << 8;
}

static inline uint32_t join_4(uint32_t bytes, bool is_signed)
{
    uint32_t nibbles = 0;
    for (uint32_t i = 0; i < 4; i++) {
        int32_t byte = sign_extend(bytes >> 8 * i, 8);
        nibbles |= ((is_signed ? CLAMP(byte, -8, 7) : MIN(byte & 0xff, 15)) & 15U) << 4 * i;
    }
    return nibbles;
}

F32(same_value, a)
LANE_FUNCTION(f32_from_f64, f32, f64, u32, u32, (float)a)
LANE_FUNCTION(f64_from_f32, f64, f32, u32, u32, (double)a)
U32(f32_from_bf16, a << 16)
LANE_FUNCTION(f32_from_i32, f32, i32, u32, u32, (float)a)
LANE_FUNCTION(f32_from_u32, f32, u32, u32, u32, from_u32(a))
LANE_FUNCTION(f32_from_byte, f32, u32, u32, u32, (float)(int32_t)(a >> 8 * fixed.control & 0xff))
LANE_FUNCTION(f32_from_sixteenths, f32, u32, u32, u32, (float)sign_extend(a, 4) / 16)
LANE_FUNCTION(f64_from_i32, f64, i32, u32, u32, (double)a)
LANE_FUNCTION(f64_from_u32, f64, u32, u32, u32, (double)a)

#define FROM_F32(name, value) LANE_FUNCTION(name, u32, f32, f32, u32, value)
FROM_F32(i32_from_f32, to_i32(a))
FROM_F32(u32_from_f32, to_u32(a))
FROM_F32(i32_below, to_i32(floorf(a)))
FROM_F32(i32_nearest, to_i32(floorf(a + 0.5F)))
FROM_F32(i16_from_f32, to_i16(a))
FROM_F32(u16_from_f32, to_u16(a))
FROM_F32(snorm, to_snorm(a))
FROM_F32(unorm, to_unorm(a))
LANE_FUNCTION(i32_from_f64, u32, f64, u32, u32, (int32_t)within_f64(a, INT32_MIN, INT32_MAX))
LANE_FUNCTION(u32_from_f64, u32, f64, u32, u32, (uint32_t)within_f64(a, 0, UINT32_MAX))

FROM_F32(pack_i16_from_f32, join_16(to_i16(a), to_i16(b)))
FROM_F32(pack_u16_from_f32, join_16(to_u16(a), to_u16(b)))
FROM_F32(pack_snorm, join_16(to_snorm(a), to_snorm(b)))
FROM_F32(pack_unorm, join_16(to_unorm(a), to_unorm(b)))
FROM_F32(pack_f16, join_16(to_f16(a, fixed.mode), to_f16(b, fixed.mode)))
FROM_F32(pack_f16_towards_zero,
         join_16(to_f16_towards_zero(a, fixed.mode), to_f16_towards_zero(b, fixed.mode)))
FROM_F32(pack_bf16_by_mode, join_16(narrow_to_bf16(a, fixed.mode), narrow_to_bf16(b, fixed.mode)))
FROM_F32(pack_bf16_plainly, join_16(bf16_from_float(a), bf16_from_float(b)))
LANE_FUNCTION(pack_byte, u32, f32, u32, u32, insert_as_byte(a, b, c))
U32(pack_halves, join_16(as_f16_source(a, fixed.mode), as_f16_source(b, fixed.mode)))
I32(pack_i16, join_16(CLAMP(a, INT16_MIN, INT16_MAX), CLAMP(b, INT16_MIN, INT16_MAX)))
U32(pack_u16, join_16(MIN(a, UINT16_MAX), MIN(b, UINT16_MAX)))
I32(pack_u8, join_8(sign_extend(a, 16), a >> 16, 0, UINT8_MAX))
U32(pack_i4, join_4(a, true))
U32(pack_u4, join_4(a, false))
I32(pack_shifted_i8, join_8(a >> (c & 31), b >> (c & 31), INT8_MIN, INT8_MAX))
I32(pack_shifted_u8, join_8(a >> (c & 31), b >> (c & 31), 0, UINT8_MAX))

// Only the CDNA5 manual applies FP16_OVFL to it.
static uint64_t pack_bf16(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                          const uint32_t *src2, uint64_t active, const LaneEnv *env)
{
    bool obeys = (env->mode & MODE_FP16_OVERFLOW) != 0 &&
                 target_has(env->target, FEATURE_OVERFLOW_MODE_CONVERTS);
    return (obeys ? pack_bf16_by_mode : pack_bf16_plainly)(dst, src0, src1, src2, active, env);
}

#define PACKS(name, T) TYPED(name, B32, T, T, NONE)

const LaneOp ON_PATH(conversion_operations)[OP_COUNT] = {
    [OP_V_CVT_F16_F32] = {CONVERTS(same_value, F16, F32), .traits = ROUNDS},
    [OP_S_CVT_F16_F32] = {CONVERTS(same_value, F16, F32), .traits = ROUNDS},
    [OP_V_CVT_F32_F16] = {CONVERTS(same_value, F32, F16)},
    [OP_S_CVT_F32_F16] = {CONVERTS(same_value, F32, F16)},
    [OP_S_CVT_HI_F32_F16] = {CONVERTS(same_value, F32, F16)},
    [OP_V_CVT_F32_BF16] = {CONVERTS(f32_from_bf16, F32, U16)},
    [OP_V_CVT_F32_F64] = {CONVERTS(f32_from_f64, F32, F64), .traits = ROUNDS},
    [OP_V_CVT_F64_F32] = {CONVERTS(f64_from_f32, F64, F32)},

    [OP_V_CVT_F16_I16] = {CONVERTS(f32_from_i32, F16, I16), .traits = ROUNDS},
    [OP_V_CVT_F16_U16] = {CONVERTS(f32_from_i32, F16, U16), .traits = ROUNDS},
    [OP_V_CVT_F32_I32] = {CONVERTS(f32_from_i32, F32, B32), .traits = ROUNDS},
    [OP_S_CVT_F32_I32] = {CONVERTS(f32_from_i32, F32, B32), .traits = ROUNDS},
    [OP_V_CVT_F32_U32] = {CONVERTS(f32_from_u32, F32, B32), .traits = ROUNDS},
    [OP_S_CVT_F32_U32] = {CONVERTS(f32_from_u32, F32, B32), .traits = ROUNDS},
    [OP_V_CVT_F32_UBYTE0] = {CONVERTS(f32_from_byte, F32, B32), .control = 0},
    [OP_V_CVT_F32_UBYTE1] = {CONVERTS(f32_from_byte, F32, B32), .control = 1},
    [OP_V_CVT_F32_UBYTE2] = {CONVERTS(f32_from_byte, F32, B32), .control = 2},
    [OP_V_CVT_F32_UBYTE3] = {CONVERTS(f32_from_byte, F32, B32), .control = 3},
    [OP_V_CVT_OFF_F32_I4] = {CONVERTS(f32_from_sixteenths, F32, B32)},
    [OP_V_CVT_F64_I32] = {CONVERTS(f64_from_i32, F64, B32)},
    [OP_V_CVT_F64_U32] = {CONVERTS(f64_from_u32, F64, B32)},

    [OP_V_CVT_I16_F16] = {CONVERTS(i16_from_f32, I16, F16)},
    [OP_V_CVT_U16_F16] = {CONVERTS(u16_from_f32, U16, F16)},
    [OP_V_CVT_NORM_I16_F16] = {CONVERTS(snorm, I16, F16)},
    [OP_V_CVT_NORM_U16_F16] = {CONVERTS(unorm, U16, F16)},
    [OP_V_CVT_I32_F32] = {CONVERTS(i32_from_f32, B32, F32)},
    [OP_S_CVT_I32_F32] = {CONVERTS(i32_from_f32, B32, F32)},
    [OP_V_CVT_U32_F32] = {CONVERTS(u32_from_f32, B32, F32)},
    [OP_S_CVT_U32_F32] = {CONVERTS(u32_from_f32, B32, F32)},
    [OP_V_CVT_FLOOR_I32_F32] = {CONVERTS(i32_below, B32, F32)},
    [OP_V_CVT_NEAREST_I32_F32] = {CONVERTS(i32_nearest, B32, F32)},
    [OP_V_CVT_I32_F64] = {CONVERTS(i32_from_f64, B32, F64)},
    [OP_V_CVT_U32_F64] = {CONVERTS(u32_from_f64, B32, F64)},

    [OP_V_CVT_PK_I16_F32] = {PACKS(pack_i16_from_f32, F32)},
    [OP_V_CVT_PK_U16_F32] = {PACKS(pack_u16_from_f32, F32)},
    [OP_V_CVT_PK_NORM_I16_F16] = {PACKS(pack_snorm, F16)},
    [OP_V_CVT_PK_NORM_I16_F32] = {PACKS(pack_snorm, F32)},
    [OP_V_CVT_PK_NORM_U16_F16] = {PACKS(pack_unorm, F16)},
    [OP_V_CVT_PK_NORM_U16_F32] = {PACKS(pack_unorm, F32)},
    [OP_V_CVT_PK_F16_F32] = {PACKS(pack_f16, F32)},
    [OP_V_CVT_PK_RTZ_F16_F32] = {PACKS(pack_f16_towards_zero, F32)},
    [OP_S_CVT_PK_RTZ_F16_F32] = {PACKS(pack_f16_towards_zero, F32)},
    [OP_V_CVT_PK_BF16_F32] = {PACKS(pack_bf16, F32)},
    [OP_V_PACK_B32_F16] = {PACKS(pack_halves, U16)},
    [OP_V_CVT_PK_I16_I32] = {PACKS(pack_i16, B32)},
    [OP_V_CVT_PK_U16_U32] = {PACKS(pack_u16, B32)},
    [OP_V_CVT_PK_U8_F32] = {TYPED(pack_byte, B32, F32, B32, B32), .traits = ROUNDS},
    [OP_V_CVT_PKACCUM_U8_F32] = {TYPED(pack_byte, B32, F32, B32, B32), .traits = ROUNDS},
    [OP_V_SAT_PK_U8_I16] = {CONVERTS(pack_u8, U16, B32)},
    [OP_V_SAT_PK4_I4_I8] = {CONVERTS(pack_i4, U16, B32)},
    [OP_V_SAT_PK4_U4_U8] = {CONVERTS(pack_u4, U16, B32)},
    [OP_V_ASHR_PK_I8_I32] = {TYPED(pack_shifted_i8, U16, B32, B32, B32), .traits = KEEPS_HALF},
    [OP_V_ASHR_PK_U8_I32] = {TYPED(pack_shifted_u8, U16, B32, B32, B32), .traits = KEEPS_HALF},
};
