// Integer arithmetic. The clamp bit selects the lane function that saturates.
#include "sim/exec/lanes/alu/lane_function.h"

static inline uint32_t add_saturated(uint32_t a, uint32_t b)
{
    return a + MIN(b, ~a);
}

static inline uint32_t subtract_saturated(uint32_t a, uint32_t b)
{
    return a - MIN(a, b);
}

// The limit that a sum which overflows has passed, given its first term.
static inline uint32_t signed_limit(uint32_t a)
{
    return INT32_MAX + (a >> 31);
}

static inline int32_t add_i32_saturated(uint32_t a, uint32_t b)
{
    return (int32_t)(add_overflows(a, b) ? signed_limit(a) : a + b);
}

static inline uint32_t product_u24(uint32_t a, uint32_t b)
{
    return low_bits(a, 24) * low_bits(b, 24);
}

static inline uint32_t product_i24(uint32_t a, uint32_t b)
{
    return (uint32_t)sign_extend(a, 24) * (uint32_t)sign_extend(b, 24);
}

// A double holds these exactly.
static inline uint32_t mad_u24_saturated(uint32_t a, uint32_t b, uint32_t c)
{
    return (uint32_t)MIN((double)low_bits(a, 24) * low_bits(b, 24) + c, UINT32_MAX);
}

static inline int32_t mad_i24_saturated(uint32_t a, uint32_t b, int32_t c)
{
    return (int32_t)CLAMP((double)sign_extend(a, 24) * sign_extend(b, 24) + c, INT32_MIN,
                          INT32_MAX);
}

static inline bool mad_i64_overflows(int32_t a, int32_t b, int64_t c)
{
    int64_t sum;
    return __builtin_add_overflow((int64_t)a * b, c, &sum);
}

static inline uint64_t mad_i64(int32_t a, int32_t b, int64_t c)
{
    return (uint64_t)((int64_t)a * b) + (uint64_t)c;
}

// Bit 64 of the exact sum.
static inline bool mad_i64_is_negative(int32_t a, int32_t b, int64_t c)
{
    uint64_t product = (uint64_t)((int64_t)a * b), addend = (uint64_t)c;
    return ((product & addend) | ((product ^ addend) & (product + addend))) >> 63 != 0;
}

static inline uint32_t distance(uint32_t a, uint32_t b)
{
    return MAX(a, b) - MIN(a, b);
}

// When masked, the bytes that are zero in b do not count.
static inline uint32_t byte_distances(uint32_t a, uint32_t b, bool is_masked)
{
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t reference = b >> shift & 0xff;
        sum += distance(a >> shift & 0xff, reference) & ~all_if(is_masked & (reference == 0));
    }
    return sum;
}

static inline uint32_t word_distances(uint32_t a, uint32_t b)
{
    return distance(a & 0xffff, b & 0xffff) + distance(a >> 16, b >> 16);
}

enum { MASKED = 1 };

static uint64_t quad_distances(uint64_t a, uint32_t b, uint64_t c, bool is_masked, uint32_t limit)
{
    uint64_t sums = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t sum = byte_distances(a >> 8 * i, b, is_masked) + (c >> 16 * i & 0xffff);
        sums |= (uint64_t)(MIN(sum, limit) & 0xffff) << 16 * i;
    }
    return sums;
}

static uint64_t quad_distances_32(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                                  const uint32_t *src2, uint64_t active, const LaneEnv *env,
                                  bool saturates)
{
    size_t lanes = env->lanes;
    for (; active != 0; active &= active - 1) {
        size_t lane = trailing_zeros(active);
        uint32_t sums[4];
        for (size_t i = 0; i < 4; i++) {
            uint32_t sum = byte_distances(LOAD_u64(src0) >> 8 * i, src1[lane], true);
            uint32_t addend = src2[i * lanes + lane];
            sums[i] = saturates ? add_saturated(sum, addend) : sum + addend;
        }
        for (size_t i = 0; i < 4; i++)
            dst[i * lanes + lane] = sums[i];
    }
    return 0;
}

