// What surrounds any operation: SDWA, VOPD and register indexing.
#include "tests/exec/lanes/alu/known.h"
#include "tests/exec/lanes/alu/sheet.h"

Test(exec_alu_lanewise, sdwa)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    EXPECT(s, "v_add_u32_sdwa v0, v2, sext(v4) src0_sel:BYTE_1 src1_sel:WORD_1",
           d.u32 = a.u8s[1] + b.i16s[1]);
    EXPECT(s, "v_xor_b32_sdwa v0, v2, v4 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE",
           d.u8s[2] = a.u32 ^ b.u32);
    EXPECT(s, "v_mov_b32_sdwa v0, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD", d.u32 = a.u32 << 16);
    EXPECT(s, "v_mov_b32_sdwa v0, v2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_3",
           d.i32 = a.i8s[3] * 256);
    EXPECT(s, "v_cmp_lt_i16_sdwa vcc, sext(v2), v4 src0_sel:BYTE_0 src1_sel:WORD_1",
           flag = a.i8s[0] < b.i16s[1]);
    EXPECT(s, "v_cndmask_b32_sdwa v0, v2, v4, vcc src0_sel:WORD_1 src1_sel:BYTE_0",
           d.u32 = flag ? b.u8s[0] : a.u16s[1]);
    sheet_verify(s);

    s = sheet_new("gfx803", SAMPLES_F16);
    EXPECT(s, "v_cvt_f32_f16_sdwa v0, -v2 src0_sel:WORD_1", d.f32 = -a.f16s[1]);
    EXPECT(s,
           "v_mul_f16_sdwa v0, v2, |v4| dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src1_sel:WORD_1",
           d.f16s[1] = a.f16 * (_Float16)fabsf(b.f16s[1]));
    sheet_verify(s);
}

Test(exec_alu_lanewise, both_halves_of_a_dual_read_before_either_writes)
{
    g_autoptr(Bench) bench = bench_new("gfx1100", 32, 6);
    uint32_t v0 = vgpr(bench, 0)[7], v1 = vgpr(bench, 1)[7], v2 = vgpr(bench, 2)[7];
    bench_run(bench, "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0\n"
                     "v_dual_mov_b32 v2, 9 :: v_dual_add_nc_u32 v3, v2, v1");
    cr_expect_eq(vgpr(bench, 0)[7], v1);
    cr_expect_eq(vgpr(bench, 1)[7], v0);
    cr_expect_eq(vgpr(bench, 2)[7], 9);
    cr_expect_eq(vgpr(bench, 3)[7], v2 + v0);
}

Test(exec_alu_lanewise, registers_are_indexed_by_m0)
{
    static const char *const texts[][2] = {
        {"gfx1030", "s_mov_b32 m0, 3\nv_movrels_b32 v0, v2\nv_movreld_b32 v4, v1"},
        {"gfx900", "s_set_gpr_idx_on 3, gpr_idx(SRC0)\nv_mov_b32 v0, v2\n"
                   "s_set_gpr_idx_mode gpr_idx(DST)\nv_mov_b32 v4, v1\ns_set_gpr_idx_off"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(Bench) bench = bench_new(texts[i][0], 64, 8);
        uint32_t v4 = vgpr(bench, 4)[40];
        bench_run(bench, texts[i][1]);
        cr_expect_eq(vgpr(bench, 0)[40], vgpr(bench, 5)[40]);
        cr_expect_eq(vgpr(bench, 7)[40], vgpr(bench, 1)[40]);
        cr_expect_eq(vgpr(bench, 4)[40], v4);
    }
}

Test(exec_alu_lanewise, duals_with_three_sources)
{
    EXPECT_KNOWN(
        {"gfx1250", "v_dual_fma_f32 v0, -v2, v4, v6 :: v_dual_sub_nc_u32 v1, v3, v5", 0x940000000,
         0x240400000, 0x41200000, 0x740800000, 0},
        {"gfx1250",
         "s_mov_b32 s5, 1\nv_dual_cndmask_b32 v0, v2, -v4, s5 :: v_dual_bitop2_b32 v1, v3, v5 "
         "bitop3:0x14",
         0x600000001, 0x300000002, 0, 0x580000002, 0},
        {"gfx1250",
         "v_dual_add_f64 v[0:1], v[2:3], -v[4:5] :: v_dual_mov_b32 v5, v1\nv_mov_b32 v0, v5",
         0x4008000000000000, 0x3ff0000000000000, 0, 0x4000000000000000, 0});
}
