#include "tests/exec/lanes/alu/known.h"
#include "tests/exec/lanes/alu/sheet.h"

#include <fenv.h>
#include <float.h>

static double fraction(double value, double below_one)
{
    return isinf(value) ? NAN : fmin(value - floor(value), isnan(value) ? NAN : below_one);
}

static int exponent_of(double value)
{
    int exponent = 0;
    if (isfinite(value))
        (void)frexp(value, &exponent);
    return exponent;
}

static float saturated(float value)
{
    return value > 1 ? 1 : value > 0 ? value : 0;
}

Test(exec_alu_float, singles)
{
    Sheet *s = sheet_new("gfx1030", SAMPLES_F32);
    EXPECT(s, "v_add_f32 v0, v2, v4", d.f32 = a.f32 + b.f32);
    EXPECT(s, "v_sub_f32 v0, v2, v4", d.f32 = a.f32 - b.f32);
    EXPECT(s, "v_subrev_f32 v0, v2, v4", d.f32 = b.f32 - a.f32);
    EXPECT(s, "v_mul_f32 v0, -|v2|, -v4", d.f32 = -fabsf(a.f32) * -b.f32);
    EXPECT(s, "v_mul_f32 v0, 0.15915494, v4", d.f32 = (float)(0.5 / M_PI) * b.f32);
    EXPECT(s, "v_fma_f32 v0, v2, v4, v6", d.f32 = fmaf(a.f32, b.f32, c.f32));
    EXPECT(s, "v_fmac_f32 v0, v2, v4", d.f32 = fmaf(a.f32, b.f32, d.f32));
    EXPECT(s, "v_fmamk_f32 v0, v2, 0x40400000, v4", d.f32 = fmaf(a.f32, 3, b.f32));
    EXPECT(s, "v_fmaak_f32 v0, v2, v4, 0x40400000", d.f32 = fmaf(a.f32, b.f32, 3));
    EXPECT(s, "v_mul_legacy_f32 v0, v2, v4", d.f32 = a.f32 == 0 || b.f32 == 0 ? 0 : a.f32 * b.f32);
    EXPECT(s, "v_floor_f32 v0, v2", d.f32 = floorf(a.f32));
    EXPECT(s, "v_ceil_f32 v0, v2", d.f32 = ceilf(a.f32));
    EXPECT(s, "v_trunc_f32 v0, v2", d.f32 = truncf(a.f32));
    EXPECT(s, "v_rndne_f32 v0, v2", d.f32 = nearbyintf(a.f32));
    EXPECT(s, "v_fract_f32 v0, v2", d.f32 = (float)fraction(a.f32, nextafterf(1, 0)));
    EXPECT(s, "v_ldexp_f32 v0, v2, v4", d.f32 = ldexpf(a.f32, b.i32));
    EXPECT(s, "v_frexp_exp_i32_f32 v0, v2", d.i32 = exponent_of(a.f32));
    EXPECT(s, "v_frexp_mant_f32 v0, v2", d.f32 = frexpf(a.f32, &(int){0}));
    EXPECT(s, "v_add_f32 v0, v2, v4 clamp", d.f32 = saturated(a.f32 + b.f32));
    sheet_verify(s);

    s = sheet_new("gfx1200", SAMPLES_F32);
    EXPECT(s, "s_add_f32 s0, s2, s4", d.f32 = a.f32 + b.f32);
    EXPECT(s, "s_fmac_f32 s0, s2, s4", d.f32 = fmaf(a.f32, b.f32, d.f32));
    EXPECT(s, "s_rndne_f32 s0, s2", d.f32 = nearbyintf(a.f32));
    sheet_verify(s);
}

Test(exec_alu_float, mad_rounds_twice_and_flushes)
{
    Sheet *s = sheet_new("gfx803", SAMPLES_F32);
    EXPECT(s, "v_mad_f32 v0, v2, v4, v6",
           d.f32 = flushed(flushed(flushed(a.f32) * flushed(b.f32)) + flushed(c.f32)));
    EXPECT(s, "v_mac_f32 v0, v2, v4",
           d.f32 = flushed(flushed(flushed(a.f32) * flushed(b.f32)) + flushed(d.f32)));
    sheet_verify(s);
}

