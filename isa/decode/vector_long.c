// VOP3 and VOP3P.
#include "isa/decode/decoder.h"

enum { OPCODE_LOAD_SCALE = 0x2c, OPCODE_WMMA_SCALE = 0x35, OPCODE_WMMA_SCALE16 = 0x3a };

// Inline constants and literals of v_fma_mix take the type that op_sel_hi gives the operand.
static Shape source_shape(const Inst *inst, uint32_t index)
{
    static const uint8_t op_sel_hi_bit[] = {59, 60, 14};
    if ((inst->row->traits & MIXES_PRECISION) && !inst_bit(inst, op_sel_hi_bit[index]))
        return SHAPE(TYPE_F32, 1);
    return inst->row->src[index];
}

// The destination and the sources, without modifiers.
static void set_long_operands(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row = inst->row;
    uint32_t codes[] = {inst_bits(inst, 40, 32), inst_bits(inst, 49, 41), inst_bits(inst, 58, 50)};
    decoder->literal_word = decoder->dialect >= DIALECT_GFX10 ? 2 : 0;
    if (decoder->dialect >= DIALECT_GFX11 && codes[0] >= CODE_DPP8 && codes[0] <= CODE_DPP16)
        codes[0] = take_dpp(decoder, codes[0]);

    Shape result = row->dst[0];
    if ((result & SHAPE_SCALAR) || shape_type(result) == TYPE_LANE_MASK)
        set_scalar_register(decoder, &inst->dst[0], result, inst_bits(inst, 7, 0));
    else if (result)
        set_source(decoder, &inst->dst[0], result, CODE_VGPR + inst_bits(inst, 7, 0));
    for (uint32_t i = 0; i < 3; i++) {
        if (row->src[i] & SHAPE_TIED)
            inst->src[i] = inst->dst[0];
        else if (row->src[i] & SHAPE_LITERAL) // v_madak and its like have no VOP3 form
            reject(decoder, DECODE_UNKNOWN_OPCODE);
        else if (row->src[i])
            set_source(decoder, &inst->src[i], source_shape(inst, i), codes[i]);
    }
}

void apply_op_sel(Inst *inst, uint32_t op_sel)
{
    inst->alu.op_sel = op_sel;
    modify_sources(inst, op_sel & 7, MODIFIER_OP_SEL);
    if (!(op_sel & 8) || !inst->row->dst[0])
        return;
    inst->dst[0].modifiers |= MODIFIER_OP_SEL;
    if (inst->row->src[2] & SHAPE_TIED)
        inst->src[2].modifiers |= MODIFIER_OP_SEL;
    if (is_16_bits(inst->dst[0].type))
        inst->flags |= INST_KEEPS_HALF;
}

static bool has_op_sel(const OpcodeRow *row)
{
    return (row->traits & HAS_OP_SEL) ||
           ((row->dst[0] | row->src[0] | row->src[1] | row->src[2]) & SHAPE_HALF);
}

static void decode_op_sel(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    uint32_t op_sel = inst_bits(inst, 14, 11);
    if (inst->row->traits & WRITES_BYTE)
        inst->alu.byte_select = op_sel >> 2;
    if (inst->row->traits & READS_BYTE)
        inst->alu.byte_select = (op_sel & 1) << 1 | (op_sel >> 1 & 1);
    if (inst->row->traits & SELECTS_SCALE) {
        inst->alu.scale_select = op_sel;
    } else if (has_op_sel(inst->row)) {
        if (inst->row->traits & READS_BYTE)
            op_sel &= 8;
        else if ((inst->row->traits & WRITES_BYTE) && decoder->dialect == DIALECT_GFX12)
            op_sel &= 3;
        apply_op_sel(inst, op_sel);
        if (inst->op == OP_V_SWAP_B16) {
            inst->dst[1].modifiers |= inst->src[0].modifiers & MODIFIER_OP_SEL;
            inst->src[1] = inst->dst[0];
        }
    } else if (inst->op == OP_V_PERMLANE16_SWAP_B32 || inst->op == OP_V_PERMLANE32_SWAP_B32) {
        inst->alu.op_sel = op_sel & 3; // fi and bound_ctrl
    } else if (inst->row->traits & READS_BYTE) {
        inst->alu.op_sel = op_sel;
    }
}

