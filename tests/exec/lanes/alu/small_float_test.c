// The formats as the OCP 8-bit and microscaling specifications and the CDNA3 manual define them.
#include "tests/exec/lanes/alu/known.h"
#include "tests/exec/lanes/alu/sheet.h"

typedef struct {
    int bits, mantissa_bits, bias;
    uint32_t largest;
    bool is_fnuz, has_infinity;
} Format;

static const Format E4M3 = {8, 3, 7, 0x7e, false, false}, E5M2 = {8, 2, 15, 0x7b, false, true},
                    E4M3_FNUZ = {8, 3, 8, 0x7f, true, false},
                    E5M2_FNUZ = {8, 2, 16, 0x7f, true, false}, E2M1 = {4, 1, 1, 7, false, false},
                    E2M3 = {6, 3, 1, 0x1f, false, false}, E3M2 = {6, 2, 3, 0x1f, false, false},
                    E5M3 = {9, 3, 15, 0xfe, false, false};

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

Test(exec_alu_small_float, stochastic_rounding_writes_the_byte_that_is_selected)
{
    EXPECT_KNOWN(
        {"gfx1200", "v_cvt_sr_fp8_f32 v0, v2, v4 byte_sel:2", 0x3f800000, 0, 0, 0x380000, 0},
        {"gfx1250", "v_cvt_sr_fp8_f16 v0, v2, v4 byte_sel:3", 0x3c40, 0x80000000, 0, 0x39000000, 0},
        {"gfx1250", "v_cvt_sr_bf8_f16 v0, v2, v4 byte_sel:1", 0x3c80, 0x7fffffff, 0, 0x3c00, 0});
}

Test(exec_alu_small_float, to_and_from_f16)
{
    Sheet *s = sheet_new("gfx1250", SAMPLES_INTEGER);
    EXPECT(s, "v_cvt_f16_fp8 v0, v2 byte_sel:2", d.f16 = (_Float16)value_of(E4M3, a.u8s[2]));
    EXPECT(s, "v_cvt_f16_bf8 v0, v2", d.f16 = (_Float16)value_of(E5M2, a.u8s[0]));
    EXPECT_HALVES(s, "v_cvt_pk_f16_fp8 v0, v2 op_sel:[1,0]",
                  d.f16s[h] = (_Float16)value_of(E4M3, a.u8s[2 + h]));
    EXPECT_HALVES(s, "v_cvt_pk_f16_bf8 v0, v2", d.f16s[h] = (_Float16)value_of(E5M2, a.u8s[h]));
    sheet_verify(s);
    EXPECT_KNOWN(
        {"gfx1250", "v_cvt_pk_fp8_f16 v0, -v2", 0xc0003c00, 0, 0, 0x40b8, 0},
        {"gfx1250", "v_cvt_pk_bf8_f16 v0, |v2| op_sel:[0,1]", 0xc000bd80, 0, 0, 0x403e0000, 0},
        {"gfx1250", "v_cvt_sr_pk_bf16_f32 v0, v2, v4, v6", 0x3f804000, 0xbf804000, 0xbfffc000,
         0xbf803f81, 0},
        {"gfx1250", "v_cvt_sr_pk_f16_f32 v0, v2, v4, v6", 0x3f800800, 0xbf800800, 0xc000bfff,
         0xbc013c00, 0});
}

Test(exec_alu_small_float, clamp_means_e5m3_on_gfx1250)
{
    Sheet *s = sheet_within("gfx1250", 114688);
    EXPECT(s, "v_cvt_f32_fp8 v0, v2 byte_sel:1 clamp", d.f32 = value_of(E5M3, a.u8s[1]));
    EXPECT(s, "v_cvt_pk_fp8_f32 v0, |v2|, |v4| clamp", d.u8s[0] = code_of(E5M3, fabsf(a.f32));
           d.u8s[1] = code_of(E5M3, fabsf(b.f32)));
    sheet_verify(s);
    EXPECT_KNOWN(
        {"gfx1250", "v_cvt_pk_fp8_f32 v0, v2, v4 clamp", 0x48000000, 0x7fc00000, 0, 0xffff, 0},
        {"gfx1250", "v_cvt_pk_fp8_f32 v0, v2, v4 clamp", 0x48000000, 0x7fc00000, 0, 0xfffe,
         MODE_FP16_OVERFLOW},
        {"gfx1250", "v_cvt_sr_fp8_f32 v0, v2, v4 byte_sel:1 clamp", 0x3f840000, 0xc0000000, 0,
         0x7900, 0});
}

enum { SMALL_REG = 0, BACK_REG = 4, LARGE_REG = 8, SCALE_REG = 24, BLOCK_REGISTERS = 26 };

static uint32_t element_of(const Bench *bench, uint32_t reg, uint32_t lane, uint32_t index,
                           uint32_t bits)
{
    uint32_t at = index * bits;
    Value pair = {.u32s = {vgpr(bench, reg + at / 32)[lane], vgpr(bench, reg + at / 32 + 1)[lane]}};
    return pair.u64 >> at % 32 & lanes_below(bits);
}