Test(exec_alu_float, doubles)
{
    Sheet *s = sheet_new("gfx90a", SAMPLES_F64);
    EXPECT(s, "v_add_f64 v[0:1], v[2:3], -v[4:5]", d.f64 = a.f64 - b.f64);
    EXPECT(s, "v_add_f64 v[0:1], v[2:3], 0.5", d.f64 = a.f64 + 0.5);
    EXPECT(s, "v_mul_f64 v[0:1], |v[2:3]|, v[4:5]", d.f64 = fabs(a.f64) * b.f64);
    EXPECT(s, "v_fma_f64 v[0:1], v[2:3], v[4:5], v[6:7]", d.f64 = fma(a.f64, b.f64, c.f64));
    EXPECT(s, "v_fmac_f64 v[0:1], 0x40080000, v[4:5]", d.f64 = fma(3, b.f64, d.f64));
    EXPECT(s, "v_floor_f64 v[0:1], v[2:3]", d.f64 = floor(a.f64));
    EXPECT(s, "v_ceil_f64 v[0:1], v[2:3]", d.f64 = ceil(a.f64));
    EXPECT(s, "v_trunc_f64 v[0:1], v[2:3]", d.f64 = trunc(a.f64));
    EXPECT(s, "v_rndne_f64 v[0:1], v[2:3]", d.f64 = nearbyint(a.f64));
    EXPECT(s, "v_fract_f64 v[0:1], v[2:3]", d.f64 = fraction(a.f64, nextafter(1, 0)));
    EXPECT(s, "v_ldexp_f64 v[0:1], v[2:3], v4", d.f64 = ldexp(a.f64, b.i32));
    EXPECT(s, "v_frexp_exp_i32_f64 v0, v[2:3]", d.i32 = exponent_of(a.f64));
    EXPECT(s, "v_frexp_mant_f64 v[0:1], v[2:3]", d.f64 = frexp(a.f64, &(int){0}));
    sheet_verify(s);
}

// A long double holds the product and sum of three halves exactly.
static _Float16 fused(_Float16 a, _Float16 b, _Float16 c)
{
    return (_Float16)((long double)a * b + c);
}

Test(exec_alu_float, halves)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_F16);
    EXPECT(s, "v_add_f16 v0, v2, v4", d.u32 = 0; d.f16 = a.f16 + b.f16);
    EXPECT(s, "v_mul_f16 v0, 2.0, v4", d.u32 = 0; d.f16 = 2 * b.f16);
    EXPECT(s, "v_fma_f16 v0, v2, v4, v6", d.f16 = fused(a.f16, b.f16, c.f16));
    EXPECT(s, "v_fma_f16 v0, v2, -v4, v6 op_sel:[1,0,1,1]",
           d.f16s[1] = fused(a.f16s[1], -b.f16, c.f16s[1]));
    sheet_verify(s);

    s = sheet_new("gfx1100", SAMPLES_F16);
    EXPECT(s, "v_sub_f16 v0.l, v2.l, v4.l", d.f16 = a.f16 - b.f16);
    EXPECT(s, "v_mul_f16 v0.h, v2.h, v4.l", d.f16s[1] = a.f16s[1] * b.f16);
    EXPECT(s, "v_fmac_f16 v0.h, v2.l, v4.h", d.f16s[1] = fused(a.f16, b.f16s[1], d.f16s[1]));
    EXPECT(s, "v_floor_f16 v0.l, v2.h", d.f16 = (_Float16)floorf(a.f16s[1]));
    EXPECT(s, "v_fract_f16 v0.l, v2.l", d.f16 = (_Float16)fraction(a.f16, 1 - 0x1p-11));
    EXPECT(s, "v_ldexp_f16 v0.l, v2.l, v4.l", d.f16 = (_Float16)ldexp(a.f16, b.i16));
    EXPECT(s, "v_frexp_exp_i16_f16 v0.l, v2.l", d.i16 = (int16_t)exponent_of(a.f16));
    sheet_verify(s);
}

