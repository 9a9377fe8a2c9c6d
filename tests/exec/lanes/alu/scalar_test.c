#include "tests/exec/lanes/alu/bits.h"
#include "tests/exec/lanes/alu/sheet.h"

#define UNSIGNED_SUM(sum)  \
    int64_t exact = (sum); \
    d.u32 = exact;         \
    flag = exact != d.u32
#define SIGNED_SUM(sum)    \
    int64_t exact = (sum); \
    d.u32 = exact;         \
    flag = exact != d.i32
// SCC says whether the result is not zero.
#define TESTED_32(value) \
    d.u32 = (value);     \
    flag = d.u32 != 0
#define TESTED_64(value) \
    d.u64 = (value);     \
    flag = d.u64 != 0

Test(exec_alu_scalar, arithmetic)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    EXPECT(s, "s_add_u32 s0, s2, s4", UNSIGNED_SUM((int64_t)a.u32 + b.u32));
    EXPECT(s, "s_sub_u32 s0, s2, s4", UNSIGNED_SUM((int64_t)a.u32 - b.u32));
    EXPECT(s, "s_addc_u32 s0, s2, s4", UNSIGNED_SUM((int64_t)a.u32 + b.u32 + flag));
    EXPECT(s, "s_subb_u32 s0, s2, s4", UNSIGNED_SUM((int64_t)a.u32 - b.u32 - flag));
    EXPECT(s, "s_add_i32 s0, s2, s4", SIGNED_SUM((int64_t)a.i32 + b.i32));
    EXPECT(s, "s_sub_i32 s0, s2, s4", SIGNED_SUM((int64_t)a.i32 - b.i32));
    EXPECT(s, "s_addk_i32 s0, 0x8001", SIGNED_SUM((int64_t)d.i32 - 0x7fff));
    for (int count = 1; count <= 4; count++)
        EXPECT_FORMATTED(s, ("s_lshl%d_add_u32 s0, s2, s4", count),
                         UNSIGNED_SUM(((int64_t)a.u32 << count) + b.u32));
    EXPECT(s, "s_mul_i32 s0, s2, s4", d.u32 = a.u32 * b.u32);
    EXPECT(s, "s_mulk_i32 s0, 0xfffd", d.u32 *= -3);
    EXPECT(s, "s_mul_hi_u32 s0, s2, s4", d.u32 = (uint64_t)a.u32 * b.u32 >> 32);
    EXPECT(s, "s_mul_hi_i32 s0, s2, s4", d.i32 = (int64_t)a.i32 * b.i32 >> 32);
    EXPECT(s, "s_abs_i32 s0, s2", TESTED_32(labs(a.i32)));
    EXPECT(s, "s_absdiff_i32 s0, s2, s4", TESTED_32(labs((int32_t)(a.u32 - b.u32))));
    EXPECT(s, "s_min_u32 s0, s2, s4", flag = a.u32 < b.u32; d.u32 = MIN(a.u32, b.u32));
    EXPECT(s, "s_min_i32 s0, s2, s4", flag = a.i32 < b.i32; d.i32 = MIN(a.i32, b.i32));
    EXPECT(s, "s_max_u32 s0, s2, s4", flag = a.u32 > b.u32; d.u32 = MAX(a.u32, b.u32));
    EXPECT(s, "s_max_i32 s0, s2, s4", flag = a.i32 > b.i32; d.i32 = MAX(a.i32, b.i32));
    sheet_verify(s);

    s = sheet_new("gfx1200", SAMPLES_INTEGER);
    EXPECT(s, "s_add_nc_u64 s[0:1], s[2:3], s[4:5]", d.u64 = a.u64 + b.u64);
    EXPECT(s, "s_sub_nc_u64 s[0:1], s[2:3], -3", d.u64 = a.u64 + 3);
    EXPECT(s, "s_mul_u64 s[0:1], s[2:3], s[4:5]", d.u64 = a.u64 * b.u64);
    EXPECT(s, "s_pack_hl_b32_b16 s0, s2, s4", d.u16s[0] = a.u16s[1]; d.u16s[1] = b.u16s[0]);
    EXPECT(s, "s_add_co_u32 null, s2, s4", flag = a.u32 + b.u32 < a.u32);
    sheet_verify(s);
}

