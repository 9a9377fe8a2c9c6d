// The registers that instructions read and write, as the manuals' pseudocode has them.
#include "isa/print.h"
#include "tests/isa/llvm.h"

#include <criterion/criterion.h>

typedef struct {
    const char *text, *reads, *writes; // ".l" and ".h" mark halves, and "*" other lanes
} Case;

static char *describe(const RegRange *ranges, uint32_t count)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t halves = ranges[i].use & USE_WHOLE;
        g_string_append(text, i ? " " : "");
        print_registers(text, ranges[i].first, ranges[i].count);
        g_string_append(text, halves == USE_LOW ? ".l" : halves == USE_HIGH ? ".h" : "");
        g_string_append(text, ranges[i].use & USE_OTHER_LANES ? "*" : "");
    }
    return g_string_free(text, FALSE);
}

static Inst assemble_one(Isa isa, const GArray *samples, guint index)
{
    Inst inst;
    const Sample *sample = &g_array_index(samples, Sample, index);
    cr_assert_eq(decode_words(isa, &sample->encoded, &inst), DECODE_OK, "%s", sample->text);
    return inst;
}

static void expect_uses(const char *target, uint32_t wave_size, const Case *cases, size_t count)
{
    Isa isa = {target_by_name(target), wave_size};
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(lines, "%s\n", cases[i].text);
    g_autoptr(GArray) samples = llvm_assemble(isa, lines);
    cr_assert_eq(samples->len, count, "LLVM rejects a case of %s", target);
    for (guint i = 0; i < count; i++) {
        Inst inst = assemble_one(isa, samples, i);
        g_autofree char *reads = describe(inst.reads, inst.read_count);
        g_autofree char *writes = describe(inst.writes, inst.write_count);
        cr_expect_str_eq(reads, cases[i].reads, "%s reads %s", cases[i].text, reads);
        cr_expect_str_eq(writes, cases[i].writes, "%s writes %s", cases[i].text, writes);
    }
}

#define EXPECT_USES(target, wave_size, ...)                         \
    do {                                                            \
        const Case cases[] = {__VA_ARGS__};                         \
        expect_uses(target, wave_size, cases, G_N_ELEMENTS(cases)); \
    } while (0)

Test(isa_uses, scalar_instructions)
{
    EXPECT_USES("gfx900", 64, {"s_add_u32 s0, s1, 5", "s1", "s0 scc"},
                {"s_addc_u32 s0, s1, s2", "s1 s2 scc", "s0 scc"},
                {"s_mul_i32 s0, s1, s2", "s1 s2", "s0"}, {"s_addk_i32 s3, 0x10", "s3", "s3 scc"},
                {"s_cmov_b32 s0, s1", "s1 scc s0", "s0"},
                {"s_bitset1_b64 s[2:3], s4", "s4 s[2:3]", "s[2:3]"},
                {"s_and_saveexec_b64 s[0:1], vcc", "vcc exec", "s[0:1] exec scc"},
                {"s_cbranch_vccz 1", "vcc", ""}, {"s_cbranch_execnz 1", "exec", ""},
                {"s_cbranch_scc1 1", "scc", ""}, {"s_movrels_b32 s0, s4", "s4 m0", "s0"},
                {"s_swappc_b64 s[30:31], s[4:5]", "s[4:5]", "s[30:31]"},
                {"s_mov_b32 s0, src_vccz", "vcc", "s0"},
                {"s_sendmsg sendmsg(MSG_INTERRUPT)", "exec m0", ""},
                {"s_load_dwordx4 s[4:7], s[0:1], s2", "s[0:1] s2", "s[4:7]"},
                {"s_atomic_cmpswap s[4:5], s[0:1], 0 glc", "s4 s5 s[0:1]", "s4"});
}

Test(isa_uses, vector_instructions_of_gcn)
{
    EXPECT_USES(
        "gfx900", 64, {"v_addc_co_u32 v0, vcc, v1, v2, vcc", "v1 v2 vcc exec", "v0 vcc"},
        {"v_mac_f32 v0, v1, v2", "v1 v2 v0 exec", "v0"},
        {"v_div_fmas_f32 v0, v1, v2, v3", "v1 v2 v3 vcc exec", "v0"},
        {"v_cmpx_lt_f64 vcc, v[0:1], v[2:3]", "v[0:1] v[2:3] exec", "vcc exec"},
        {"v_readlane_b32 s0, v1, s2", "v1* s2", "s0"},
        {"v_mad_u64_u32 v[0:1], s[2:3], v2, v3, v[4:5]", "v2 v3 v[4:5] exec", "v[0:1] s[2:3]"},
        {"v_mov_b32_dpp v0, v1 row_shr:1", "v1* exec", "v0"},
        {"v_add_f16 v0, v1, v2", "v1.l v2.l exec", "v0"},
        {"v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,1]", "v1.h v2.l v3.l exec", "v0.h"},
        {"v_pk_add_f16 v0, v1, v2 op_sel_hi:[0,1]", "v1.l v2 exec", "v0"},
        {"v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_0",
         "v1.l exec", "v0.h"},
        {"v_swap_b32 v0, v1", "v1 v0 exec", "v0 v1"},
        {"v_interp_p2_f32 v0, v1, attr0.x", "v1 v0 m0 exec", "v0"});
    EXPECT_USES(
        "gfx942", 64,
        {"v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], a[8:9], 0", "v[0:1]* a[8:9]* exec", "a[0:3]*"},
        {"v_pk_mul_f32 v[0:1], v[2:3], s[4:5] op_sel_hi:[1,0]", "v[2:3] s4 exec", "v[0:1]"},
        {"v_accvgpr_read_b32 v0, a5", "a5 exec", "v0"});
}