Test(exec_alu_float, packed_and_mixed)
{
    Sheet *s = sheet_new("gfx942", SAMPLES_F16);
    EXPECT_HALVES(s, "v_pk_add_f16 v0, v2, v4", d.f16s[h] = a.f16s[h] + b.f16s[h]);
    EXPECT_HALVES(s, "v_pk_mul_f16 v0, v2, v4 op_sel:[1,0] op_sel_hi:[0,0] neg_hi:[0,1]",
                  d.f16s[h] = a.f16s[1 - h] * (h ? -b.f16 : b.f16));
    EXPECT_HALVES(s, "v_pk_fma_f16 v0, v2, v4, v6",
                  d.f16s[h] = fused(a.f16s[h], b.f16s[h], c.f16s[h]));
    EXPECT(s, "v_fma_mix_f32 v0, v2, -v4, v6 op_sel:[1,0,0] op_sel_hi:[1,1,0]",
           d.f32 = fmaf(a.f16s[1], -(float)b.f16, c.f32));
    EXPECT(s, "v_fma_mixhi_f16 v0, |v2|, v4, v6 op_sel_hi:[1,1,1]",
           d.f16s[1] = (_Float16)fmaf(fabsf(a.f16), b.f16, c.f16));
    sheet_verify(s);

    s = sheet_new("gfx942", SAMPLES_F32);
    EXPECT_HALVES(s, "v_pk_fma_f32 v[0:1], v[2:3], v[4:5], v[6:7] op_sel_hi:[1,0,1]",
                  d.f32s[h] = fmaf(a.f32s[h], b.f32, c.f32s[h]));
    EXPECT_HALVES(s,
                  "v_pk_add_f32 v[0:1], v[2:3], v[4:5] op_sel:[1,0] op_sel_hi:[0,1] neg_lo:[1,0]",
                  d.f32s[h] = (h ? a.f32 : -a.f32s[1]) + b.f32s[h]);
    EXPECT_HALVES(s, "v_pk_mul_f32 v[0:1], v[2:3], 2.0 op_sel_hi:[1,0]", d.f32s[h] = 2 * a.f32s[h]);
    sheet_verify(s);
}

Test(exec_alu_float, denormal_modes)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_F32);
    for (uint32_t kept = 0; kept < 3; kept++) {
        s->mode = (DEFAULT_MODE & ~(3U << MODE_DENORM_32_SHIFT)) | kept << MODE_DENORM_32_SHIFT;
        EXPECT(s, "v_add_f32 v0, v2, v4",
               d.f32 = kept & 1 ? a.f32 + b.f32 : flushed(a.f32) + flushed(b.f32);
               d.f32 = kept & 2 ? d.f32 : flushed(d.f32));
    }
    s->mode = MODE_IEEE;
    EXPECT(s, "v_fma_f32 v0, v2, v4, v6",
           d.f32 = flushed(fmaf(flushed(a.f32), flushed(b.f32), flushed(c.f32))));
    EXPECT(s, "v_cmp_eq_f32 vcc, v2, v4", flag = flushed(a.f32) == flushed(b.f32));
    EXPECT(s, "v_mov_b32 v0, v2", d.u32 = a.u32);
    sheet_verify(s);
}

// Volatile, so that the compiler leaves the operation between the two changes of mode.
static float directed_fma(int direction, volatile float a, float b, float c)
{
    fesetround(direction);
    volatile float result = fmaf(a, b, c);
    fesetround(FE_TONEAREST);
    return result;
}

Test(exec_alu_float, rounding_modes)
{
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    Sheet *s = sheet_new("gfx1030", SAMPLES_F32);
    for (uint32_t rounding = 1; rounding < 4; rounding++) {
        s->mode = DEFAULT_MODE | rounding << MODE_ROUND_32_SHIFT;
        EXPECT(s, "v_fma_f32 v0, v2, v4, v6",
               d.f32 = directed_fma(directions[rounding], a.f32, b.f32, c.f32));
        EXPECT(s, "v_add_f32 v0, v2, v4",
               d.f32 = directed_fma(directions[rounding], a.f32, 1, b.f32));
        EXPECT(s, "v_rndne_f32 v0, v2", d.f32 = nearbyintf(a.f32));
    }
    sheet_verify(s);
}

static float scaled_output(float value, float factor)
{
    return fabsf(value * factor) < FLT_MIN ? 0 : value * factor;
}