Test(exec_alu_scalar, moves_and_comparisons)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    EXPECT(s, "s_mov_b32 s0, s2", d.u32 = a.u32);
    EXPECT(s, "s_mov_b64 s[0:1], s[2:3]", d = a);
    EXPECT(s, "s_mov_b64 s[0:1], -1", d.i64 = -1);
    EXPECT(s, "s_mov_b64 s[0:1], 1.0", d.f64 = 1);
    EXPECT(s, "s_mov_b64 s[0:1], 0x80000000", d.u64 = 0x80000000);
    EXPECT(s, "s_movk_i32 s0, 0x8000", d.i32 = INT16_MIN);
    EXPECT(s, "s_mov_b32 s0, src_scc", d.u32 = flag);
    EXPECT(s, "s_cmov_b32 s0, s2", d.u32 = flag ? a.u32 : d.u32);
    EXPECT(s, "s_cmov_b64 s[0:1], s[2:3]", d = flag ? a : d);
    EXPECT(s, "s_cmovk_i32 s0, 0xffff", d.i32 = flag ? -1 : d.i32);
    EXPECT(s, "s_cselect_b32 s0, s2, s4", d.u32 = flag ? a.u32 : b.u32);
    EXPECT(s, "s_cselect_b64 s[0:1], s[2:3], s[4:5]", d = flag ? a : b);
    EXPECT(s, "s_sext_i32_i8 s0, s2", d.i32 = (int)a.i8s[0]);
    EXPECT(s, "s_sext_i32_i16 s0, s2", d.i32 = a.i16);
    EXPECT(s, "s_pack_ll_b32_b16 s0, s2, s4", d.u16s[0] = a.u16s[0]; d.u16s[1] = b.u16s[0]);
    EXPECT(s, "s_pack_lh_b32_b16 s0, s2, s4", d.u16s[0] = a.u16s[0]; d.u16s[1] = b.u16s[1]);
    EXPECT(s, "s_pack_hh_b32_b16 s0, s2, s4", d.u16s[0] = a.u16s[1]; d.u16s[1] = b.u16s[1]);
    EXPECT(s, "s_cmp_eq_i32 s2, s4", flag = a.i32 == b.i32);
    EXPECT(s, "s_cmp_lg_u32 s2, s4", flag = a.u32 != b.u32);
    EXPECT(s, "s_cmp_lt_i32 s2, s4", flag = a.i32 < b.i32);
    EXPECT(s, "s_cmp_le_u32 s2, s4", flag = a.u32 <= b.u32);
    EXPECT(s, "s_cmp_gt_u32 s2, s4", flag = a.u32 > b.u32);
    EXPECT(s, "s_cmp_ge_i32 s2, s4", flag = a.i32 >= b.i32);
    EXPECT(s, "s_cmp_eq_u64 s[2:3], s[4:5]", flag = a.u64 == b.u64);
    EXPECT(s, "s_cmp_lg_u64 s[2:3], 0", flag = a.u64 != 0);
    EXPECT(s, "s_cmpk_lt_i32 s2, 0x8000", flag = a.i32 < INT16_MIN);
    EXPECT(s, "s_cmpk_lt_u32 s2, 0x8000", flag = a.u32 < 0x8000);
    EXPECT(s, "s_bitcmp0_b32 s2, s4", flag = !(a.u32 >> b.u32 % 32 & 1));
    EXPECT(s, "s_bitcmp1_b32 s2, s4", flag = a.u32 >> b.u32 % 32 & 1);
    EXPECT(s, "s_bitcmp0_b64 s[2:3], s4", flag = !(a.u64 >> b.u32 % 64 & 1));
    EXPECT(s, "s_bitcmp1_b64 s[2:3], s4", flag = a.u64 >> b.u32 % 64 & 1);
    sheet_verify(s);
}

// The truth table has a bit for each of 00, 01, 10 and 11 in the first and the second source.
static const struct {
    const char *name;
    uint32_t truth;
} LOGIC[] = {{"and", 8},  {"or", 14},   {"xor", 6},   {"nand", 7},  {"nor", 1},
             {"xnor", 9}, {"andn2", 4}, {"orn2", 13}, {"andn1", 2}, {"orn1", 11}};
enum { LOGIC_WITHOUT_EXEC = 8 };

static uint64_t logic(uint32_t truth, uint64_t a, uint64_t b)
{
    return (truth & 1 ? ~a & ~b : 0) | (truth & 2 ? ~a & b : 0) | (truth & 4 ? a & ~b : 0) |
           (truth & 8 ? a & b : 0);
}

// Each bit of the result says whether a group of `from` bits has any, `to` times over.
static uint64_t regrouped(uint64_t bits, uint32_t from, uint32_t to)
{
    uint64_t result = 0;
    for (uint32_t i = 0; i < 64 && i / to * from < 64; i++)
        result |= (uint64_t)(low_field(bits >> i / to * from, from) != 0) << i;
    return result;
}

