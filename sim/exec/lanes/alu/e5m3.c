// With the clamp bit, gfx1250's conversions between fp8 and f32 are of E5M3, a block scale.
// Source: "Conversion with Scale" and "WMMA Operations with Block-Scale" in the CDNA5 manual.
#include "sim/exec/lanes/alu/lane_function.h"

enum { E5M3_NAN = 0xff };

// The manual does not say what a negative value gives. This takes its magnitude.
static uint32_t to_e5m3(double value, uint32_t mode)
{
    if (isnan(value))
        return E5M3_NAN;
    double magnitude = MIN(fabs(value), FLT_MAX);
    int32_t place = last_place(magnitude, E5M3_LAYOUT);
    uint32_t bits = ((uint32_t)(place - last_place(0, E5M3_LAYOUT)) << E5M3_LAYOUT.mantissa_bits) +
                    (uint32_t)rint(magnitude * power_of_two(-place));
    return MIN(bits, mode & MODE_FP16_OVERFLOW ? E5M3_LAYOUT.largest : E5M3_NAN);
}

LANE_FUNCTION(widen, f32, u32, u32, u32, float_from_e5m3(a))
LANE_FUNCTION(pack, u32, f32, f32, u32, to_e5m3(a, fixed.mode) | to_e5m3(b, fixed.mode) << 8)
LANE_FUNCTION(narrow_stochastically, u32, f32, u32, u32,
              to_e5m3(round_stochastically(a, b, E5M3_LAYOUT), fixed.mode))

LaneOp ON_PATH(e5m3_conversion)(const Target *target, const Inst *inst)
{
    switch (inst->alu.clamp && target_has(target, FEATURE_E5M3) ? inst->op : OP_INVALID) {
    case OP_V_CVT_F32_FP8:
        return (LaneOp){CONVERTS(widen, B32, B8)};
    case OP_V_CVT_PK_FP8_F32:
        return (LaneOp){TYPED(pack, U16, B32, B32, NONE), .traits = KEEPS_HALF};
    case OP_V_CVT_SR_FP8_F32:
        return (LaneOp){TYPED(narrow_stochastically, B8, B32, B32, NONE), .traits = KEEPS_HALF};
    default:
        return (LaneOp){0};
    }
}
