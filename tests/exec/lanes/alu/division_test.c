// The sequences that LLVM emits for a correctly rounded division must give the host's quotient.
#include "tests/exec/lanes/alu/known.h"
#include "tests/exec/lanes/alu/sheet.h"

static const char SINGLE[] = "v_div_scale_f32 v6, s[0:1], v4, v4, v2\n"
                             "v_div_scale_f32 v8, vcc, v2, v4, v2\n"
                             "v_rcp_f32 v10, v6\n"
                             "v_fma_f32 v12, -v6, v10, 1.0\n"
                             "v_fma_f32 v10, v12, v10, v10\n"
                             "v_mul_f32 v12, v8, v10\n"
                             "v_fma_f32 v14, -v6, v12, v8\n"
                             "v_fma_f32 v12, v14, v10, v12\n"
                             "v_fma_f32 v6, -v6, v12, v8\n"
                             "v_div_fmas_f32 v6, v6, v10, v12\n"
                             "v_div_fixup_f32 v0, v6, v4, v2\n";

static const char DOUBLE[] = "v_div_scale_f64 v[6:7], s[0:1], v[4:5], v[4:5], v[2:3]\n"
                             "v_rcp_f64 v[8:9], v[6:7]\n"
                             "v_fma_f64 v[10:11], -v[6:7], v[8:9], 1.0\n"
                             "v_fma_f64 v[8:9], v[8:9], v[10:11], v[8:9]\n"
                             "v_div_scale_f64 v[10:11], vcc, v[2:3], v[4:5], v[2:3]\n"
                             "v_fma_f64 v[12:13], -v[6:7], v[8:9], 1.0\n"
                             "v_fma_f64 v[8:9], v[8:9], v[12:13], v[8:9]\n"
                             "v_mul_f64 v[12:13], v[10:11], v[8:9]\n"
                             "v_fma_f64 v[6:7], -v[6:7], v[12:13], v[10:11]\n"
                             "v_div_fmas_f64 v[6:7], v[6:7], v[8:9], v[12:13]\n"
                             "v_div_fixup_f64 v[0:1], v[6:7], v[4:5], v[2:3]\n";

static void expect_quotient(SampleKind kind, Value a, Value b, Value got)
{
    double dividend = kind == SAMPLES_F32 ? a.f32 : a.f64,
           divisor = kind == SAMPLES_F32 ? b.f32 : b.f64;
    double want = kind == SAMPLES_F32 ? a.f32 / b.f32 : a.f64 / b.f64;
    double quotient = kind == SAMPLES_F32 ? got.f32 : got.f64;
    bool is_right =
        isnan(want) ? isnan(quotient) : quotient == want && !signbit(quotient) == !signbit(want);
    if (!is_right)
        cr_assert_fail("%a / %a gives %a, not %a", dividend, divisor, quotient, want);
}

static void verify(const char *text, SampleKind kind)
{
    g_autoptr(Bench) bench = bench_new("gfx900", 64, 16);
    g_autoptr(GArray) insts = bench_assemble(bench, text);
    Sample samples[SAMPLE_COUNT];
    make_samples(samples, kind);
    for (uint32_t first = 0; first < 16 * SAMPLE_COUNT; first += MAX_LANES) {
        Value values[MAX_LANES][2];
        for (uint32_t lane = 0; lane < MAX_LANES; lane++) {
            bool is_listed = first < SAMPLE_COUNT;
            values[lane][0] =
                is_listed ? samples[first + lane].a : random_value(bench->random, kind);
            values[lane][1] =
                is_listed ? samples[first + lane].b : random_value(bench->random, kind);
            for (uint32_t reg = 0; reg < 4; reg++)
                vgpr(bench, 2 + reg)[lane] = values[lane][reg / 2].u32s[reg % 2];
        }
        for (guint i = 0; i < insts->len; i++)
            bench_step(bench, &g_array_index(insts, Inst, i));
        for (uint32_t lane = 0; lane < MAX_LANES; lane++)
            expect_quotient(kind, values[lane][0], values[lane][1],
                            (Value){.u32s = {vgpr(bench, 0)[lane], vgpr(bench, 1)[lane]}});
    }
}

Test(exec_alu_division, singles)
{
    verify(SINGLE, SAMPLES_F32);
}

Test(exec_alu_division, doubles)
{
    verify(DOUBLE, SAMPLES_F64);
}

// v1 gets the flag.
#define SCALE(which) "v_div_scale_f32 v0, vcc, " #which ", v4, v2\n v_cndmask_b32 v1, 0, 1, vcc"

// As tinygrad's and rocjitsu's tests found on gfx1100.
Test(exec_alu_division, scaling_follows_the_exponent_fields)
{
    EXPECT_KNOWN({"gfx1100", SCALE(v2), 0x3f800000, 0, 0, 0x1ffc00000, 0},
                 {"gfx1100", SCALE(v2), 0x800000, 0x3f800000, 0, 0x120800000, 0},
                 {"gfx1100", SCALE(v2), 0xd800000, 0x3f800000, 0, 0x12d800000, 0},
                 {"gfx1100", SCALE(v4), 0xd800000, 0x3f800000, 0, 0x13f800000, 0},
                 {"gfx1100", SCALE(v2), 0x10000000, 0x3f800000, 0, 0x10000000, 0},
                 {"gfx1100", SCALE(v4), 0x6f800000, 0x3f800000, 0, 0x15f800000, 0});
}