Test(exec_alu_scalar, bits)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    for (size_t i = 0; i < LOGIC_WITHOUT_EXEC; i++) {
        EXPECT_FORMATTED(s, ("s_%s_b32 s0, s2, s4", LOGIC[i].name),
                         TESTED_32(logic(LOGIC[i].truth, a.u32, b.u32)));
        EXPECT_FORMATTED(s, ("s_%s_b64 s[0:1], s[2:3], s[4:5]", LOGIC[i].name),
                         TESTED_64(logic(LOGIC[i].truth, a.u64, b.u64)));
    }
    EXPECT(s, "s_not_b32 s0, s2", TESTED_32(~a.u32));
    EXPECT(s, "s_not_b64 s[0:1], s[2:3]", TESTED_64(~a.u64));
    EXPECT(s, "s_lshl_b32 s0, s2, s4", TESTED_32(a.u32 << b.u32 % 32));
    EXPECT(s, "s_lshr_b32 s0, s2, s4", TESTED_32(a.u32 >> b.u32 % 32));
    EXPECT(s, "s_ashr_i32 s0, s2, s4", TESTED_32(a.i32 >> b.u32 % 32));
    EXPECT(s, "s_lshl_b64 s[0:1], s[2:3], s4", TESTED_64(a.u64 << b.u32 % 64));
    EXPECT(s, "s_lshr_b64 s[0:1], s[2:3], s4", TESTED_64(a.u64 >> b.u32 % 64));
    EXPECT(s, "s_ashr_i64 s[0:1], s[2:3], s4", TESTED_64(a.i64 >> b.u32 % 64));
    EXPECT(s, "s_bfe_u32 s0, s2, s4", TESTED_32(low_field(a.u32 >> b.u32 % 32, b.u8s[2] % 128)));
    EXPECT(s, "s_bfe_i32 s0, s2, s4",
           TESTED_32(extended_field(a.i32 >> b.u32 % 32, b.u8s[2] % 128)));
    EXPECT(s, "s_bfe_u64 s[0:1], s[2:3], s4",
           TESTED_64(low_field(a.u64 >> b.u32 % 64, b.u8s[2] % 128)));
    EXPECT(s, "s_bfe_i64 s[0:1], s[2:3], s4",
           TESTED_64(extended_field(a.i64 >> b.u32 % 64, b.u8s[2] % 128)));
    EXPECT(s, "s_bfm_b32 s0, s2, s4", d.u32 = low_field(UINT64_MAX, a.u32 % 32) << b.u32 % 32);
    EXPECT(s, "s_bfm_b64 s[0:1], s2, s4", d.u64 = low_field(UINT64_MAX, a.u32 % 64) << b.u32 % 64);
    EXPECT(s, "s_bitset0_b32 s0, s2", d.u32 &= ~(1U << a.u32 % 32));
    EXPECT(s, "s_bitset1_b32 s0, s2", d.u32 |= 1U << a.u32 % 32);
    EXPECT(s, "s_bitset0_b64 s[0:1], s2", d.u64 &= ~(1ULL << a.u32 % 64));
    EXPECT(s, "s_bitset1_b64 s[0:1], s2", d.u64 |= 1ULL << a.u32 % 64);
    EXPECT(s, "s_brev_b32 s0, s2", d.u32 = reversed(a.u32, 32));
    EXPECT(s, "s_brev_b64 s[0:1], s[2:3]", d.u64 = reversed(a.u64, 64));
    EXPECT(s, "s_wqm_b32 s0, s2", TESTED_32(regrouped(a.u32, 4, 4)));
    EXPECT(s, "s_wqm_b64 s[0:1], s[2:3]", TESTED_64(regrouped(a.u64, 4, 4)));
    EXPECT(s, "s_quadmask_b32 s0, s2", TESTED_32(regrouped(a.u32, 4, 1)));
    EXPECT(s, "s_quadmask_b64 s[0:1], s[2:3]", TESTED_64(regrouped(a.u64, 4, 1)));
    EXPECT(s, "s_bitreplicate_b64_b32 s[0:1], s2", d.u64 = regrouped(a.u32, 1, 2));
    EXPECT(s, "s_bcnt0_i32_b32 s0, s2", TESTED_32(32 - __builtin_popcount(a.u32)));
    EXPECT(s, "s_bcnt1_i32_b32 s0, s2", TESTED_32(__builtin_popcount(a.u32)));
    EXPECT(s, "s_bcnt0_i32_b64 s0, s[2:3]", TESTED_32(64 - __builtin_popcountll(a.u64)));
    EXPECT(s, "s_bcnt1_i32_b64 s0, s[2:3]", TESTED_32(__builtin_popcountll(a.u64)));
    EXPECT(s, "s_ff0_i32_b32 s0, s2", d.i32 = find_bit(a.u32, 32, 0, false));
    EXPECT(s, "s_ff1_i32_b32 s0, s2", d.i32 = find_bit(a.u32, 32, 1, false));
    EXPECT(s, "s_ff0_i32_b64 s0, s[2:3]", d.i32 = find_bit(a.u64, 64, 0, false));
    EXPECT(s, "s_ff1_i32_b64 s0, s[2:3]", d.i32 = find_bit(a.u64, 64, 1, false));
    EXPECT(s, "s_flbit_i32_b32 s0, s2", d.i32 = find_bit(a.u32, 32, 1, true));
    EXPECT(s, "s_flbit_i32_b64 s0, s[2:3]", d.i32 = find_bit(a.u64, 64, 1, true));
    EXPECT(s, "s_flbit_i32 s0, s2", d.i32 = find_bit(a.u32, 32, a.i32 >= 0, true));
    EXPECT(s, "s_flbit_i32_i64 s0, s[2:3]", d.i32 = find_bit(a.u64, 64, a.i64 >= 0, true));
    sheet_verify(s);
}

