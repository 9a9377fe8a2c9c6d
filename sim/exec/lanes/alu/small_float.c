// Conversions to and from the 8-, 6- and 4-bit floats, and those that round stochastically.
//
// One lane function does them all. The elements of a source or a result are packed from bit 0 up,
// across as many registers as they need.
#include "sim/exec/lanes/alu/lane_function.h"

enum { FLOAT_F32 = FLOAT_FORMAT_COUNT, MAX_ELEMENTS = 32 };

// After the values come the random bits, then the scale.
enum {
    SCALED = 1 << 16, // by the exponent of a float
    STOCHASTIC = 1 << 17,
    TWO_SOURCES = 1 << 18,    // the elements come from the first and the second source in turn
    SPLITS_RANDOM = 1 << 19,  // each half of the random bits serves one element, the low one first
    SHARES_SCALES = 1 << 20,  // the scale is a byte, which may be in another lane
    LOSES_INFINITY = 1 << 21, // FP16_OVFL makes it a NaN, not the largest value

    SCALED_SHARED = SCALED | SHARES_SCALES,
    STOCHASTIC_HALVES = STOCHASTIC | SPLITS_RANDOM
};

#define CONVERSION(to, from, count) (FLOAT_##to | FLOAT_##from << 4 | (count) << 8)

static uint32_t bits_in(FloatFormat format)
{
    return (int)format == FLOAT_F32 ? 32 : float_layout(format).bits;
}

static void read_element(double *values, const uint32_t *rows, FloatFormat format, size_t element,
                         const LaneEnv *env)
{
    size_t lanes = env->lanes, width = bits_in(format);
    PackedElement packed = packed_element(rows, element, width, lanes);
    if (width == 32) {
        bool keeps_denormals = (env->mode & KEEP_INPUT_32) != 0;
        for (size_t lane = 0; lane < lanes; lane++)
            values[lane] = keeps_denormals ? LOAD_f32(packed.row) : flush_f32(LOAD_f32(packed.row));
        return;
    }
    FloatLayout layout = float_layout(format);
    for (size_t lane = 0; lane < lanes; lane++)
        values[lane] = float_from_layout(layout, element_bits_of(packed, lane));
}

// "FP16_OVFL rule": it stops 8-bit results at their largest value, and 16-bit ones unless the
// source is infinite.
static void saturate(double *values, FloatFormat format, size_t lanes)
{
    FloatLayout layout = float_layout(format);
    double largest = float_decode(format, layout.largest);
    for (size_t lane = 0; lane < lanes; lane++)
        if (fabs(values[lane]) > largest && (layout.bits <= 8 || !isinf(values[lane])))
            values[lane] = copysign(largest, values[lane]);
}

// "OPSEL with FP8 and BF8 Conversions" in the CDNA5 manual.
static void lose_infinities(double *values, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++)
        values[lane] = isinf(values[lane]) ? copysign(NAN, values[lane]) : values[lane];
}

static void write_element(uint32_t *rows, double *values, FloatFormat format, size_t element,
                          const LaneEnv *env)
{
    size_t lanes = env->lanes, width = bits_in(format);
    uint32_t *row = rows + element * width / 32 * lanes, shift = element * width % 32;
    if (width == 32) {
        for (size_t lane = 0; lane < lanes; lane++)
            row[lane] = bits_of_float((float)values[lane]);
        return;
    }
    if ((env->mode & MODE_FP16_OVERFLOW) && (env->control & LOSES_INFINITY))
        lose_infinities(values, lanes);
    if (env->mode & MODE_FP16_OVERFLOW)
        saturate(values, format, lanes);
    for (size_t lane = 0; lane < lanes; lane++) {
        uint32_t bits = float_encode(format, values[lane], ROUND_NEAREST_EVEN);
        row[lane] |= bits << shift;
        if (shift + width > 32)
            row[lanes + lane] |= bits >> (32 - shift);
    }
}

// Widening multiplies by the scale, and narrowing divides by it. A NaN among the values stays.
static void apply_scale(double *values, const uint32_t *scales, bool narrows, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++) {
        uint32_t exponent = scales[lane] >> 23 & 0xff;
        double factor = block_scale(narrows && exponent != 0xff ? 254 - exponent : exponent);
        values[lane] = isnan(factor) ? factor : values[lane] * factor;
    }
}

