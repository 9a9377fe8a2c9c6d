// Which registers, and which halves of them, a VALU instruction reads and writes.
#include "isa/decode/decoder.h"

static uint32_t half_of(bool high)
{
    return high ? USE_HIGH : USE_LOW;
}

static uint32_t sdwa_halves(uint32_t select)
{
    if (select == SDWA_DWORD)
        return USE_WHOLE;
    return half_of(select == SDWA_WORD_1 || select == 2 || select == 3);
}

static uint32_t halves_read(const Inst *inst, uint32_t index)
{
    const Operand *source = &inst->src[index];
    if (inst->alu.variant == VARIANT_SDWA && index < 2 &&
        inst->alu.sdwa.src_sel[index] != SDWA_DWORD)
        return sdwa_halves(inst->alu.sdwa.src_sel[index]);
    uint32_t first = half_of(source->modifiers & MODIFIER_OP_SEL);
    if (is_16_bits(source->type))
        return first;
    if (is_packed(source->type) && inst->encoding == ENCODING_VOP3P)
        return first | half_of(source->modifiers & MODIFIER_OP_SEL_HI);
    return USE_WHOLE;
}

static uint32_t halves_written(const Inst *inst, const Operand *result)
{
    bool ignores_dst_sel = inst->op == OP_V_CVT_F32_FP8 || inst->op == OP_V_CVT_F32_BF8 ||
                           inst->op == OP_V_CVT_PK_F32_FP8 || inst->op == OP_V_CVT_PK_F32_BF8;
    if (inst->alu.variant == VARIANT_SDWA && operand_is_vector(result) && !ignores_dst_sel)
        return inst->alu.sdwa.dst_unused == SDWA_PRESERVE ? sdwa_halves(inst->alu.sdwa.dst_sel)
                                                          : USE_WHOLE;
    if (inst->flags & INST_KEEPS_HALF)
        return half_of(result->modifiers & MODIFIER_OP_SEL);
    return inst->row->traits & WRITES_BYTE ? sdwa_halves(inst->alu.byte_select) : USE_WHOLE;
}

// op_sel and op_sel_hi may pick the same register of a pair; v_pk_mov_b32 takes just one.
static void read_pair(const Decoder *decoder, const Operand *source)
{
    Inst *inst = decoder->inst;
    bool low_reads_second = source->modifiers & MODIFIER_OP_SEL;
    bool high_reads_second = source->modifiers & MODIFIER_OP_SEL_HI;
    if (!operand_is_vector(source) && target_has(decoder->target, FEATURE_PACKED_SCALAR_REPEATS))
        add_read(inst, source->reg, 1, USE_WHOLE);
    else if (low_reads_second == high_reads_second || inst->op == OP_V_PK_MOV_B32)
        add_read(inst, source->reg + low_reads_second, 1, USE_WHOLE);
    else
        add_read(inst, source->reg, 2, USE_WHOLE);
}

static bool reads_other_lanes(const Inst *inst, uint32_t index)
{
    if (!operand_is_vector(&inst->src[index]))
        return false;
    if (inst->alu.variant == VARIANT_DPP16 || inst->alu.variant == VARIANT_DPP8)
        return index == 0;
    if (inst->row->traits & SELECTS_SCALE)
        return index == 1;
    if (!(inst->row->traits & READS_OTHER_LANES))
        return false;
    // v_interp takes its parameters from the lanes of its quad; a swap reads both registers.
    return inst->encoding == ENCODING_VINTERP ? index != 1 : index == 0 || inst->row->dst[1] != 0;
}

void list_vector_uses(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    uint32_t traits = inst->row->traits;
    uint32_t sources = inst->op == OP_V_DUAL ? 6 : 3;
    for (uint32_t i = 0; i < sources; i++) {
        const Operand *source = &inst->src[i];
        if (source->kind == OPERAND_NONE || source->kind == OPERAND_CONSTANT)
            continue;
        if (source->type == TYPE_PACKED_32 && source->kind == OPERAND_REGISTER)
            read_pair(decoder, source);
        else
            read_operand(decoder, source,
                         halves_read(inst, i) | (reads_other_lanes(inst, i) ? USE_OTHER_LANES : 0));
    }
    if (traits & READS_VCC)
        read_implicitly(inst, REG_VCC_LO, decoder->mask_dwords);
    if (traits & READS_M0)
        read_implicitly(inst, REG_M0, 1);
    if (!(traits & IGNORES_EXEC))
        read_implicitly(inst, REG_EXEC_LO, decoder->mask_dwords);

    uint32_t lanes = traits & WRITES_OTHER_LANES ? USE_OTHER_LANES : 0;
    write_operand(inst, &inst->dst[0], halves_written(inst, &inst->dst[0]) | lanes);
    if (inst->dst[1].kind != OPERAND_NONE)
        write_operand(inst, &inst->dst[1], halves_written(inst, &inst->dst[1]) | lanes);
    if (inst->flags & INST_CMPX)
        write_implicitly(inst, REG_EXEC_LO, decoder->mask_dwords);
}
