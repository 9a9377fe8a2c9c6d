// VOP1, VOP2 and VOPC with their SDWA and DPP words, and VOPD.
#include "isa/decode/decoder.h"

// The operand fields, all as 9-bit source codes but for the destination.
typedef struct {
    uint32_t destination, first, second;
    bool names_halves; // bit 7 of a 16-bit operand's VGPR number picks the half
} ShortFields;

uint32_t take_dpp(Decoder *decoder, uint32_t code)
{
    bool is_dpp8 = code == CODE_DPP8 || code == CODE_DPP8_FETCH_INACTIVE;
    if (!(code == CODE_DPP16 && decoder->dialect >= DIALECT_GFX8) &&
        !(is_dpp8 && decoder->dialect >= DIALECT_GFX10))
        return code;
    Inst *inst = decoder->inst;
    uint32_t at = 8 * inst->size;
    take_words(decoder, inst->size / 4 + 1);
    decoder->literal_word = 0;
    if (is_dpp8) {
        inst->alu.variant = VARIANT_DPP8;
        inst->alu.dpp.control = inst_bits(inst, at + 31, at + 8);
        inst->alu.dpp.fetch_inactive = code == CODE_DPP8_FETCH_INACTIVE;
        inst->alu.dpp.row_mask = inst->alu.dpp.bank_mask = 15;
    } else {
        inst->alu.variant = VARIANT_DPP16;
        inst->alu.dpp.control = inst_bits(inst, at + 16, at + 8);
        inst->alu.dpp.fetch_inactive = decoder->dialect >= DIALECT_GFX10 && inst_bit(inst, at + 18);
        inst->alu.dpp.bound_ctrl = inst_bit(inst, at + 19);
        inst->alu.dpp.bank_mask = inst_bits(inst, at + 27, at + 24);
        inst->alu.dpp.row_mask = inst_bits(inst, at + 31, at + 28);
        if (!dpp_control_exists(decoder->dialect, inst->alu.dpp.control))
            reject(decoder, DECODE_BAD_OPERAND);
    }
    return CODE_VGPR + inst_bits(inst, at + 7, at);
}

static void set_short_source(Decoder *decoder, Operand *operand, Shape shape, uint32_t code,
                             bool names_halves)
{
    bool high = names_halves && (shape & SHAPE_HALF) && code >= CODE_VGPR + 128;
    set_source(decoder, operand, shape, high ? code - 128 : code);
    operand->modifiers = high ? MODIFIER_OP_SEL : 0;
}

static void set_short_destination(Decoder *decoder, Operand *operand, Shape shape,
                                  const ShortFields *fields)
{
    if (shape_type(shape) == TYPE_LANE_MASK)
        set_source(decoder, operand, shape, CODE_VCC);
    else if (shape & SHAPE_SCALAR)
        set_scalar_register(decoder, operand, shape, fields->destination);
    else
        set_short_source(decoder, operand, shape, CODE_VGPR + fields->destination,
                         fields->names_halves);
}

static void set_short_operands(Decoder *decoder, const OpcodeRow *row, const ShortFields *fields,
                               Operand *dst, Operand *src)
{
    if (row->dst[0])
        set_short_destination(decoder, dst, row->dst[0], fields);
    uint32_t code = fields->first;
    for (uint32_t i = 0; row->src[i]; i++) {
        Shape shape = row->src[i];
        if (shape & SHAPE_TIED) {
            src[i] = *dst;
        } else if (shape & SHAPE_LITERAL) {
            set_source(decoder, &src[i], shape,
                       shape_dwords(shape) == 2 ? CODE_LITERAL_64 : CODE_LITERAL);
        } else if (shape_type(shape) == TYPE_LANE_MASK) {
            set_source(decoder, &src[i], shape, CODE_VCC);
        } else {
            // The lane select of gfx6's v_readlane and v_writelane is a scalar code.
            bool scalar = i == 1 && (shape & SHAPE_SCALAR);
            set_short_source(decoder, &src[i], shape, scalar ? code & 0xff : code,
                             fields->names_halves);
            code = fields->second;
        }
        if (is_packed(shape_type(shape)))
            src[i].modifiers |= MODIFIER_OP_SEL_HI;
    }
}

static void take_sdwa(Decoder *decoder, ShortFields *fields)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 2);
    decoder->literal_word = 0;
    inst->alu.variant = VARIANT_SDWA;
    bool takes_scalars = decoder->dialect >= DIALECT_GFX9;
    fields->first = inst_bits(inst, 39, 32) + (takes_scalars && inst_bit(inst, 55) ? 0 : CODE_VGPR);
    if (takes_scalars && inst_bit(inst, 63))
        fields->second -= CODE_VGPR;
}

