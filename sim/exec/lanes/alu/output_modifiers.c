// Source: "Output Operand Modifiers" in the manuals. What they leave open is as AMD's rocjitsu
// measured it on gfx1010, gfx1030, gfx1100 and gfx1201 (output_modifier.h).
#include "sim/exec/lanes/alu/output_modifiers.h"

#include "sim/exec/lanes/alu/floats.h"

enum { OMOD_HALVES = 3 };

typedef struct {
    int32_t exponent_step;               // of omod; 0 where that is off
    bool stops_positive, stops_negative; // an overflow stops at the largest finite value
    bool clamps, clamps_nan;
} OutputModifiers;

// omod makes a denormal or a zero +0 before it scales, and what it halves into a denormal keeps
// only its sign.
#define DEFINE_MODIFIERS(name, Bits, width, infinity, one, mantissa_bits)                   \
    ALWAYS_INLINE Bits scale_##name(Bits bits, OutputModifiers modifiers)                   \
    {                                                                                       \
        const Bits least_normal = (Bits)1 << (mantissa_bits);                               \
        Bits sign = bits & (Bits)1 << ((width) - 1), magnitude = bits ^ sign;               \
        Bits scaled = magnitude + (Bits)modifiers.exponent_step * least_normal;             \
        Bits limit =                                                                        \
            (infinity) - (sign != 0 ? modifiers.stops_negative : modifiers.stops_positive); \
        scaled = sign | (scaled < least_normal ? 0 : MIN(scaled, limit));                   \
        return magnitude >= (infinity) ? bits : magnitude < least_normal ? 0 : scaled;      \
    }                                                                                       \
    ALWAYS_INLINE Bits clamp_##name(Bits bits, OutputModifiers modifiers)                   \
    {                                                                                       \
        Bits sign = bits & (Bits)1 << ((width) - 1), nan = modifiers.clamps_nan ? 0 : bits; \
        return (bits ^ sign) > (infinity) ? nan : sign != 0 ? 0 : MIN(bits, one);           \
    }

DEFINE_MODIFIERS(f16, uint32_t, 16, 0x7c00U, 0x3c00U, 10)
DEFINE_MODIFIERS(f32, uint32_t, 32, 0x7f800000U, 0x3f800000U, 23)
DEFINE_MODIFIERS(f64, uint64_t, 64, UINT64_C(0x7ff) << 52, UINT64_C(0x3ff) << 52, 52)

// Before gfx12, omod works only without IEEE mode and denormal results. Its overflow follows the
// rounding mode even in an operation that never rounds, except in a transcendental one.
static OutputModifiers modifiers_in(const Lanewise *op, uint32_t wave_mode)
{
    uint32_t mode = effective_mode(op, wave_mode);
    bool is_single = op->result == DATA_F32;
    uint32_t defeats_omod = MODE_IEEE | (is_single ? KEEP_OUTPUT_32 : KEEP_OUTPUT_16_64);
    bool is_defeated = (mode & wave_mode & defeats_omod) != 0;
    uint32_t omod = op->omod_is_unconditional || !is_defeated ? op->omod : 0;
    uint32_t rounding_mode = op->inst->flags & INST_TRANSCENDENTAL ? mode : wave_mode;
    Rounding rounding = is_single ? rounding_32(rounding_mode) : rounding_16_64(rounding_mode);
    bool stops = rounding == ROUND_TO_ZERO || (op->result == DATA_F16 && mode & MODE_FP16_OVERFLOW);
    return (OutputModifiers){.exponent_step = omod == OMOD_HALVES ? -1 : (int32_t)omod,
                             .stops_positive = stops || rounding == ROUND_DOWN,
                             .stops_negative = stops || rounding == ROUND_UP,
                             .clamps = op->clamps,
                             .clamps_nan = (mode & MODE_DX10_CLAMP) != 0};
}

static void modify_doubles(uint32_t *rows, OutputModifiers modifiers, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++) {
        uint64_t bits = join_32(rows[lane], rows[lanes + lane]);
        bits = modifiers.exponent_step != 0 ? scale_f64(bits, modifiers) : bits;
        bits = modifiers.clamps ? clamp_f64(bits, modifiers) : bits;
        rows[lane] = (uint32_t)bits;
        rows[lanes + lane] = (uint32_t)(bits >> 32);
    }
}

void ON_PATH(modify_outputs)(const Lanewise *op, uint32_t *rows, uint32_t wave_mode)
{
    OutputModifiers modifiers = modifiers_in(op, wave_mode);
    size_t lanes = op->env.lanes;
    if (op->result == DATA_F64) {
        modify_doubles(rows, modifiers, lanes);
        return;
    }
    if (op->result == DATA_BF16) { // it has no omod
        MAP_ROW(rows, rows, lanes, clamp_f32(bits << 16, modifiers) >> 16)
        return;
    }
    bool is_half = op->result == DATA_F16;
    if (modifiers.exponent_step != 0)
        MAP_ROW(rows, rows, lanes,
                is_half ? scale_f16(bits, modifiers) : scale_f32(bits, modifiers))
    if (modifiers.clamps)
        MAP_ROW(rows, rows, lanes,
                is_half ? clamp_f16(bits, modifiers) : clamp_f32(bits, modifiers))
}