// Gives each lane its scale as the exponent of a float. Both halves of the wave read the same 16
// lanes. Source: tables 36 and 37 of the CDNA5 manual, and MLIR's amdgpu.scaled_ext_packed_matrix.
static void share_scales(uint32_t *scales, const uint32_t *row, uint32_t select, bool is_8_bit,
                         size_t lanes)
{
    uint32_t bit0 = select & 1, bit1 = select >> 1 & 1, bit2 = select >> 2 & 1;
    bool has_short_blocks = (select & (is_8_bit ? 8 : 4)) != 0;
    row += is_8_bit && has_short_blocks ? 16 * bit1 : 16 * bit0;
    for (size_t lane = 0; lane < lanes; lane++) {
        uint32_t half = lane / 16 % 2, byte = 2 * bit1 + half;
        if (is_8_bit && !has_short_blocks)
            byte = 2 * bit1 + bit2;
        else if (!is_8_bit && has_short_blocks)
            byte = 2 * half + bit1;
        scales[lane] = (row[lane % 16] >> 8 * byte & 0xff) << 23;
    }
}

static void round_element(double *values, uint32_t *random, FloatFormat format, size_t element,
                          const LaneEnv *env)
{
    FloatLayout layout = float_layout(format);
    bool splits = (env->control & SPLITS_RANDOM) != 0, takes_low = splits && element % 2 == 0;
    for (size_t lane = 0; lane < env->lanes; lane++) {
        uint32_t bits = takes_low ? random[lane] << 16 : random[lane];
        values[lane] =
            round_stochastically(values[lane], splits ? bits & 0xffff0000 : bits, layout);
        random[lane] = takes_low ? random[lane] : next_random(random[lane]);
    }
}

static uint64_t convert(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                        const uint32_t *src2, uint64_t active, const LaneEnv *env)
{
    uint32_t control = env->control;
    FloatFormat to = native_format(env->target, control & 0xf);
    FloatFormat from = native_format(env->target, control >> 4 & 0xf);
    size_t lanes = env->lanes, count = control >> 8 & 0xff;
    size_t rows = (count * bits_in(to) + 31) / 32;
    uint32_t result[MAX_ELEMENTS * MAX_LANES], random[MAX_LANES], shared[MAX_LANES];
    memset(result, 0, rows * lanes * sizeof *result);
    memcpy(random, control & TWO_SOURCES ? src2 : src1, lanes * sizeof *random);
    const uint32_t *scales = control & (STOCHASTIC | TWO_SOURCES) ? src2 : src1;
    if (control & SHARES_SCALES) {
        share_scales(shared, scales, control >> SCALE_SELECT_SHIFT, bits_in(from) == 8, lanes);
        scales = shared;
    }

    for (size_t element = 0; element < count; element++) {
        double values[MAX_LANES];
        if (control & TWO_SOURCES)
            read_element(values, element % 2 == 0 ? src0 : src1, from, element / 2, env);
        else
            read_element(values, src0, from, element, env);
        if (control & SCALED)
            apply_scale(values, scales, bits_in(to) < bits_in(from), lanes);
        if (control & STOCHASTIC)
            round_element(values, random, to, element, env);
        write_element(result, values, to, element, env);
    }
    for (size_t row = 0; row < rows; row++)
        write_row(dst + row * lanes, result + row * lanes, active, UINT32_MAX, lanes);
    return 0;
}

// The operand that holds `bits` of elements.
#define HOLDER(bits)           \
    ((bits) == 8    ? DATA_B8  \
     : (bits) == 16 ? DATA_U16 \
     : (bits) == 32 ? DATA_B32 \
     : (bits) == 64 ? DATA_B64 \
                    : DATA_WIDE)

enum {
    BITS_F32 = 32,
    BITS_F16 = 16,
    BITS_BF16 = 16,
    BITS_FP8 = 8,
    BITS_BF8 = 8,
    BITS_FP6 = 6,
    BITS_BF6 = 6,
    BITS_FP4 = 4
};

#define SOURCE_BITS(from, count, flags) ((count) * BITS_##from / ((flags) & TWO_SOURCES ? 2 : 1))