// Widens random codes with a scale of 1/4, and narrows them again in both ways.
static void verify_block(const char *small, Format format, const char *large)
{
    uint32_t count = format.bits == 6 ? 16 : 8, bits = strstr(large, "32") ? 32 : 16;
    uint32_t small_last = count * format.bits / 32 - 1,
             large_last = LARGE_REG + count * bits / 32 - 1;
    g_autofree char *text = g_strdup_printf(
        "v_cvt_scale_pk%u_%s_%s v[8:%u], v[0:%u], 0x7d7d\n"
        "v_cvt_scalef32_pk%u_%s_%s v[4:%u], v[8:%u], 0x3e800000\n"
        "v_cvt_scalef32_sr_pk%u_%s_%s v[4:%u], v[8:%u], v24, 0x3e800000",
        count, large, small, large_last, small_last, count, small, large, BACK_REG + small_last,
        large_last, count, small, large, BACK_REG + small_last, large_last);
    g_autoptr(Bench) bench = bench_new("gfx1250", 32, BLOCK_REGISTERS);
    g_autoptr(GArray) insts = bench_assemble(bench, text);
    bench_step(bench, &g_array_index(insts, Inst, 0));
    for (guint way = 1; way <= 2; way++) {
        memset(vgpr(bench, BACK_REG), 0, sizeof(uint32_t) * 4 * 32);
        bench_step(bench, &g_array_index(insts, Inst, way));
        for (uint32_t at = 0; at < 32 * count; at++) {
            uint32_t code = element_of(bench, SMALL_REG, at % 32, at / 32, format.bits);
            Value wide = {.u32 = element_of(bench, LARGE_REG, at % 32, at / 32, bits)};
            float value = bits == 32 ? wide.f32 : large[0] == 'b' ? bf16_value(wide.u16) : wide.f16;
            if (isnan(value_of(format, code))
                    ? !isnan(value)
                    : value != value_of(format, code) / 4 ||
                          element_of(bench, BACK_REG, at % 32, at / 32, format.bits) != code)
                cr_assert_fail("%s: code %#x", text, code);
        }
    }
}

Test(exec_alu_small_float, blocks_go_to_every_large_format_and_back)
{
    static const char *const large[] = {"f16", "bf16", "f32"};
    for (size_t i = 0; i < G_N_ELEMENTS(large); i++) {
        verify_block("fp8", E4M3, large[i]);
        verify_block("bf8", E5M2, large[i]);
        verify_block("fp6", E2M3, large[i]);
        verify_block("bf6", E3M2, large[i]);
        verify_block("fp4", E2M1, large[i]);
    }
}

// Tables 36 and 37 of the CDNA5 manual.
Test(exec_alu_small_float, scale_sel_chooses_lanes_and_bytes)
{
    static const struct {
        uint32_t bits, select, first_lane, bytes[2];
    } cases[] = {{4, 0, 0, {0, 1}}, {4, 3, 16, {2, 3}}, {4, 5, 16, {0, 2}},
                 {4, 6, 0, {1, 3}}, {8, 1, 16, {0, 0}}, {8, 2, 0, {2, 2}},
                 {8, 4, 0, {1, 1}}, {8, 8, 0, {0, 1}},  {8, 11, 16, {2, 3}}};
    g_autoptr(Bench) bench = bench_new("gfx1250", 32, BLOCK_REGISTERS);
    for (uint32_t lane = 0; lane < 32; lane++)
        vgpr(bench, SCALE_REG)[lane] = 0x43424140 + lane * 0x04040404;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bool is_fp8 = cases[i].bits == 8;
        g_autofree char *text = g_strdup_printf(
            "v_mov_b32 v0, %u\nv_cvt_scale_pk8_f32_fp%u v[8:15], v[0:%d], v24 scale_sel:%u",
            code_of(is_fp8 ? E4M3 : E2M1, 1), cases[i].bits, is_fp8, cases[i].select);
        bench_run(bench, text);
        for (uint32_t lane = 0; lane < 32; lane++)
            cr_assert_eq(vgpr(bench, LARGE_REG)[lane] >> 23,
                         0x40 + 4 * (cases[i].first_lane + lane % 16) + cases[i].bytes[lane / 16],
                         "%s", text);
    }
}

#define FOUR_DWORDS_OF_A "v_mov_b32 v3, v2\nv_mov_b64 v[4:5], v[2:3]\n"

// Each is half way. The random bits 0x80004000 go on to 0x80c5, 0x1018a and 0x20314.
Test(exec_alu_small_float, a_block_takes_its_random_bits_by_halves_and_loses_infinities)
{
    EXPECT_KNOWN({"gfx1250",
                  FOUR_DWORDS_OF_A "v_cvt_scalef32_sr_pk8_fp8_f16 v[0:1], v[2:5], v6, 1.0",
                  0x3c403c40, 0, 0x80004000, 0x3838383838393938, 0},
                 {"gfx1250", FOUR_DWORDS_OF_A "v_cvt_scalef32_pk8_fp8_f16 v[0:1], v[2:5], 1.0",
                  0x7c007bff, 0, 0, 0x7f7e7f7e7f7e7f7e, MODE_FP16_OVERFLOW});
}