static uint32_t sdwa_modifiers(const Inst *inst, uint32_t at)
{
    return (inst_bit(inst, at) ? MODIFIER_SEXT : 0) | inst_bits(inst, at + 2, at + 1);
}

static void apply_sdwa(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    AluFields *alu = &inst->alu;
    bool two_sources = inst->encoding != ENCODING_VOP1;
    inst->flags &= ~INST_KEEPS_HALF;
    alu->sdwa.dst_sel = SDWA_DWORD;
    alu->sdwa.src_sel[0] = inst_bits(inst, 50, 48);
    alu->sdwa.src_sel[1] = two_sources ? inst_bits(inst, 58, 56) : SDWA_DWORD;
    inst->src[0].modifiers |= sdwa_modifiers(inst, 51);
    if (two_sources)
        inst->src[1].modifiers |= sdwa_modifiers(inst, 59);
    if (inst->encoding != ENCODING_VOPC) {
        alu->sdwa.dst_sel = inst_bits(inst, 42, 40);
        alu->sdwa.dst_unused = inst_bits(inst, 44, 43);
        alu->clamp = inst_bit(inst, 45);
        alu->omod = decoder->dialect >= DIALECT_GFX9 ? inst_bits(inst, 47, 46) : 0;
    } else if (decoder->dialect == DIALECT_GFX8) {
        alu->clamp = inst_bit(inst, 45);
    } else if (inst_bit(inst, 47) && inst->row->dst[0]) {
        set_scalar_register(decoder, &inst->dst[0], inst->row->dst[0], inst_bits(inst, 46, 40));
    }
    // SDWA selects within a dword, so there is no such form of a 64-bit operation.
    if (inst->src[0].dwords > 1 || alu->sdwa.dst_sel > SDWA_DWORD ||
        alu->sdwa.dst_unused > SDWA_PRESERVE || alu->sdwa.src_sel[0] > SDWA_DWORD ||
        alu->sdwa.src_sel[1] > SDWA_DWORD)
        reject(decoder, DECODE_BAD_OPERAND);
}

static void decode_short(Decoder *decoder, Encoding encoding, uint32_t vop3_opcode)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row = identify(decoder, encoding, UNIT_VALU, SPACE_VALU, vop3_opcode);
    if (!row)
        return;
    ShortFields fields = {.destination = inst_bits(inst, 24, 17),
                          .first = inst_bits(inst, 8, 0),
                          .second = CODE_VGPR + inst_bits(inst, 16, 9),
                          .names_halves = true};
    decoder->literal_word = 1;
    inst->alu.compare = row->compare;
    if (fields.first == CODE_SDWA && decoder->dialect >= DIALECT_GFX8 &&
        decoder->dialect <= DIALECT_GFX10)
        take_sdwa(decoder, &fields);
    else if (fields.first >= CODE_DPP8 && fields.first <= CODE_DPP16)
        fields.first = take_dpp(decoder, fields.first);

    set_short_operands(decoder, row, &fields, inst->dst, inst->src);
    if (row->dst[1])
        set_second_destination(decoder, CODE_VCC);
    if (inst->alu.variant == VARIANT_SDWA) {
        apply_sdwa(decoder);
    } else if (inst->alu.variant == VARIANT_DPP16) {
        inst->src[0].modifiers |= inst_bits(inst, 53, 52);
        if (encoding != ENCODING_VOP1)
            inst->src[1].modifiers |= inst_bits(inst, 55, 54);
    }
    list_vector_uses(decoder);
}

void decode_vop1(Decoder *decoder)
{
    uint32_t opcode = inst_bits(decoder->inst, 16, 9);
    if (opcode >= 0x80)
        reject(decoder, DECODE_UNKNOWN_OPCODE);
    else
        decode_short(decoder, ENCODING_VOP1,
                     (decoder->generation == GENERATION_GFX8 ? 0x140 : 0x180) + opcode);
}

void decode_vop2(Decoder *decoder)
{
    decode_short(decoder, ENCODING_VOP2, 0x100 + inst_bits(decoder->inst, 30, 25));
}

void decode_vopc(Decoder *decoder)
{
    decode_short(decoder, ENCODING_VOPC, inst_bits(decoder->inst, 24, 17));
}

// Returns false if either half is unknown.
static bool identify_dual(Decoder *decoder, uint32_t x_opcode, uint32_t y_opcode)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *x = identify(decoder, ENCODING_VOPD, UNIT_VALU, SPACE_VOPD, x_opcode);
    const OpcodeRow *y = look_up(decoder, SPACE_VOPD, y_opcode);
    if (!x || !y || decoder->mask_dwords != 1) { // only wave32 has it
        reject(decoder, DECODE_UNKNOWN_OPCODE);
        return false;
    }
    inst->op = OP_V_DUAL;
    inst->flags = x->flags | y->flags;
    inst->second_row = y - opcode_rows;
    return true;
}