static uint64_t mqsad(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                      const uint32_t *src2, uint64_t active, const LaneEnv *env)
{
    return quad_distances_32(dst, src0, src1, src2, active, env, false);
}

static uint64_t mqsad_clamped(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                              const uint32_t *src2, uint64_t active, const LaneEnv *env)
{
    return quad_distances_32(dst, src0, src1, src2, active, env, true);
}

// Rounds each byte's mean up where c has its lowest bit.
static inline uint32_t byte_means(uint32_t a, uint32_t b, uint32_t c)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & c & 0x01010101);
}

#define WITH_CARRY(name, value, flag, limit)             \
    FLAG_FUNCTION(name, u32, u32, u32, u32, value, flag) \
    FLAG_FUNCTION(name##_clamped, u32, u32, u32, u32, (flag) ? (limit) : (value), flag)

WITH_CARRY(add_to_carry, a + b, a + b < a, UINT32_MAX)
// Where there is no carry in, `carry` is zero.
WITH_CARRY(add_carry, a + b + carry, (a + b < a) | (a + b + carry < carry), UINT32_MAX)
WITH_CARRY(subtract_borrow, a - b - carry, (a < b) | (a - b < carry), 0)
WITH_CARRY(subtract_first_borrow, b - a - carry, (b < a) | (b - a < carry), 0)

U32(add, a + b)
U32(add_clamped, add_saturated(a, b))
U32(add_i32_clamped, add_i32_saturated(a, b))
U32(add_u16_clamped, MIN(a + b, UINT16_MAX))
I32(add_i16_clamped, CLAMP(a + b, INT16_MIN, INT16_MAX))
U32(subtract, a - b)
U32(subtract_clamped, subtract_saturated(a, b))
U32(subtract_i32_clamped, subtract_overflows(a, b) ? signed_limit(a) : a - b)
I32(subtract_i16_clamped, CLAMP(a - b, INT16_MIN, INT16_MAX))
U32(subtract_first, b - a)
U32(subtract_first_clamped, subtract_saturated(b, a))
U32(add3, a + b + c)
U32(xor_add, (a ^ b) + c)
U32(shift_add, (a << b % 32) + c)
U32(add_shift, (a + b) << c % 32)
// A count above four counts as none (CDNA3 manual).
LANE_FUNCTION(shift_add_64, pair, pair, u32, pair,
              pair_sum(shifted_left(a, b % 8 > 4 ? 0 : b % 8), c))

LANE_FUNCTION(add_64, pair, pair, pair, pair, pair_sum(a, b))
LANE_FUNCTION(add_64_clamped, u64, u64, u64, u64, a + MIN(b, ~a))
LANE_FUNCTION(subtract_64, u64, u64, u64, u64, a - b)
LANE_FUNCTION(subtract_64_clamped, u64, u64, u64, u64, a - MIN(a, b))

// The sum always saturates, and the clamp bit makes a negative result zero.
#define ADD_THEN(name, PICK)                                          \
    U32(name##_u32, PICK(add_saturated(a, b), c))                     \
    U32(name##_u16, PICK(MIN(a + b, UINT16_MAX), c))                  \
    I32(name##_i32, PICK(add_i32_saturated(a, b), c))                 \
    I32(name##_i32_clamped, MAX(PICK(add_i32_saturated(a, b), c), 0)) \
    I32(name##_i16, PICK(CLAMP(a + b, INT16_MIN, INT16_MAX), c))      \
    I32(name##_i16_clamped, MAX(PICK(MIN(a + b, INT16_MAX), c), 0))

ADD_THEN(add_min, MIN)
ADD_THEN(add_max, MAX)

U32(multiply, (a * b))
U32(multiply_u16_clamped, MIN((a * b), UINT16_MAX))
LANE_FUNCTION(multiply_64, u64, u64, u64, u64, (a * b))
U32(multiply_high, multiply_high_u32(a, b))
I32(multiply_high_signed, multiply_high_i32(a, b))
U32(multiply_u24, product_u24(a, b))
U32(multiply_u24_clamped, mad_u24_saturated(a, b, 0))
U32(multiply_i24, product_i24(a, b))
U32(multiply_i24_clamped, mad_i24_saturated(a, b, 0))
U32(multiply_high_u24, multiply_high_u32(low_bits(a, 24), low_bits(b, 24)))
U32(multiply_high_i24, multiply_high_i32(sign_extend(a, 24), sign_extend(b, 24)))
U32(mad, (a * b) + c)
U32(mad_u16_clamped, MIN((a * b) + c, UINT16_MAX))
I32(mad_i16_clamped, CLAMP((a * b) + c, INT16_MIN, INT16_MAX))
U32(mad_u24, product_u24(a, b) + c)
U32(mad_u24_clamped, mad_u24_saturated(a, b, c))
U32(mad_i24, product_i24(a, b) + c)
U32(mad_i24_clamped, mad_i24_saturated(a, b, c))
FLAG_FUNCTION(mad_u64, u64, u32, u32, u64, ((uint64_t)a * b) + c, d < c)
FLAG_FUNCTION(mad_u64_clamped, u64, u32, u32, u64, MIN((uint64_t)a *b, ~c) + c,
              ((uint64_t)a * b) > ~c)
FLAG_FUNCTION(mad_signed_64, u64, i32, i32, i64, mad_i64(a, b, c), mad_i64_is_negative(a, b, c))
FLAG_FUNCTION(mad_signed_64_clamped, u64, i32, i32, i64,
              mad_i64_overflows(a, b, c) ? (uint64_t)INT64_MAX + (c < 0) : mad_i64(a, b, c),
              mad_i64_is_negative(a, b, c))

U32(sad_u8, byte_distances(a, b, fixed.control) + c)
U32(sad_u8_clamped, add_saturated(byte_distances(a, b, fixed.control), c))
U32(sad_high, (byte_distances(a, b, false) << 16) + c)
U32(sad_high_clamped, add_saturated(byte_distances(a, b, false) << 16, c))
U32(sad_u16, word_distances(a, b) + c)
U32(sad_u16_clamped, add_saturated(word_distances(a, b), c))
U32(sad_u32, distance(a, b) + c)
U32(sad_u32_clamped, add_saturated(distance(a, b), c))
LANE_FUNCTION(qsad, u64, u64, u32, u64, quad_distances(a, b, c, fixed.control, UINT32_MAX))
LANE_FUNCTION(qsad_clamped, u64, u64, u32, u64, quad_distances(a, b, c, fixed.control, UINT16_MAX))
U32(lerp, byte_means(a, b, c))

#define CARRIES(name, IN) \
    TYPED(name, B32, B32, B32, IN), .saturating = name##_clamped, .traits = WRITES_FLAGS

const LaneOp ON_PATH(integer_operations)[OP_COUNT] = {
    [OP_V_ADD_CO_U32] = {CARRIES(add_to_carry, NONE)},
    [OP_V_ADD_CO_CI_U32] = {CARRIES(add_carry, MASK)},
    [OP_V_SUB_CO_U32] = {CARRIES(subtract_borrow, NONE)},
    [OP_V_SUB_CO_CI_U32] = {CARRIES(subtract_borrow, MASK)},
    [OP_V_SUBREV_CO_U32] = {CARRIES(subtract_first_borrow, NONE)},
    [OP_V_SUBREV_CO_CI_U32] = {CARRIES(subtract_first_borrow, MASK)},

    [OP_V_ADD_NC_U32] = {BINARY(add, B32), .saturating = add_clamped},
    [OP_V_ADD_NC_I32] = {BINARY(add, B32), .saturating = add_i32_clamped},
    [OP_V_ADD_NC_U16] = {BINARY(add, U16), .saturating = add_u16_clamped},
    [OP_V_ADD_NC_I16] = {BINARY(add, I16), .saturating = add_i16_clamped},
    [OP_V_PK_ADD_U16] = {BINARY(add, U16), .saturating = add_u16_clamped, .traits = PACKED},
    [OP_V_PK_ADD_I16] = {BINARY(add, I16), .saturating = add_i16_clamped, .traits = PACKED},
    [OP_V_SUB_NC_U32] = {BINARY(subtract, B32), .saturating = subtract_clamped},
    [OP_V_SUB_NC_I32] = {BINARY(subtract, B32), .saturating = subtract_i32_clamped},
    [OP_V_SUB_NC_U16] = {BINARY(subtract, U16), .saturating = subtract_clamped},
    [OP_V_SUB_NC_I16] = {BINARY(subtract, I16), .saturating = subtract_i16_clamped},
    [OP_V_PK_SUB_U16] = {BINARY(subtract, U16), .saturating = subtract_clamped, .traits = PACKED},
    [OP_V_PK_SUB_I16] = {BINARY(subtract, I16), .saturating = subtract_i16_clamped,
                         .traits = PACKED},
    [OP_V_SUBREV_NC_U32] = {BINARY(subtract_first, B32), .saturating = subtract_first_clamped},
    [OP_V_SUBREV_U16] = {BINARY(subtract_first, U16), .saturating = subtract_first_clamped},
    [OP_V_ADD3_U32] = {TERNARY(add3, B32)},
    [OP_V_XAD_U32] = {TERNARY(xor_add, B32)},
    [OP_V_LSHL_ADD_U32] = {TERNARY(shift_add, B32)},
    [OP_V_ADD_LSHL_U32] = {TERNARY(add_shift, B32)},
    [OP_V_LSHL_ADD_U64] = {TYPED(shift_add_64, B64, B64, B32, B64)},
    [OP_V_ADD_NC_U64] = {BINARY(add_64, B64), .saturating = add_64_clamped},
    [OP_V_SUB_NC_U64] = {BINARY(subtract_64, B64), .saturating = subtract_64_clamped},

    [OP_V_ADD_MIN_U32] = {TERNARY(add_min_u32, B32)},
    [OP_V_ADD_MIN_I32] = {TERNARY(add_min_i32, B32), .saturating = add_min_i32_clamped},
    [OP_V_PK_ADD_MIN_U16] = {TERNARY(add_min_u16, U16), .traits = PACKED},
    [OP_V_PK_ADD_MIN_I16] = {TERNARY(add_min_i16, I16), .saturating = add_min_i16_clamped,
                             .traits = PACKED},
    [OP_V_ADD_MAX_U32] = {TERNARY(add_max_u32, B32)},
    [OP_V_ADD_MAX_I32] = {TERNARY(add_max_i32, B32), .saturating = add_max_i32_clamped},
    [OP_V_PK_ADD_MAX_U16] = {TERNARY(add_max_u16, U16), .traits = PACKED},
    [OP_V_PK_ADD_MAX_I16] = {TERNARY(add_max_i16, I16), .saturating = add_max_i16_clamped,
                             .traits = PACKED},

    [OP_V_MUL_LO_U32] = {BINARY(multiply, B32)},
    [OP_V_MUL_LO_U16] = {BINARY(multiply, U16), .saturating = multiply_u16_clamped},
    [OP_V_PK_MUL_LO_U16] = {BINARY(multiply, U16), .saturating = multiply_u16_clamped,
                            .traits = PACKED},
    [OP_V_MUL_U64] = {BINARY(multiply_64, B64)},
    [OP_V_MUL_HI_U32] = {BINARY(multiply_high, B32)},
    [OP_V_MUL_HI_I32] = {BINARY(multiply_high_signed, B32)},
    [OP_V_MUL_U32_U24] = {BINARY(multiply_u24, B32), .saturating = multiply_u24_clamped},
    [OP_V_MUL_I32_I24] = {BINARY(multiply_i24, B32), .saturating = multiply_i24_clamped},
    [OP_V_MUL_HI_U32_U24] = {BINARY(multiply_high_u24, B32)},
    [OP_V_MUL_HI_I32_I24] = {BINARY(multiply_high_i24, B32)},
    [OP_V_MAD_U16] = {TERNARY(mad, U16), .saturating = mad_u16_clamped},
    [OP_V_MAD_I16] = {TERNARY(mad, I16), .saturating = mad_i16_clamped},
    [OP_V_MAD_LEGACY_U16] = {TERNARY(mad, U16), .saturating = mad_u16_clamped},
    [OP_V_MAD_LEGACY_I16] = {TERNARY(mad, I16), .saturating = mad_i16_clamped},
    [OP_V_PK_MAD_U16] = {TERNARY(mad, U16), .saturating = mad_u16_clamped, .traits = PACKED},
    [OP_V_PK_MAD_I16] = {TERNARY(mad, I16), .saturating = mad_i16_clamped, .traits = PACKED},
    [OP_V_MAD_U32] = {TERNARY(mad, B32)},
    [OP_V_MAD_U32_U16] = {TYPED(mad, B32, U16, U16, B32), .saturating = mad_u24_clamped},
    [OP_V_MAD_I32_I16] = {TYPED(mad, B32, I16, I16, B32), .saturating = mad_i24_clamped},
    [OP_V_MAD_U32_U24] = {TERNARY(mad_u24, B32), .saturating = mad_u24_clamped},
    [OP_V_MAD_I32_I24] = {TERNARY(mad_i24, B32), .saturating = mad_i24_clamped},
    [OP_V_MAD_NC_U64_U32] = {TYPED(mad_u64, B64, B32, B32, B64), .saturating = mad_u64_clamped},
    [OP_V_MAD_NC_I64_I32] = {TYPED(mad_signed_64, B64, B32, B32, B64),
                             .saturating = mad_signed_64_clamped},
    [OP_V_MAD_CO_U64_U32] = {TYPED(mad_u64, B64, B32, B32, B64), .saturating = mad_u64_clamped,
                             .traits = WRITES_FLAGS},
    [OP_V_MAD_CO_I64_I32] = {TYPED(mad_signed_64, B64, B32, B32, B64),
                             .saturating = mad_signed_64_clamped, .traits = WRITES_FLAGS},

    [OP_V_SAD_U8] = {TERNARY(sad_u8, B32), .saturating = sad_u8_clamped},
    [OP_V_MSAD_U8] = {TERNARY(sad_u8, B32), .saturating = sad_u8_clamped, .control = MASKED},
    [OP_V_SAD_HI_U8] = {TERNARY(sad_high, B32), .saturating = sad_high_clamped},
    [OP_V_SAD_U16] = {TERNARY(sad_u16, B32), .saturating = sad_u16_clamped},
    [OP_V_SAD_U32] = {TERNARY(sad_u32, B32), .saturating = sad_u32_clamped},
    [OP_V_QSAD_PK_U16_U8] = {TYPED(qsad, B64, B64, B32, B64), .saturating = qsad_clamped},
    [OP_V_MQSAD_PK_U16_U8] = {TYPED(qsad, B64, B64, B32, B64), .saturating = qsad_clamped,
                              .control = MASKED},
    [OP_V_MQSAD_U32_U8] = {TYPED(mqsad, WIDE, B64, B32, WIDE), .saturating = mqsad_clamped,
                           .wide_source_dwords = 4, .wide_result_dwords = 4},
    [OP_V_LERP_U8] = {TERNARY(lerp, B32)},
};
