// The formats as the OCP 8-bit and microscaling specifications and the CDNA3 manual define them.
#include "tests/exec/lanes/alu/sheet.h"

typedef struct {
    int bits, mantissa_bits, bias;
    uint32_t largest;
    bool is_fnuz, has_infinity;
} Format;

static const Format E4M3 = {8, 3, 7, 0x7e, false, false}, E5M2 = {8, 2, 15, 0x7b, false, true},
                    E4M3_FNUZ = {8, 3, 8, 0x7f, true, false},
                    E5M2_FNUZ = {8, 2, 16, 0x7f, true, false}, E2M1 = {4, 1, 1, 7, false, false};

static float value_of(Format format, uint32_t code)
{
    uint32_t sign = 1U << (format.bits - 1), magnitude = code % sign;
    int exponent = (int)(magnitude >> format.mantissa_bits), one = 1 << format.mantissa_bits;
    float value = ldexpf((float)((int)magnitude % one + (exponent > 0 ? one : 0)),
                         MAX(exponent, 1) - format.bias - format.mantissa_bits);
    if (magnitude > format.largest)
        value = format.has_infinity && magnitude == format.largest + 1 ? INFINITY : NAN;
    return format.is_fnuz && code == sign ? NAN : code & sign ? -value : value;
}

// By search, with ties to the even code, and for a value within the format's range.
static uint32_t code_of(Format format, float value)
{
    uint32_t best = 0;
    for (uint32_t code = 1; code <= format.largest; code++) {
        double error = fabs((double)value_of(format, code) - fabsf(value));
        double least = fabs((double)value_of(format, best) - fabsf(value));
        if (error < least || (error == least && code % 2 == 0))
            best = code;
    }
    bool has_sign = signbit(value) && !(format.is_fnuz && best == 0);
    return best | (has_sign ? 1U << (format.bits - 1) : 0);
}

static Sheet *sheet_within(const char *mcpu, float limit)
{
    Sheet *sheet = sheet_new(mcpu, SAMPLES_F32);
    for (Sample *sample = sheet->samples; sample < sheet->samples + SAMPLE_COUNT; sample++) {
        sample->a.f32 = isfinite(sample->a.f32) ? fmodf(sample->a.f32, limit) : 1;
        sample->b.f32 = isfinite(sample->b.f32) ? fmodf(sample->b.f32, limit) : 1;
    }
    return sheet;
}

Test(exec_alu_small_float, widening)
{
    Sheet *s = sheet_new("gfx942", SAMPLES_INTEGER);
    EXPECT(s, "v_cvt_f32_fp8 v0, v2", d.f32 = value_of(E4M3_FNUZ, a.u8s[0]));
    EXPECT(s, "v_cvt_f32_bf8_sdwa v0, v2 src0_sel:BYTE_2", d.f32 = value_of(E5M2_FNUZ, a.u8s[2]));
    EXPECT_HALVES(s, "v_cvt_pk_f32_fp8_sdwa v[0:1], v2 src0_sel:WORD_1",
                  d.f32s[h] = value_of(E4M3_FNUZ, a.u8s[2 + h]));
    sheet_verify(s);

    s = sheet_new("gfx1200", SAMPLES_INTEGER);
    EXPECT(s, "v_cvt_f32_fp8 v0, v2 byte_sel:1", d.f32 = value_of(E4M3, a.u8s[1]));
    EXPECT_HALVES(s, "v_cvt_pk_f32_bf8 v[0:1], v2", d.f32s[h] = value_of(E5M2, a.u8s[h]));
    sheet_verify(s);

    s = sheet_new("gfx950", SAMPLES_INTEGER);
    EXPECT_HALVES(s, "v_cvt_scalef32_pk_f32_fp8 v[0:1], v2, 4.0",
                  d.f32s[h] = 4 * value_of(E4M3, a.u8s[h]));
    EXPECT_HALVES(s, "v_cvt_scalef32_pk_f32_fp4 v[0:1], v2, 0.5",
                  d.f32s[h] = value_of(E2M1, a.u32 >> 4 * h & 15) / 2);
    sheet_verify(s);
}

Test(exec_alu_small_float, narrowing)
{
    Sheet *s = sheet_within("gfx942", 240);
    EXPECT(s, "v_cvt_pk_fp8_f32 v0, v2, v4", d.u8s[0] = code_of(E4M3_FNUZ, a.f32);
           d.u8s[1] = code_of(E4M3_FNUZ, b.f32));
    EXPECT(s, "v_cvt_pk_bf8_f32 v0, v2, v4 op_sel:[0,0,1]", d.u8s[2] = code_of(E5M2_FNUZ, a.f32);
           d.u8s[3] = code_of(E5M2_FNUZ, b.f32));
    sheet_verify(s);

    s = sheet_within("gfx1200", 448);
    EXPECT(s, "v_cvt_pk_fp8_f32 v0, v2, v4", d.u8s[0] = code_of(E4M3, a.f32);
           d.u8s[1] = code_of(E4M3, b.f32));
    sheet_verify(s);

    s = sheet_within("gfx950", 12);
    EXPECT(s, "v_cvt_scalef32_pk_fp4_f32 v0, v2, v4, 2.0",
           d.u8s[0] = code_of(E2M1, a.f32 / 2) | code_of(E2M1, b.f32 / 2) << 4);
    sheet_verify(s);
}

Test(exec_alu_small_float, stochastic_rounding_goes_up_as_often_as_the_remainder_says)
{
    g_autoptr(Bench) bench = bench_new("gfx1200", 64, 3);
    for (uint32_t lane = 0; lane < MAX_LANES; lane++) {
        vgpr(bench, 1)[lane] = (Value){.f32 = 1 + 0.125F / 4}.u32;
        vgpr(bench, 2)[lane] = lane << 26;
    }
    bench_run(bench, "v_cvt_sr_fp8_f32 v0, v1, v2");
    for (uint32_t lane = 0; lane < MAX_LANES; lane++)
        cr_expect_eq(vgpr(bench, 0)[lane] & 0xff, code_of(E4M3, lane < 48 ? 1 : 1.125F));
}
