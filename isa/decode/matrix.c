// MFMA and WMMA, which give VOP3P's modifier bits meanings of their own.
#include "isa/decode/decoder.h"

static Shape resized(Shape shape, uint32_t dwords)
{
    return SHAPE(shape_type(shape), dwords) | (shape & SHAPE_TIED);
}

static Shape in_agprs(Shape shape, bool agprs)
{
    return shape | (agprs ? SHAPE_AGPR : 0);
}

static void copy_geometry(Inst *inst)
{
    const OpcodeRow *row = inst->row;
    inst->matrix = (MatrixFields){.m = row->matrix.m,
                                  .n = row->matrix.n,
                                  .k = row->matrix.k,
                                  .blocks = row->matrix.blocks,
                                  .a = row->matrix.a,
                                  .b = row->matrix.b,
                                  .d = row->matrix.d};
}

// at is the first bit of the VOP3P words. A sparse form has its index in the third source field.
static void set_matrices(Decoder *decoder, uint32_t at, Shape a, Shape b, Shape accumulator)
{
    Inst *inst = decoder->inst;
    uint32_t third = inst_bits(inst, at + 58, at + 50);
    set_source(decoder, &inst->dst[0], accumulator, CODE_VGPR + inst_bits(inst, at + 7, at));
    set_source(decoder, &inst->src[0], a, inst_bits(inst, at + 40, at + 32));
    set_source(decoder, &inst->src[1], b, inst_bits(inst, at + 49, at + 41));
    if (inst->row->src[2] & SHAPE_TIED) {
        inst->src[2] = inst->dst[0];
        set_source(decoder, &inst->src[3], inst->row->src[3], third);
    } else {
        set_source(decoder, &inst->src[2], accumulator, third);
    }
    if (!operand_is_vector(&inst->src[0]) || !operand_is_vector(&inst->src[1]) ||
        (!operand_is_vector(&inst->src[2]) && inst->src[2].kind != OPERAND_CONSTANT))
        reject(decoder, DECODE_BAD_OPERAND);
}

// accumulator_use is the half that gfx11 keeps a 16-bit result in, or both.
static void list_matrix_uses(const Decoder *decoder, uint32_t accumulator_use)
{
    Inst *inst = decoder->inst;
    for (uint32_t i = 0; i < 5; i++) {
        uint32_t lanes = operand_is_vector(&inst->src[i]) ? USE_OTHER_LANES : 0;
        read_operand(decoder, &inst->src[i], (i == 2 ? accumulator_use : USE_WHOLE) | lanes);
    }
    read_implicitly(inst, REG_EXEC_LO, decoder->mask_dwords);
    write_operand(inst, &inst->dst[0], accumulator_use | USE_OTHER_LANES);
}

static Shape select_format(Decoder *decoder, uint32_t format, uint8_t *element)
{
    static const struct {
        uint8_t element, dwords;
    } formats[] = {
        {MATRIX_FP8, 8}, {MATRIX_BF8, 8}, {MATRIX_FP6, 6}, {MATRIX_BF6, 6}, {MATRIX_FP4, 4}};
    if (format >= sizeof formats / sizeof formats[0]) {
        reject(decoder, DECODE_BAD_OPERAND);
        format = 0;
    }
    *element = formats[format].element;
    return SHAPE(TYPE_BITS, formats[format].dwords);
}

static void decode_mfma(Decoder *decoder, uint32_t at)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row = inst->row;
    MatrixFields *matrix = &inst->matrix;
    copy_geometry(inst);
    matrix->cbsz = inst_bits(inst, at + 10, at + 8);
    matrix->abid = inst_bits(inst, at + 14, at + 11);
    matrix->blgp = inst_bits(inst, at + 63, at + 61);
    Shape a = row->src[0], b = row->src[1];
    if (row->traits & SELECTS_FORMATS) {
        a = select_format(decoder, matrix->cbsz, &matrix->a);
        b = select_format(decoder, matrix->blgp, &matrix->b);
        matrix->abid = 0;
    }
    bool accumulates_in_agprs = decoder->dialect == DIALECT_GFX9 || inst_bit(inst, at + 15);
    set_matrices(decoder, at, in_agprs(a, inst_bit(inst, at + 59)),
                 in_agprs(b, inst_bit(inst, at + 60)), in_agprs(row->dst[0], accumulates_in_agprs));
    if (matrix->d == MATRIX_F64 && decoder->dialect == DIALECT_GFX942)
        modify_sources(inst, matrix->blgp, MODIFIER_NEG);
}

// The rows are those of wave32. Twice the lanes need half the registers, except that gfx11 gives
// every 16 lanes their own copy of A and B.
static Shape for_wave(const Decoder *decoder, Shape shape, bool is_input)
{
    if (decoder->mask_dwords == 1 || (is_input && decoder->dialect == DIALECT_GFX11))
        return shape;
    return resized(shape, (shape_dwords(shape) + 1) / 2);
}

static void decode_wmma(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row = inst->row;
    copy_geometry(inst);
    set_matrices(decoder, 0, for_wave(decoder, row->src[0], true),
                 for_wave(decoder, row->src[1], true), for_wave(decoder, row->dst[0], false));
    modify_sources(inst, inst_bits(inst, 63, 61), MODIFIER_NEG);
    modify_sources(inst, inst_bits(inst, 10, 8), MODIFIER_NEG_HI);
    inst->matrix.clamp = inst_bit(inst, 15);
    if (inst->op == OP_V_SWMMAC)
        inst->matrix.index_key = inst_bits(inst, 12, 11);
    if (!(row->traits & HAS_OP_SEL)) {
        list_matrix_uses(decoder, USE_WHOLE);
        return;
    }
    modify_sources(inst, inst_bits(inst, 13, 11), MODIFIER_OP_SEL);
    modify_sources(inst, inst_bits(inst, 60, 59) | inst_bit(inst, 14) << 2, MODIFIER_OP_SEL_HI);
    inst->dst[0].modifiers = inst->src[2].modifiers & MODIFIER_OP_SEL;
    list_matrix_uses(decoder, inst->dst[0].modifiers ? USE_HIGH : USE_LOW);
}

void decode_matrix(Decoder *decoder)
{
    if (decoder->generation != GENERATION_GFX8) {
        decode_wmma(decoder);
        return;
    }
    decode_mfma(decoder, 0);
    list_matrix_uses(decoder, USE_WHOLE);
}

// The words of a v_mfma_ld_scale_b32, then those of the MFMA.
void decode_scaled_matrix(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 4);
    if (!identify(decoder, ENCODING_VOP3P, UNIT_VALU, SPACE_SCALED, inst_bits(inst, 86, 80)))
        return;
    decode_mfma(decoder, 64);
    for (uint32_t i = 0; i < 2; i++) {
        Operand *scale = &inst->src[3 + i];
        set_source(decoder, scale, SHAPE(TYPE_BITS, 1), inst_bits(inst, 40 + 9 * i, 32 + 9 * i));
        scale->modifiers = (inst_bit(inst, 11 + i) ? MODIFIER_OP_SEL : 0) |
                           (inst_bit(inst, 59 + i) ? MODIFIER_OP_SEL_HI : 0);
    }
    list_matrix_uses(decoder, USE_WHOLE);
}