#define SOURCE_COUNT(flags) \
    (1 + !!((flags) & TWO_SOURCES) + !!((flags) & STOCHASTIC) + !!((flags) & SCALED))

#define ROW(to, from, count, flags)                                              \
    {.function = convert,                                                        \
     .control = CONVERSION(to, from, count) | (flags),                           \
     .traits = KEEPS_HALF,                                                       \
     .result = HOLDER((count) * BITS_##to),                                      \
     .sources = {HOLDER(SOURCE_BITS(from, count, flags)),                        \
                 (flags) & TWO_SOURCES ? HOLDER(SOURCE_BITS(from, count, flags)) \
                 : (flags)             ? DATA_B32                                \
                                       : DATA_NONE,                              \
                 SOURCE_COUNT(flags) == 3 ? DATA_B32 : DATA_NONE},               \
     .wide_source_dwords = SOURCE_BITS(from, count, flags) / 32,                 \
     .wide_result_dwords = (count) * BITS_##to / 32}

// gfx1250 converts 8 or 16 elements between every small format and every large one, in three ways.
#define BOTH_WAYS(small, large, count, flags)                                                 \
    [OP_V_CVT_SCALE_PK##count##_##large##_##small] = ROW(large, small, count, SCALED_SHARED), \
    [OP_V_CVT_SCALEF32_PK##count##_##small##_##large] =                                       \
        ROW(small, large, count, SCALED | (flags)),                                           \
    [OP_V_CVT_SCALEF32_SR_PK##count##_##small##_##large] =                                    \
        ROW(small, large, count, SCALED | STOCHASTIC_HALVES | (flags))

#define BLOCK_ROWS(small, count, flags)                                        \
    BOTH_WAYS(small, BF16, count, flags), BOTH_WAYS(small, F16, count, flags), \
        BOTH_WAYS(small, F32, count, flags)

const LaneOp ON_PATH(small_float_operations)[OP_COUNT] = {
    [OP_V_CVT_F32_BF8] = ROW(F32, BF8, 1, 0),
    [OP_V_CVT_F32_FP8] = ROW(F32, FP8, 1, 0),
    [OP_V_CVT_PK_BF8_F32] = ROW(BF8, F32, 2, TWO_SOURCES),
    [OP_V_CVT_PK_F32_BF8] = ROW(F32, BF8, 2, 0),
    [OP_V_CVT_PK_F32_FP8] = ROW(F32, FP8, 2, 0),
    [OP_V_CVT_PK_FP8_F32] = ROW(FP8, F32, 2, TWO_SOURCES),
    [OP_V_CVT_SR_BF16_F32] = ROW(BF16, F32, 1, STOCHASTIC),
    [OP_V_CVT_SR_BF8_F32] = ROW(BF8, F32, 1, STOCHASTIC),
    [OP_V_CVT_SR_F16_F32] = ROW(F16, F32, 1, STOCHASTIC),
    [OP_V_CVT_SR_FP8_F32] = ROW(FP8, F32, 1, STOCHASTIC),
    [OP_V_CVT_SCALEF32_2XPK16_BF6_F32] = ROW(BF6, F32, 32, SCALED | TWO_SOURCES),
    [OP_V_CVT_SCALEF32_2XPK16_FP6_F32] = ROW(FP6, F32, 32, SCALED | TWO_SOURCES),
    [OP_V_CVT_SCALEF32_F16_BF8] = ROW(F16, BF8, 1, SCALED),
    [OP_V_CVT_SCALEF32_F16_FP8] = ROW(F16, FP8, 1, SCALED),
    [OP_V_CVT_SCALEF32_F32_BF8] = ROW(F32, BF8, 1, SCALED),
    [OP_V_CVT_SCALEF32_F32_FP8] = ROW(F32, FP8, 1, SCALED),
    [OP_V_CVT_SCALEF32_PK32_BF16_BF6] = ROW(BF16, BF6, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_BF16_FP6] = ROW(BF16, FP6, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_BF6_BF16] = ROW(BF6, BF16, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_BF6_F16] = ROW(BF6, F16, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_F16_BF6] = ROW(F16, BF6, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_F16_FP6] = ROW(F16, FP6, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_F32_BF6] = ROW(F32, BF6, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_F32_FP6] = ROW(F32, FP6, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_FP6_BF16] = ROW(FP6, BF16, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK32_FP6_F16] = ROW(FP6, F16, 32, SCALED),
    [OP_V_CVT_SCALEF32_PK_BF16_BF8] = ROW(BF16, BF8, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_BF16_FP4] = ROW(BF16, FP4, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_BF16_FP8] = ROW(BF16, FP8, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_BF8_BF16] = ROW(BF8, BF16, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_BF8_F16] = ROW(BF8, F16, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_BF8_F32] = ROW(BF8, F32, 2, SCALED | TWO_SOURCES),
    [OP_V_CVT_SCALEF32_PK_F16_BF8] = ROW(F16, BF8, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_F16_FP4] = ROW(F16, FP4, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_F16_FP8] = ROW(F16, FP8, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_F32_BF8] = ROW(F32, BF8, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_F32_FP4] = ROW(F32, FP4, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_F32_FP8] = ROW(F32, FP8, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_FP4_BF16] = ROW(FP4, BF16, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_FP4_F16] = ROW(FP4, F16, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_FP4_F32] = ROW(FP4, F32, 2, SCALED | TWO_SOURCES),
    [OP_V_CVT_SCALEF32_PK_FP8_BF16] = ROW(FP8, BF16, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_FP8_F16] = ROW(FP8, F16, 2, SCALED),
    [OP_V_CVT_SCALEF32_PK_FP8_F32] = ROW(FP8, F32, 2, SCALED | TWO_SOURCES),
    [OP_V_CVT_SCALEF32_SR_BF8_BF16] = ROW(BF8, BF16, 1, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_BF8_F16] = ROW(BF8, F16, 1, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_BF8_F32] = ROW(BF8, F32, 1, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_FP8_BF16] = ROW(FP8, BF16, 1, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_FP8_F16] = ROW(FP8, F16, 1, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_FP8_F32] = ROW(FP8, F32, 1, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK32_BF6_BF16] = ROW(BF6, BF16, 32, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK32_BF6_F16] = ROW(BF6, F16, 32, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK32_BF6_F32] = ROW(BF6, F32, 32, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK32_FP6_BF16] = ROW(FP6, BF16, 32, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK32_FP6_F16] = ROW(FP6, F16, 32, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK32_FP6_F32] = ROW(FP6, F32, 32, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK_FP4_BF16] = ROW(FP4, BF16, 2, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK_FP4_F16] = ROW(FP4, F16, 2, SCALED | STOCHASTIC),
    [OP_V_CVT_SCALEF32_SR_PK_FP4_F32] = ROW(FP4, F32, 2, SCALED | STOCHASTIC),

    [OP_V_CVT_F16_BF8] = ROW(F16, BF8, 1, 0),
    [OP_V_CVT_PK_F16_BF8] = ROW(F16, BF8, 2, 0),
    [OP_V_CVT_PK_BF8_F16] = ROW(BF8, F16, 2, 0),
    [OP_V_CVT_SR_BF8_F16] = ROW(BF8, F16, 1, STOCHASTIC),
    [OP_V_CVT_F16_FP8] = ROW(F16, FP8, 1, 0),
    [OP_V_CVT_PK_F16_FP8] = ROW(F16, FP8, 2, 0),
    [OP_V_CVT_PK_FP8_F16] = ROW(FP8, F16, 2, 0),
    [OP_V_CVT_SR_FP8_F16] = ROW(FP8, F16, 1, STOCHASTIC),
    [OP_V_CVT_SR_PK_BF16_F32] = ROW(BF16, F32, 2, STOCHASTIC_HALVES | TWO_SOURCES),
    [OP_V_CVT_SR_PK_F16_F32] = ROW(F16, F32, 2, STOCHASTIC_HALVES | TWO_SOURCES),
    BLOCK_ROWS(BF8, 8, LOSES_INFINITY),
    BLOCK_ROWS(FP8, 8, LOSES_INFINITY),
    BLOCK_ROWS(BF6, 16, 0),
    BLOCK_ROWS(FP6, 16, 0),
    BLOCK_ROWS(FP4, 8, 0),
};