void decode_vop3(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    bool oldest = decoder->generation == GENERATION_GFX6;
    take_words(decoder, 2);
    const OpcodeRow *row = identify(decoder, ENCODING_VOP3, UNIT_VALU, SPACE_VALU,
                                    oldest ? inst_bits(inst, 25, 17) : inst_bits(inst, 25, 16));
    if (!row)
        return;
    set_long_operands(decoder);
    inst->alu.compare = row->compare;
    uint32_t abs = inst_bits(inst, 10, 8), neg = inst_bits(inst, 63, 61);
    if (row->dst[1]) // a carry-out takes the place of abs, op_sel and gfx6's clamp
        set_second_destination(decoder, inst_bits(inst, 14, 8));
    bool has_carry = inst->dst[1].type == TYPE_LANE_MASK;
    if (inst->op == OP_V_BITOP3_B32 || inst->op == OP_V_BITOP3_B16) {
        inst->alu.truth_table = inst_bits(inst, 60, 59) << 6 | abs << 3 | neg;
    } else {
        modify_sources(inst, neg, MODIFIER_NEG);
        modify_sources(inst, has_carry ? 0 : abs, MODIFIER_ABS);
        inst->alu.omod = inst_bits(inst, 60, 59);
        inst->alu.clamp = oldest ? !has_carry && inst_bit(inst, 11) : inst_bit(inst, 15);
    }
    if (!has_carry && decoder->dialect >= DIALECT_GFX9 && inst_bits(inst, 14, 11) != 0)
        decode_op_sel(decoder);
    if (inst->flags & INST_DOT || inst->op == OP_V_PK_FMA_F16)
        for (uint32_t i = 0; i < 3; i++)
            if (is_packed(inst->src[i].type))
                inst->src[i].modifiers |= MODIFIER_OP_SEL_HI;
    list_vector_uses(decoder);
}

static uint32_t packed_opcode(const Decoder *decoder, uint32_t word)
{
    return word >> 16 & (target_has(decoder->target, FEATURE_WIDE_WMMA) ? 0xff : 0x7f);
}

// Whether the words that follow are a product of this space, which a load of scales belongs to.
static bool scales_next(const Decoder *decoder, Space space)
{
    uint32_t third;
    if (decoder->available < 16)
        return false;
    memcpy(&third, decoder->bytes + 8, sizeof third);
    uint32_t prefix_low = target_has(decoder->target, FEATURE_WIDE_WMMA) ? 24 : 23;
    return third >> prefix_low == decoder->inst->words[0] >> prefix_low &&
           find_opcode(decoder->generation, decoder->target->instruction_set,
                       space + packed_opcode(decoder, third));
}

void decode_vop3p(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 2);
    uint32_t opcode = packed_opcode(decoder, inst->words[0]);
    bool loads_wmma_scales = target_has(decoder->target, FEATURE_WIDE_WMMA) &&
                             (opcode == OPCODE_WMMA_SCALE || opcode == OPCODE_WMMA_SCALE16);
    Space scaled = opcode == OPCODE_WMMA_SCALE16 ? SPACE_SCALED16 : SPACE_SCALED;
    if (loads_wmma_scales && scales_next(decoder, scaled)) {
        decode_scaled_wmma(decoder, scaled);
        return;
    }
    if (opcode == OPCODE_LOAD_SCALE && decoder->generation == GENERATION_GFX8 &&
        scales_next(decoder, SPACE_SCALED)) {
        decode_scaled_matrix(decoder);
        return;
    }
    const OpcodeRow *row = identify(decoder, ENCODING_VOP3P, UNIT_VALU, SPACE_VOP3P, opcode);
    if (!row)
        return;
    if (loads_wmma_scales) {
        decode_scale_load(decoder);
        return;
    }
    if (inst_is_matrix(inst)) {
        decode_matrix(decoder);
        return;
    }
    set_long_operands(decoder);
    inst->alu.clamp = inst_bit(inst, 15);
    modify_sources(inst, inst_bits(inst, 63, 61), MODIFIER_NEG);
    modify_sources(inst, inst_bits(inst, 10, 8),
                   row->traits & MIXES_PRECISION ? MODIFIER_ABS : MODIFIER_NEG_HI);
    if (row->traits & HAS_OP_SEL) {
        modify_sources(inst, inst_bits(inst, 13, 11), MODIFIER_OP_SEL);
        modify_sources(inst, inst_bits(inst, 60, 59) | inst_bit(inst, 14) << 2, MODIFIER_OP_SEL_HI);
    }
    if (inst->op == OP_V_FMA_MIXHI_F16 || inst->op == OP_V_FMA_MIXHI_BF16 ||
        inst->op == OP_V_MAD_MIXHI_F16)
        inst->dst[0].modifiers |= MODIFIER_OP_SEL;
    list_vector_uses(decoder);
}