Test(isa_uses, vector_instructions_of_rdna)
{
    EXPECT_USES("gfx1030", 32, {"v_cmpx_eq_u32 v0, v1", "v0 v1 exec_lo", "exec_lo"},
                {"v_cndmask_b32 v0, v1, v2, vcc_lo", "v1 v2 vcc_lo exec_lo", "v0"},
                {"v_add_co_u32 v0, null, v1, v2", "v1 v2 exec_lo", "v0"},
                {"v_dot2c_f32_f16 v0, v1, v2", "v1 v2 v0 exec_lo", "v0"},
                {"v_pk_fmac_f16 v0, v1, v2", "v1 v2 v0 exec_lo", "v0"},
                {"v_add_f16 v0, v1, v2", "v1.l v2.l exec_lo", "v0.l"},
                {"s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s1", "s1", "flat_scratch_hi"});
    EXPECT_USES("gfx1100", 32, {"v_add_f16 v0.h, v1.l, v2.h", "v1.l v2.h exec_lo", "v0.h"},
                {"v_dual_fmac_f32 v0, v1, v2 :: v_dual_cndmask_b32 v3, v4, v7",
                 "v1 v2 v0 v4 v7 vcc_lo exec_lo", "v0 v3"});
    EXPECT_USES("gfx1200", 64,
                {"v_wmma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]",
                 "v[4:5]* v[6:7]* v[0:3]* exec", "v[0:3]*"});
}

Test(isa_uses, memory_instructions)
{
    EXPECT_USES(
        "gfx700", 64, {"ds_write2_b32 v0, v1, v2 offset1:1", "v0 v1 v2 m0 exec", ""},
        {"buffer_load_dword v0, v[2:3], s[4:7], s8 addr64", "v[2:3] s[4:7] s8 exec", "v0"},
        {"flat_load_dword v0, v[2:3]", "v[2:3] flat_scratch exec", "v0"},
        {"image_sample v[0:2], v4, s[8:15], s[0:3] dmask:0x7", "v4 s[8:15] s[0:3] exec", "v[0:2]"},
        {"exp mrt0 v0, off, v2, off done", "v0 v2 exec", ""});
    EXPECT_USES("gfx900", 64, {"ds_read_b64 v[2:3], v0", "v0 exec", "v[2:3]"},
                {"ds_read_u16_d16_hi v2, v0", "v0 exec", "v2.h"},
                {"ds_bpermute_b32 v0, v1, v2", "v1 v2* exec", "v0"},
                {"global_store_short v0, v1, s[2:3]", "v0 v1.l s[2:3] exec", ""},
                {"global_atomic_add v[0:1], v2, off", "v[0:1] v2 exec", ""},
                {"buffer_atomic_cmpswap v[2:3], off, s[4:7], 0 glc", "v2 v3 s[4:7] exec", "v2"},
                {"buffer_load_dword v1, s[4:7], 0 offen lds", "v1 s[4:7] m0 exec", ""},
                {"buffer_load_dword v[0:1], off, s[4:7], 0 tfe", "s[4:7] exec", "v[0:1]"},
                {"image_load v0, v4, s[8:15] dmask:0x1 lwe", "v4 s[8:15] exec", "v[0:1]"});
    EXPECT_USES("gfx1200", 32, {"scratch_store_b32 off, v1, s2", "v1 s2 exec_lo", ""},
                {"global_atomic_add_u32 v3, v0, v1, s[0:1] th:TH_ATOMIC_RETURN",
                 "v0 v1 s[0:1] exec_lo", "v3"},
                {"image_sample v0, [v5, v9], s[8:15], s[0:3] dmask:0x1 dim:SQ_RSRC_IMG_2D",
                 "v5 v9 s[8:15] s[0:3] exec_lo", "v0"});
}

// LLVM assembles each value as an inline constant or a literal that supplies the same bits.
Test(isa_uses, constants_have_the_bits_that_were_assembled)
{
    static const struct {
        const char *target, *text;
        uint64_t value;
    } cases[] = {
        {"gfx600", "v_add_f32 v0, 0xc0800000, v1", 0xc0800000},
        {"gfx900", "v_add_f16 v0, 0x3118, v1", 0x3118},
        {"gfx900", "v_fract_f64 v[0:1], 0x3fc45f306dc9c882", 0x3fc45f306dc9c882},
        {"gfx900", "v_fract_f64 v[0:1], 10.0", 0x4024000000000000},
        {"gfx900", "s_mov_b64 s[0:1], -16", UINT64_MAX - 15},
        {"gfx900", "s_movk_i32 s0, 0x8000", 0xffff8000},
        {"gfx1030", "v_pk_fmac_f16 v0, 0x3c00, v1", 0x3c00},
        {"gfx1100", "v_pk_fmac_f16 v0, 0x3c003c00, v1", 0x3c003c00},
        {"gfx1100", "v_pk_fmac_f16 v0, 0x00020002, v1", 0x00020002},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Isa isa = {target_by_name(cases[i].target), 64};
        g_autoptr(GString) line = g_string_new(cases[i].text);
        g_autoptr(GArray) samples = llvm_assemble(isa, line);
        cr_assert_eq(samples->len, 1, "%s", cases[i].text);
        cr_expect_eq(assemble_one(isa, samples, 0).src[0].value, cases[i].value, "%s",
                     cases[i].text);
    }
}