Test(exec_alu_float, omod_works_only_without_ieee_mode_and_denormals)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_F32);
    EXPECT(s, "v_floor_f32 v0, v2 mul:4", d.f32 = floorf(a.f32));
    s->mode = MODE_DX10_CLAMP;
    EXPECT(s, "v_floor_f32 v0, v2 mul:4", d.f32 = scaled_output(floorf(flushed(a.f32)), 4));
    EXPECT(s, "v_floor_f32 v0, v2 clamp div:2", d.f32 = saturated(floorf(flushed(a.f32)) / 2));
    s->mode = MODE_KEEP_DENORMALS;
    EXPECT(s, "v_floor_f32 v0, v2 clamp", d.f32 = isnan(a.f32) ? NAN : saturated(floorf(a.f32)));
    sheet_verify(s);
}

Test(exec_alu_float, bf16_ignores_the_rounding_and_denormal_modes)
{
    Sheet *s = sheet_new("gfx1250", SAMPLES_F32);
    for (int i = 0; i < 2; i++, s->mode = 5 << MODE_ROUND_32_SHIFT) {
        EXPECT_HALVES(s, "v_pk_add_bf16 v0, v2, v4 neg_hi:[0,1]",
                      d.u16s[h] = bf16_bits((long double)bf16_value(a.u16s[h]) +
                                            bf16_value(b.u16s[h] ^ h << 15)));
        EXPECT_HALVES(s, "v_pk_mul_bf16 v0, v2, v4 op_sel:[1,0]",
                      d.u16s[h] =
                          bf16_bits((long double)bf16_value(a.u16s[1]) * bf16_value(b.u16s[h])));
    }
    sheet_verify(s);
    // 1.5 * (1 + 2^-7) is a tie, which an addend of 2^-133 decides.
    EXPECT_KNOWN({"gfx1250", "v_pk_add_bf16 v0, v2, v4", 0x3f813f80, 0x3b803b80, 0, 0x3f823f80, 5},
                 {"gfx1250", "v_pk_fma_bf16 v0, v2, v4, v6", 0x3fc03fc0, 0x3f813f81, 0x80010000,
                  0x3fc13fc2, 0},
                 {"gfx1250", "v_pk_fma_bf16 v0, v2, v4, v6", 0x3fc04000, 0x3f834040, 0x00013f80,
                  0x3fc540e0, 0},
                 {"gfx1250", "v_pk_fma_bf16 v0, v2, v4, v6", 0xff807f00, 0x40007f00, 0, 0xff807f7f,
                  MODE_FP16_OVERFLOW},
                 {"gfx1250", "v_pk_mul_bf16 v0, v2, v4", 0xff807f00, 0x40007f00, 0, 0xff807f7f,
                  MODE_FP16_OVERFLOW});
}

Test(exec_alu_float, mixed_with_bf16)
{
    Sheet *s = sheet_new("gfx1250", SAMPLES_F32);
    EXPECT(s, "v_fma_mix_f32_bf16 v0, -v2, |v4|, v6 op_sel:[1,0,0] op_sel_hi:[1,1,0]",
           d.f32 = fmaf(-bf16_value(a.u16s[1]), fabsf(bf16_value(b.u16)), c.f32));
    EXPECT(s, "v_fma_mixlo_bf16 v0, v2, v4, v6", d.u16 = bf16_bits(fmaf(a.f32, b.f32, c.f32)));
    EXPECT(s, "v_fma_mixhi_bf16 v0, v2, v4, v6 op_sel:[0,0,1] op_sel_hi:[0,0,1]",
           d.u16s[1] = bf16_bits(fmaf(a.f32, b.f32, bf16_value(c.u16s[1]))));
    sheet_verify(s);
}

// "Scalar Constants with Packed Math" and "Common Instruction Fields" in the CDNA5 manual.
// The words are v_pk_mul_f32 v[0:1], v[2:3], s[0:1], whose op_sel_hi the assembler refuses.
Test(exec_alu_float, scalars_and_literals_of_gfx1250)
{
    EXPECT_KNOWN({"gfx1250", "s_mov_b32 s0, 2.0\ns_mov_b32 s1, 4.0\n.long 0xcc284000, 0x1a000102",
                  0x404000003f800000, 0, 0, 0x40c0000040000000, 0},
                 {"gfx1250", "v_pk_add_f32 v[0:1], v[2:3], 1.0", 0x404000003f800000, 0, 0,
                  0x4080000040000000, 0},
                 {"gfx1250", "v_fmaak_f64 v[0:1], v[2:3], v[4:5], 0x3ff0000000000001", 0, 0, 0,
                  0x3ff0000000000001, 0});
}
