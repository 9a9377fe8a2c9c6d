#include "tests/exec/lanes/alu/sheet.h"

static const char *const FLOAT_TESTS[] = {"f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
                                          "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};
static const char *const INTEGER_TESTS[] = {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"};

// The second eight are the negations of the first, backwards.
static bool holds(size_t test, long double a, long double b)
{
    const bool outcomes[] = {false, a<b, a == b, a <= b, a> b, islessgreater(a, b), a >= b,
                             !isunordered(a, b)};
    return test < 8 ? outcomes[test] : !outcomes[15 - test];
}

Test(exec_alu_compare, floats)
{
    Sheet *halves = sheet_new("gfx900", SAMPLES_F16), *singles = sheet_new("gfx600", SAMPLES_F32);
    Sheet *doubles = sheet_new("gfx1030", SAMPLES_F64);
    for (size_t i = 0; i < G_N_ELEMENTS(FLOAT_TESTS); i++) {
        EXPECT_FORMATTED(halves, ("v_cmp_%s_f16 vcc, v2, v4", FLOAT_TESTS[i]),
                         flag = holds(i, a.f16, b.f16));
        EXPECT_FORMATTED(singles, ("v_cmp_%s_f32 vcc, v2, -v4", FLOAT_TESTS[i]),
                         flag = holds(i, a.f32, -b.f32));
        EXPECT_FORMATTED(doubles, ("v_cmp_%s_f64 vcc, v[2:3], v[4:5]", FLOAT_TESTS[i]),
                         flag = holds(i, a.f64, b.f64));
    }
    sheet_verify(halves);
    sheet_verify(singles);
    sheet_verify(doubles);
}

Test(exec_alu_compare, integers)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    for (size_t i = 0; i < G_N_ELEMENTS(INTEGER_TESTS); i++) {
        const char *test = INTEGER_TESTS[i];
        EXPECT_FORMATTED(s, ("v_cmp_%s_i16 vcc, v2, v4", test), flag = holds(i, a.i16, b.i16));
        EXPECT_FORMATTED(s, ("v_cmp_%s_u16 vcc, v2, v4", test), flag = holds(i, a.u16, b.u16));
        EXPECT_FORMATTED(s, ("v_cmp_%s_i32 vcc, v2, v4", test), flag = holds(i, a.i32, b.i32));
        EXPECT_FORMATTED(s, ("v_cmp_%s_u32 vcc, v2, v4", test), flag = holds(i, a.u32, b.u32));
        EXPECT_FORMATTED(s, ("v_cmp_%s_i64 vcc, v[2:3], v[4:5]", test),
                         flag = holds(i, a.i64, b.i64));
        EXPECT_FORMATTED(s, ("v_cmp_%s_u64 vcc, v[2:3], v[4:5]", test),
                         flag = holds(i, a.u64, b.u64));
    }
    sheet_verify(s);
}

static uint32_t class_bit(int class, bool is_negative, bool is_quiet)
{
    uint32_t rank = class == FP_ZERO ? 0 : class == FP_SUBNORMAL ? 1 : class == FP_NORMAL ? 2 : 3;
    return class == FP_NAN ? is_quiet : is_negative ? 5 - rank : 6 + rank;
}

Test(exec_alu_compare, classes)
{
    Sheet *s = sheet_new("gfx1100", SAMPLES_F32);
    EXPECT(s, "v_cmp_class_f32 vcc, v2, v6",
           flag = c.u32 >> class_bit(fpclassify(a.f32), a.i32 < 0, a.u32 >> 22 & 1) & 1);
    sheet_verify(s);
    s = sheet_new("gfx1100", SAMPLES_F64);
    EXPECT(s, "v_cmp_class_f64 vcc, v[2:3], v6",
           flag = c.u32 >> class_bit(fpclassify(a.f64), a.i64 < 0, a.u64 >> 51 & 1) & 1);
    sheet_verify(s);
}

Test(exec_alu_compare, cmpx_writes_vcc_only_before_gfx10)
{
    static const char *const texts[][2] = {{"gfx900", "v_cmpx_gt_u32 vcc, 5, v0"},
                                           {"gfx1030", "v_cmpx_gt_u32 5, v0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Bench) bench = bench_new(texts[i][0], 64, 1);
        for (uint32_t lane = 0; lane < MAX_LANES; lane++)
            vgpr(bench, 0)[lane] = lane;
        set_exec(bench, ~UINT64_C(1));
        bench_run(bench, texts[i][1]);
        cr_expect_eq(wave_exec(&bench->wave), 0x1e);
        cr_expect_eq(wave_lane_mask(&bench->wave, REG_VCC_LO), i == 0 ? 0x1e : 0);
    }
}