// Sections 7.8 and 7.8.1 of the CDNA5 manual.
enum { DUAL_BITOP2 = 18, DUAL_FMA, DUAL_MAX_I32 = 23, DUAL_MIN_I32, DUAL_FIRST_F64 = 32 };

void decode_vopd(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 2);
    uint32_t y_opcode = inst_bits(inst, 21, 17);
    if (target_has(decoder->target, FEATURE_VOPD3) &&
        (y_opcode == DUAL_BITOP2 || y_opcode == DUAL_FMA))
        reject(decoder, DECODE_UNKNOWN_OPCODE);
    if (!identify_dual(decoder, inst_bits(inst, 25, 22), y_opcode))
        return;
    decoder->literal_word = 2;
    ShortFields first = {.destination = inst_bits(inst, 63, 56),
                         .first = inst_bits(inst, 8, 0),
                         .second = CODE_VGPR + inst_bits(inst, 16, 9)};
    // One destination is even and the other odd.
    ShortFields second = {.destination = inst_bits(inst, 55, 49) << 1 | !inst_bit(inst, 56),
                          .first = inst_bits(inst, 40, 32),
                          .second = CODE_VGPR + inst_bits(inst, 48, 41)};
    set_short_operands(decoder, inst->row, &first, &inst->dst[0], &inst->src[0]);
    set_short_operands(decoder, &opcode_rows[inst->second_row], &second, &inst->dst[1],
                       &inst->src[3]);
    list_vector_uses(decoder);
}

static void set_long_half(Decoder *decoder, const OpcodeRow *row, uint32_t which)
{
    static const uint8_t fields[2][3] = {{0, 48, 56}, {32, 72, 80}}; // their low bits
    Inst *inst = decoder->inst;
    Operand *dst = &inst->dst[which];
    Operand *src = &inst->src[3 * which];
    set_vector(decoder, dst, row->dst[0], REG_V0,
               inst_bits(inst, 71 + 24 * which, 64 + 24 * which));
    for (uint32_t i = 0; i < 3 && row->src[i]; i++) {
        Shape shape = row->src[i];
        uint32_t code = inst_bits(inst, fields[which][i] + (i == 0 ? 8 : 7), fields[which][i]);
        if (shape & SHAPE_LITERAL)
            reject(decoder, DECODE_UNKNOWN_OPCODE);
        else if (shape & SHAPE_TIED)
            src[i] = *dst;
        else if (shape_type(shape) == TYPE_LANE_MASK)
            set_scalar_register(decoder, &src[i], shape, code);
        else
            set_source(decoder, &src[i], shape, i == 0 ? code : CODE_VGPR + code);
        bool can_negate = row->op == OP_V_CNDMASK_B32
                              ? i < 2
                              : !(shape & SHAPE_TIED) && shape_type(shape) >= TYPE_F16;
        if (can_negate && inst_bit(inst, 41 + 3 * which + i))
            src[i].modifiers |= MODIFIER_NEG;
    }
    if (row->op == OP_V_BITOP3_B32) {
        set_source(decoder, &src[2], row->dst[0], CODE_ZERO);
        inst->alu.truth_table = inst_bits(inst, 87, 80);
    }
}

void decode_vopd3(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 3);
    uint32_t x = inst_bits(inst, 23, 18), y = inst_bits(inst, 17, 12);
    if (x == DUAL_BITOP2 || x == DUAL_MAX_I32 || x == DUAL_MIN_I32 || y >= DUAL_FIRST_F64)
        reject(decoder, DECODE_UNKNOWN_OPCODE);
    if (!identify_dual(decoder, x, y))
        return;
    set_long_half(decoder, inst->row, 0);
    set_long_half(decoder, &opcode_rows[inst->second_row], 1);
    list_vector_uses(decoder);
}

void inst_dual_half(const Inst *dual, uint32_t which, Inst *half)
{
    Inst plain = {.address = dual->address,
                  .encoding = dual->encoding,
                  .unit = UNIT_VALU,
                  .size = dual->size,
                  .dst = {dual->dst[which]},
                  .alu.truth_table = which == 1 ? dual->alu.truth_table : 0};
    adopt_row(&plain, which ? &opcode_rows[dual->second_row] : dual->row);
    memcpy(plain.words, dual->words, sizeof plain.words);
    memcpy(plain.src, &dual->src[3 * which], 3 * sizeof(Operand));
    list_vector_uses(&(Decoder){.inst = &plain, .mask_dwords = 1});
    *half = plain;
}
