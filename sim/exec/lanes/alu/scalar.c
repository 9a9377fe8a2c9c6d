// The scalar ALU's integer instructions.
#include "sim/exec/lanes/alu/binders.h"
#include "sim/exec/lanes/alu/scalar_source.h"

typedef struct {
    ScalarSource a, b;
    Reg dst;
    uint8_t outcomes; // CompareOutcome bits
} ScalarOp;

// An instruction is the value of its result d and of SCC, given a, b and the old scc.
#define SCALAR(name, result_bits, source_bits, value, new_scc)                          \
    static void name(Wave *wave, const Step *step)                                      \
    {                                                                                   \
        const ScalarOp *op = step->operands;                                            \
        uint##source_bits##_t a = read_scalar_##source_bits(wave, &op->a);              \
        uint##source_bits##_t b = read_scalar_##source_bits(wave, &op->b);              \
        G_GNUC_UNUSED uint32_t shift = b % (source_bits), scc = wave->scalars[REG_SCC]; \
        uint##result_bits##_t d = (value);                                              \
        write_scalar_##result_bits(wave, op->dst, d);                                   \
        wave->scalars[REG_SCC] = (new_scc);                                             \
    }

#define TEST(name, bits, condition) SCALAR(name, 32, bits, 0, condition)

#define BITWISE(name, value)                  \
    SCALAR(name##_b32, 32, 32, value, d != 0) \
    SCALAR(name##_b64, 64, 64, value, d != 0)

// Sets EXEC to d, and the destination to `saved`.
#define ON_EXEC_OF(name, bits, value, saved)                                    \
    static void name(Wave *wave, const Step *step)                              \
    {                                                                           \
        const ScalarOp *op = step->operands;                                    \
        uint##bits##_t a = read_scalar_##bits(wave, &op->a);                    \
        uint##bits##_t exec = wave_scalar_pair(wave, REG_EXEC_LO), d = (value); \
        write_scalar_##bits(wave, REG_EXEC_LO, d);                              \
        write_scalar_##bits(wave, op->dst, saved);                              \
        wave->scalars[REG_SCC] = d != 0;                                        \
    }

#define ON_EXEC(name, value, saved)          \
    ON_EXEC_OF(name##_b32, 32, value, saved) \
    ON_EXEC_OF(name##_b64, 64, value, saved)

#define OUTCOME(a, b) ((a) < (b) ? COMPARE_LESS : (a) == (b) ? COMPARE_EQUAL : COMPARE_GREATER)

static uint64_t old_value(const Wave *wave, const ScalarOp *op)
{
    return wave_scalar_pair(wave, op->dst);
}

static uint32_t absolute(uint32_t value)
{
    return (int32_t)value < 0 ? -value : value;
}

static uint32_t field_width(uint64_t control)
{
    return MIN(control >> 16 & 0x7f, 64);
}

static uint64_t unsigned_field(uint64_t value, uint64_t control)
{
    return value & lanes_below(field_width(control));
}

static int64_t signed_field(int64_t value, uint64_t control)
{
    uint32_t unused = 64 - field_width(control);
    return unused == 64 ? 0 : (int64_t)((uint64_t)value << unused) >> unused;
}

// In the lowest bit of each group of four.
static uint64_t any_in_quads(uint64_t mask)
{
    return (mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111111111111111;
}

static uint32_t quad_mask(uint64_t mask)
{
    uint32_t quads = 0;
    for (uint32_t quad = 0; quad < 16; quad++)
        quads |= (any_in_quads(mask) >> 4 * quad & 1) << quad;
    return quads;
}

static uint64_t double_each_bit(uint32_t value)
{
    uint64_t doubled = 0;
    for (uint32_t bit = 0; bit < 32; bit++)
        doubled |= (uint64_t)(value >> bit & 1) * 3 << 2 * bit;
    return doubled;
}

SCALAR(s_mov_b32, 32, 32, a, scc)
SCALAR(s_mov_b64, 64, 64, a, scc)
SCALAR(s_cmov_b32, 32, 32, scc ? a : old_value(wave, op), scc)
SCALAR(s_cmov_b64, 64, 64, scc ? a : old_value(wave, op), scc)
SCALAR(s_cselect_b32, 32, 32, scc ? a : b, scc)
SCALAR(s_cselect_b64, 64, 64, scc ? a : b, scc)

SCALAR(s_add_co_u32, 32, 32, a + b, d < a)
SCALAR(s_sub_co_u32, 32, 32, a - b, b > a)
SCALAR(s_add_co_i32, 32, 32, a + b, add_overflows(a, b))
SCALAR(s_sub_co_i32, 32, 32, a - b, subtract_overflows(a, b))
SCALAR(s_add_co_ci_u32, 32, 32, a + b + scc, (uint64_t)a + b + scc > UINT32_MAX)
SCALAR(s_sub_co_ci_u32, 32, 32, a - b - scc, (uint64_t)b + scc > a)
SCALAR(s_lshl1_add_u32, 32, 32, (a << 1) + b, ((uint64_t)a << 1) + b > UINT32_MAX)
SCALAR(s_lshl2_add_u32, 32, 32, (a << 2) + b, ((uint64_t)a << 2) + b > UINT32_MAX)
SCALAR(s_lshl3_add_u32, 32, 32, (a << 3) + b, ((uint64_t)a << 3) + b > UINT32_MAX)
SCALAR(s_lshl4_add_u32, 32, 32, (a << 4) + b, ((uint64_t)a << 4) + b > UINT32_MAX)
SCALAR(s_add_nc_u64, 64, 64, a + b, scc)
SCALAR(s_sub_nc_u64, 64, 64, a - b, scc)
SCALAR(s_mul_i32, 32, 32, (a * b), scc)
SCALAR(s_mul_u64, 64, 64, (a * b), scc)
SCALAR(s_mul_hi_u32, 32, 32, multiply_high_u32(a, b), scc)
SCALAR(s_mul_hi_i32, 32, 32, multiply_high_i32(a, b), scc)
SCALAR(s_abs_i32, 32, 32, absolute(a), d != 0)
SCALAR(s_absdiff_i32, 32, 32, absolute(a - b), d != 0)
SCALAR(s_min_u32, 32, 32, MIN(a, b), a < b)
SCALAR(s_min_i32, 32, 32, MIN((int32_t)a, (int32_t)b), (int32_t)a < (int32_t)b)
SCALAR(s_max_u32, 32, 32, MAX(a, b), a > b)
SCALAR(s_max_i32, 32, 32, MAX((int32_t)a, (int32_t)b), (int32_t)a > (int32_t)b)

BITWISE(s_not, ~a)
BITWISE(s_and, (a & b))
BITWISE(s_or, a | b)
BITWISE(s_xor, a ^ b)
BITWISE(s_nand, ~(a &b))
BITWISE(s_nor, ~(a | b))
BITWISE(s_xnor, ~(a ^ b))
BITWISE(s_and_not1, a & ~b)
BITWISE(s_or_not1, a | ~b)
BITWISE(s_lshl, a << shift)
BITWISE(s_lshr, a >> shift)
BITWISE(s_wqm, any_in_quads(a) * 0xf)
BITWISE(s_quadmask, quad_mask(a))
SCALAR(s_ashr_i32, 32, 32, (int32_t)a >> shift, d != 0)
SCALAR(s_ashr_i64, 64, 64, (int64_t)a >> shift, d != 0)

SCALAR(s_bfe_u32, 32, 32, unsigned_field(a >> shift, b), d != 0)
SCALAR(s_bfe_u64, 64, 64, unsigned_field(a >> shift, b), d != 0)
SCALAR(s_bfe_i32, 32, 32, signed_field((int32_t)a >> shift, b), d != 0)
SCALAR(s_bfe_i64, 64, 64, signed_field((int64_t)a >> shift, b), d != 0)
SCALAR(s_bfm_b32, 32, 32, lanes_below(a % 32) << shift, scc)
SCALAR(s_bfm_b64, 64, 64, lanes_below(a % 64) << shift, scc)
SCALAR(s_bitset0_b32, 32, 32, b & ~(1U << a % 32), scc)
SCALAR(s_bitset0_b64, 64, 64, b & ~(UINT64_C(1) << a % 64), scc)
SCALAR(s_bitset1_b32, 32, 32, b | 1U << a % 32, scc)
SCALAR(s_bitset1_b64, 64, 64, b | UINT64_C(1) << a % 64, scc)
SCALAR(s_brev_b32, 32, 32, reverse_bits(a), scc)
SCALAR(s_brev_b64, 64, 64, join_32(reverse_bits(a >> 32), reverse_bits(a)), scc)
SCALAR(s_bitreplicate_b64_b32, 64, 32, double_each_bit(a), scc)
SCALAR(s_sext_i32_i8, 32, 32, sign_extend(a, 8), scc)
SCALAR(s_sext_i32_i16, 32, 32, sign_extend(a, 16), scc)
SCALAR(s_pack_ll_b32_b16, 32, 32, join_16(a, b), scc)
SCALAR(s_pack_lh_b32_b16, 32, 32, join_16(a, b >> 16), scc)
SCALAR(s_pack_hl_b32_b16, 32, 32, join_16(a >> 16, b), scc)
SCALAR(s_pack_hh_b32_b16, 32, 32, join_16(a >> 16, b >> 16), scc)

SCALAR(s_bcnt0_i32_b32, 32, 32, __builtin_popcount(~a), d != 0)
SCALAR(s_bcnt0_i32_b64, 32, 64, __builtin_popcountll(~a), d != 0)
SCALAR(s_bcnt1_i32_b32, 32, 32, __builtin_popcount(a), d != 0)
SCALAR(s_bcnt1_i32_b64, 32, 64, __builtin_popcountll(a), d != 0)
SCALAR(s_ff0_i32_b32, 32, 32, trailing_zeros(~a), scc)
SCALAR(s_ff0_i32_b64, 32, 64, trailing_zeros(~a), scc)
SCALAR(s_ctz_i32_b32, 32, 32, trailing_zeros(a), scc)
SCALAR(s_ctz_i32_b64, 32, 64, trailing_zeros(a), scc)
SCALAR(s_clz_i32_u32, 32, 32, leading_zeros_32(a), scc)
SCALAR(s_clz_i32_u64, 32, 64, leading_zeros_64(a), scc)
SCALAR(s_cls_i32, 32, 32, leading_sign_bits_32(a), scc)
SCALAR(s_cls_i32_i64, 32, 64, leading_zeros_64((int64_t)a < 0 ? ~a : a), scc)

TEST(s_cmp_u32, 32, (op->outcomes & OUTCOME(a, b)) != 0)
TEST(s_cmp_i32, 32, (op->outcomes & OUTCOME((int32_t)a, (int32_t)b)) != 0)
TEST(s_cmp_u64, 64, (op->outcomes & OUTCOME(a, b)) != 0)
TEST(s_bitcmp0_b32, 32, (a >> shift & 1) == 0)
TEST(s_bitcmp0_b64, 64, (a >> shift & 1) == 0)
TEST(s_bitcmp1_b32, 32, (a >> shift & 1) == 1)
TEST(s_bitcmp1_b64, 64, (a >> shift & 1) == 1)

ON_EXEC(s_and_saveexec, (a & exec), exec)
ON_EXEC(s_or_saveexec, a | exec, exec)
ON_EXEC(s_xor_saveexec, a ^ exec, exec)
ON_EXEC(s_nand_saveexec, ~(a &exec), exec)
ON_EXEC(s_nor_saveexec, ~(a | exec), exec)
ON_EXEC(s_xnor_saveexec, ~(a ^ exec), exec)
ON_EXEC(s_and_not0_saveexec, (~a & exec), exec)
ON_EXEC(s_or_not0_saveexec, ~a | exec, exec)
ON_EXEC(s_and_not1_saveexec, a & ~exec, exec)
ON_EXEC(s_or_not1_saveexec, a | ~exec, exec)
ON_EXEC(s_and_not0_wrexec, (~a & exec), d)
ON_EXEC(s_and_not1_wrexec, a & ~exec, d)

// Out of range, a source is s0 and a destination is not written ("Out-of-Range Behavior").
static Reg indexed(Reg reg, uint32_t index, uint32_t dwords, Reg out_of_range)
{
    if (index == 0)
        return reg;
    uint64_t end = reg >= REG_TTMP0 ? REG_M0 : REG_VCC_HI + 1;
    return (uint64_t)reg + index + dwords <= end ? reg + index : out_of_range;
}

static Reg indexed_source(const ScalarOp *op, uint32_t index, uint32_t dwords)
{
    return indexed(op->a.low, index, dwords, REG_S0);
}

static void s_movrels_b32(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    write_scalar_32(wave, op->dst, wave->scalars[indexed_source(op, wave->scalars[REG_M0], 1)]);
}

static void s_movrels_b64(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    Reg source = indexed_source(op, wave->scalars[REG_M0], 2);
    write_scalar_64(wave, op->dst, wave_scalar_pair(wave, source));
}

static void s_movreld_b32(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    Reg dst = indexed(op->dst, wave->scalars[REG_M0], 1, REG_NULL);
    write_scalar_32(wave, dst, read_scalar_32(wave, &op->a));
}

static void s_movreld_b64(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    Reg dst = indexed(op->dst, wave->scalars[REG_M0], 2, REG_NULL);
    write_scalar_64(wave, dst, read_scalar_64(wave, &op->a));
}

static void s_movrelsd_2_b32(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    uint32_t m0 = wave->scalars[REG_M0];
    Reg dst = indexed(op->dst, low_bits(m0 >> 16, 10), 1, REG_NULL);
    write_scalar_32(wave, dst, wave->scalars[indexed_source(op, low_bits(m0, 10), 1)]);
}

static void s_setvskip(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    bool skip = read_scalar_32(wave, &op->a) >> read_scalar_32(wave, &op->b) % 32 & 1;
    wave->mode = select_bits(MODE_VSKIP, all_if(skip), wave->mode);
}

static void set_indexed_operands(Wave *wave, uint32_t operands)
{
    wave->scalars[REG_M0] = select_bits(0xf000, operands << 12, wave->scalars[REG_M0]);
}

static void s_set_gpr_idx_idx(Wave *wave, const Step *step)
{
    const ScalarOp *op = step->operands;
    wave->scalars[REG_M0] = select_bits(0xff, read_scalar_32(wave, &op->a), wave->scalars[REG_M0]);
}

static void s_set_gpr_idx_mode(Wave *wave, const Step *step)
{
    set_indexed_operands(wave, step->inst->simm16);
}

static void s_set_gpr_idx_on(Wave *wave, const Step *step)
{
    s_set_gpr_idx_idx(wave, step);
    set_indexed_operands(wave, step->inst->src[1].value);
    wave->mode |= MODE_GPR_INDEXING;
}

static void s_set_gpr_idx_off(Wave *wave, const Step *step)
{
    (void)step;
    wave->mode &= ~MODE_GPR_INDEXING;
}

static const StepHandler HANDLERS[OP_COUNT] = {
    [OP_S_MOV_B32] = s_mov_b32,
    [OP_S_MOV_B64] = s_mov_b64,
    [OP_S_CMOV_B32] = s_cmov_b32,
    [OP_S_CMOV_B64] = s_cmov_b64,
    [OP_S_CSELECT_B32] = s_cselect_b32,
    [OP_S_CSELECT_B64] = s_cselect_b64,
    [OP_S_ADD_CO_U32] = s_add_co_u32,
    [OP_S_SUB_CO_U32] = s_sub_co_u32,
    [OP_S_ADD_CO_I32] = s_add_co_i32,
    [OP_S_SUB_CO_I32] = s_sub_co_i32,
    [OP_S_ADD_CO_CI_U32] = s_add_co_ci_u32,
    [OP_S_SUB_CO_CI_U32] = s_sub_co_ci_u32,
    [OP_S_LSHL1_ADD_U32] = s_lshl1_add_u32,
    [OP_S_LSHL2_ADD_U32] = s_lshl2_add_u32,
    [OP_S_LSHL3_ADD_U32] = s_lshl3_add_u32,
    [OP_S_LSHL4_ADD_U32] = s_lshl4_add_u32,
    [OP_S_ADD_NC_U64] = s_add_nc_u64,
    [OP_S_SUB_NC_U64] = s_sub_nc_u64,
    [OP_S_MUL_I32] = s_mul_i32,
    [OP_S_MUL_U64] = s_mul_u64,
    [OP_S_MUL_HI_U32] = s_mul_hi_u32,
    [OP_S_MUL_HI_I32] = s_mul_hi_i32,
    [OP_S_ABS_I32] = s_abs_i32,
    [OP_S_ABSDIFF_I32] = s_absdiff_i32,
    [OP_S_MIN_U32] = s_min_u32,
    [OP_S_MIN_I32] = s_min_i32,
    [OP_S_MAX_U32] = s_max_u32,
    [OP_S_MAX_I32] = s_max_i32,
    [OP_S_NOT_B32] = s_not_b32,
    [OP_S_NOT_B64] = s_not_b64,
    [OP_S_AND_B32] = s_and_b32,
    [OP_S_AND_B64] = s_and_b64,
    [OP_S_OR_B32] = s_or_b32,
    [OP_S_OR_B64] = s_or_b64,
    [OP_S_XOR_B32] = s_xor_b32,
    [OP_S_XOR_B64] = s_xor_b64,
    [OP_S_NAND_B32] = s_nand_b32,
    [OP_S_NAND_B64] = s_nand_b64,
    [OP_S_NOR_B32] = s_nor_b32,
    [OP_S_NOR_B64] = s_nor_b64,
    [OP_S_XNOR_B32] = s_xnor_b32,
    [OP_S_XNOR_B64] = s_xnor_b64,
    [OP_S_AND_NOT1_B32] = s_and_not1_b32,
    [OP_S_AND_NOT1_B64] = s_and_not1_b64,
    [OP_S_OR_NOT1_B32] = s_or_not1_b32,
    [OP_S_OR_NOT1_B64] = s_or_not1_b64,
    [OP_S_LSHL_B32] = s_lshl_b32,
    [OP_S_LSHL_B64] = s_lshl_b64,
    [OP_S_LSHR_B32] = s_lshr_b32,
    [OP_S_LSHR_B64] = s_lshr_b64,
    [OP_S_WQM_B32] = s_wqm_b32,
    [OP_S_WQM_B64] = s_wqm_b64,
    [OP_S_QUADMASK_B32] = s_quadmask_b32,
    [OP_S_QUADMASK_B64] = s_quadmask_b64,
    [OP_S_ASHR_I32] = s_ashr_i32,
    [OP_S_ASHR_I64] = s_ashr_i64,
    [OP_S_BFE_U32] = s_bfe_u32,
    [OP_S_BFE_U64] = s_bfe_u64,
    [OP_S_BFE_I32] = s_bfe_i32,
    [OP_S_BFE_I64] = s_bfe_i64,
    [OP_S_BFM_B32] = s_bfm_b32,
    [OP_S_BFM_B64] = s_bfm_b64,
    [OP_S_BITSET0_B32] = s_bitset0_b32,
    [OP_S_BITSET0_B64] = s_bitset0_b64,
    [OP_S_BITSET1_B32] = s_bitset1_b32,
    [OP_S_BITSET1_B64] = s_bitset1_b64,
    [OP_S_BREV_B32] = s_brev_b32,
    [OP_S_BREV_B64] = s_brev_b64,
    [OP_S_BITREPLICATE_B64_B32] = s_bitreplicate_b64_b32,
    [OP_S_SEXT_I32_I8] = s_sext_i32_i8,
    [OP_S_SEXT_I32_I16] = s_sext_i32_i16,
    [OP_S_PACK_LL_B32_B16] = s_pack_ll_b32_b16,
    [OP_S_PACK_LH_B32_B16] = s_pack_lh_b32_b16,
    [OP_S_PACK_HL_B32_B16] = s_pack_hl_b32_b16,
    [OP_S_PACK_HH_B32_B16] = s_pack_hh_b32_b16,
    [OP_S_BCNT0_I32_B32] = s_bcnt0_i32_b32,
    [OP_S_BCNT0_I32_B64] = s_bcnt0_i32_b64,
    [OP_S_BCNT1_I32_B32] = s_bcnt1_i32_b32,
    [OP_S_BCNT1_I32_B64] = s_bcnt1_i32_b64,
    [OP_S_FF0_I32_B32] = s_ff0_i32_b32,
    [OP_S_FF0_I32_B64] = s_ff0_i32_b64,
    [OP_S_CTZ_I32_B32] = s_ctz_i32_b32,
    [OP_S_CTZ_I32_B64] = s_ctz_i32_b64,
    [OP_S_CLZ_I32_U32] = s_clz_i32_u32,
    [OP_S_CLZ_I32_U64] = s_clz_i32_u64,
    [OP_S_CLS_I32] = s_cls_i32,
    [OP_S_CLS_I32_I64] = s_cls_i32_i64,
    [OP_S_BITCMP0_B32] = s_bitcmp0_b32,
    [OP_S_BITCMP0_B64] = s_bitcmp0_b64,
    [OP_S_BITCMP1_B32] = s_bitcmp1_b32,
    [OP_S_BITCMP1_B64] = s_bitcmp1_b64,
    [OP_S_AND_SAVEEXEC_B32] = s_and_saveexec_b32,
    [OP_S_AND_SAVEEXEC_B64] = s_and_saveexec_b64,
    [OP_S_OR_SAVEEXEC_B32] = s_or_saveexec_b32,
    [OP_S_OR_SAVEEXEC_B64] = s_or_saveexec_b64,
    [OP_S_XOR_SAVEEXEC_B32] = s_xor_saveexec_b32,
    [OP_S_XOR_SAVEEXEC_B64] = s_xor_saveexec_b64,
    [OP_S_NAND_SAVEEXEC_B32] = s_nand_saveexec_b32,
    [OP_S_NAND_SAVEEXEC_B64] = s_nand_saveexec_b64,
    [OP_S_NOR_SAVEEXEC_B32] = s_nor_saveexec_b32,
    [OP_S_NOR_SAVEEXEC_B64] = s_nor_saveexec_b64,
    [OP_S_XNOR_SAVEEXEC_B32] = s_xnor_saveexec_b32,
    [OP_S_XNOR_SAVEEXEC_B64] = s_xnor_saveexec_b64,
    [OP_S_AND_NOT0_SAVEEXEC_B32] = s_and_not0_saveexec_b32,
    [OP_S_AND_NOT0_SAVEEXEC_B64] = s_and_not0_saveexec_b64,
    [OP_S_OR_NOT0_SAVEEXEC_B32] = s_or_not0_saveexec_b32,
    [OP_S_OR_NOT0_SAVEEXEC_B64] = s_or_not0_saveexec_b64,
    [OP_S_AND_NOT1_SAVEEXEC_B32] = s_and_not1_saveexec_b32,
    [OP_S_AND_NOT1_SAVEEXEC_B64] = s_and_not1_saveexec_b64,
    [OP_S_OR_NOT1_SAVEEXEC_B32] = s_or_not1_saveexec_b32,
    [OP_S_OR_NOT1_SAVEEXEC_B64] = s_or_not1_saveexec_b64,
    [OP_S_AND_NOT0_WREXEC_B32] = s_and_not0_wrexec_b32,
    [OP_S_AND_NOT0_WREXEC_B64] = s_and_not0_wrexec_b64,
    [OP_S_AND_NOT1_WREXEC_B32] = s_and_not1_wrexec_b32,
    [OP_S_AND_NOT1_WREXEC_B64] = s_and_not1_wrexec_b64,
    [OP_S_MOVRELS_B32] = s_movrels_b32,
    [OP_S_MOVRELS_B64] = s_movrels_b64,
    [OP_S_MOVRELD_B32] = s_movreld_b32,
    [OP_S_MOVRELD_B64] = s_movreld_b64,
    [OP_S_MOVRELSD_2_B32] = s_movrelsd_2_b32,
    [OP_S_SETVSKIP] = s_setvskip,
    [OP_S_SET_GPR_IDX_ON] = s_set_gpr_idx_on,
    [OP_S_SET_GPR_IDX_OFF] = s_set_gpr_idx_off,
    [OP_S_SET_GPR_IDX_IDX] = s_set_gpr_idx_idx,
    [OP_S_SET_GPR_IDX_MODE] = s_set_gpr_idx_mode,
};

static StepHandler comparison_of(OperandType type)
{
    switch (type) {
    case TYPE_U32:
        return s_cmp_u32;
    case TYPE_I32:
        return s_cmp_i32;
    case TYPE_U64:
        return s_cmp_u64;
    default:
        return NULL;
    }
}

bool ON_PATH(bind_scalar)(Binder *binder, Step *step)
{
    const Inst *inst = step->inst;
    StepHandler run = inst->op == OP_S_CMP ? comparison_of(inst->src[0].type) : HANDLERS[inst->op];
    if (run == NULL)
        return false;
    ScalarOp *op = binder_allocate(binder, sizeof *op);
    op->dst = scalar_destination(&inst->dst[0]);
    op->outcomes = inst->alu.compare;
    step->run = run;
    step->operands = op;
    return ON_PATH(bind_scalar_source)(binder, &inst->src[0], &op->a) &&
           ON_PATH(bind_scalar_source)(binder, &inst->src[1], &op->b);
}