static void expect_exec_update(Bench *bench, const Inst *inst, uint32_t truth, bool saves)
{
    Wave *wave = &bench->wave;
    uint64_t all = lanes_below(bench->isa.wave_size);
    uint64_t source = random_64(bench->random) & all, exec = random_64(bench->random) & all;
    wave_set_scalar_pair(wave, REG_S0 + 2, source);
    set_exec(bench, exec);
    bench_step(bench, inst);
    uint64_t want = logic(truth, source, exec) & all;
    cr_expect_eq(wave_scalar_pair(wave, REG_EXEC_LO), want, "%s", inst_mnemonic(inst));
    cr_expect_eq(wave_scalar_pair(wave, REG_S0), saves ? exec : want, "%s", inst_mnemonic(inst));
    cr_expect_eq(wave->scalars[REG_SCC], 1);
}

Test(exec_alu_scalar, exec_masks)
{
    for (uint32_t lanes = 32; lanes <= 64; lanes *= 2) {
        const char *ending = lanes == 32 ? "b32 s0, s2" : "b64 s[0:1], s[2:3]";
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(LOGIC); i++)
            g_string_append_printf(text, "s_%s_saveexec_%s\n", LOGIC[i].name, ending);
        g_string_append_printf(text, "s_andn1_wrexec_%s\n s_andn2_wrexec_%s", ending, ending);
        g_autoptr(Bench) bench = bench_new("gfx1030", lanes, 1);
        g_autoptr(GArray) insts = bench_assemble(bench, text->str);
        const Inst *inst = (const Inst *)insts->data;
        for (size_t i = 0; i < G_N_ELEMENTS(LOGIC); i++)
            expect_exec_update(bench, inst++, LOGIC[i].truth, true);
        expect_exec_update(bench, inst++, 2, false);
        expect_exec_update(bench, inst++, 4, false);
        set_exec(bench, 0);
        bench_step(bench, (const Inst *)insts->data);
        cr_expect_eq(bench->wave.scalars[REG_SCC], 0);
    }
}

Test(exec_alu_scalar, relative_moves)
{
    g_autoptr(Bench) bench = bench_new("gfx1030", 32, 1);
    uint32_t *s = bench->wave.scalars;
    for (uint32_t i = 0; i < 100; i++)
        s[i] = 1000 + i;
    bench_run(bench, "s_mov_b32 m0, 4\n"
                     "s_movrels_b32 s1, s10\n s_movrels_b64 s[2:3], s[20:21]\n"
                     "s_movreld_b32 s30, s9\n s_movreld_b64 s[40:41], s[6:7]\n"
                     "s_mov_b32 m0, 0x30002\n s_movrelsd_2_b32 s50, s60\n"
                     "s_mov_b32 m0, 900\n s_movrels_b32 s4, s10\n s_movreld_b32 s70, 0");
    const uint32_t changes[][2] = {{1, 14}, {2, 24}, {3, 25},  {34, 9},
                                   {44, 6}, {45, 7}, {53, 62}, {4, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        cr_expect_eq(s[changes[i][0]], 1000 + changes[i][1], "s%u", changes[i][0]);
        s[changes[i][0]] = 1000 + changes[i][0];
    }
    for (uint32_t i = 0; i < 100; i++)
        cr_expect_eq(s[i], 1000 + i);
}

Test(exec_alu_scalar, zero_tests_and_vskip)
{
    g_autoptr(Bench) bench = bench_new("gfx900", 64, 1);
    const uint32_t *s = bench->wave.scalars;
    bench_run(bench, "s_mov_b32 s0, src_vccz\n s_mov_b32 vcc_hi, 4\n s_mov_b32 s1, src_vccz\n"
                     "s_mov_b32 s2, src_execz\n s_setvskip vcc_hi, 2");
    cr_expect(s[0] == 1 && s[1] == 0 && s[2] == 0);
    cr_expect_eq(bench->wave.mode, DEFAULT_MODE | MODE_VSKIP);
    bench_run(bench, "s_setvskip vcc_hi, 3");
    cr_expect_eq(bench->wave.mode, DEFAULT_MODE);
}
