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
        // v_wmma_bf16f32 adds to a wider type than it gives.
        bool is_wider = shape_dwords(inst->row->src[2]) > shape_dwords(inst->row->dst[0]);
        set_source(decoder, &inst->src[2], is_wider ? inst->row->src[2] : accumulator, third);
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

// `eight_bit` is the shape that the matrix has with 8-bit elements.
static Shape select_format(Decoder *decoder, uint32_t format, Shape eight_bit, uint8_t *element)
{
    static const struct {
        uint8_t element, bits;
    } formats[] = {
        {MATRIX_FP8, 8}, {MATRIX_BF8, 8}, {MATRIX_FP6, 6}, {MATRIX_BF6, 6}, {MATRIX_FP4, 4}};
    if (format >= sizeof formats / sizeof formats[0]) {
        reject(decoder, DECODE_BAD_OPERAND);
        format = 0;
    }
    *element = formats[format].element;
    return SHAPE(TYPE_BITS, shape_dwords(eight_bit) * formats[format].bits / 8);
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
        a = select_format(decoder, matrix->cbsz, a, &matrix->a);
        b = select_format(decoder, matrix->blgp, b, &matrix->b);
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

// Sections 7.12 and 7.12.6 of the CDNA5 manual. Where op_sel has formats, it has no reuse hints.
static void decode_wide_wmma(Decoder *decoder, uint32_t at)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row = inst->row;
    MatrixFields *matrix = &inst->matrix;
    copy_geometry(inst);
    Shape a = row->src[0], b = row->src[1];
    if (row->traits & SELECTS_FORMATS) {
        uint32_t b_format = inst_bit(inst, at + 14) << 2 | inst_bits(inst, at + 60, at + 59);
        a = select_format(decoder, inst_bits(inst, at + 13, at + 11), a, &matrix->a);
        b = select_format(decoder, b_format, b, &matrix->b);
    } else if (matrix->a != MATRIX_FP4) {
        matrix->reuses[0] = inst_bit(inst, at + 13);
        matrix->reuses[1] = inst_bit(inst, at + 14);
    }
    set_matrices(decoder, at, a, b, row->dst[0]);
    modify_sources(inst, inst_bits(inst, at + 63, at + 61), MODIFIER_NEG);
    modify_sources(inst, inst_bits(inst, at + 10, at + 8), MODIFIER_NEG_HI);
    matrix->clamp = inst_bit(inst, at + 15);
    matrix->index_key = inst->op == OP_V_SWMMAC && inst_bit(inst, at + 11);
}

static void set_wmma_scales(Decoder *decoder, Operand *scales, const Shape *shapes)
{
    Inst *inst = decoder->inst;
    MatrixFields *matrix = &inst->matrix;
    for (uint32_t i = 0; i < 2; i++) {
        set_source(decoder, &scales[i], shapes[i], inst_bits(inst, 40 + 9 * i, 32 + 9 * i));
        matrix->scale_row[i] = inst_bit(inst, i == 0 ? 11 : 59);
        matrix->scale_format[i] = i == 0 ? inst_bits(inst, 62, 61) : inst_bits(inst, 9, 8);
        matrix->reuses[i] = inst_bit(inst, 13 + i);
        if (matrix->scale_format[i] > SCALE_E4M3)
            reject(decoder, DECODE_BAD_OPERAND);
    }
}

void decode_scale_load(Decoder *decoder)
{
    set_wmma_scales(decoder, decoder->inst->src, decoder->inst->row->src);
    list_matrix_uses(decoder, USE_WHOLE);
}

// The words of a v_wmma_ld_scale, then those of the WMMA.
void decode_scaled_wmma(Decoder *decoder, Space space)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 4);
    if (!identify(decoder, ENCODING_VOP3P, UNIT_VALU, space, inst_bits(inst, 87, 80)))
        return;
    decode_wide_wmma(decoder, 64);
    Shape scale = SHAPE(TYPE_BITS, space == SPACE_SCALED16 ? 2 : 1);
    set_wmma_scales(decoder, &inst->src[3], (Shape[]){scale, scale});
    list_matrix_uses(decoder, USE_WHOLE);
}

void decode_matrix(Decoder *decoder)
{
    if (target_has(decoder->target, FEATURE_WIDE_WMMA)) {
        decode_wide_wmma(decoder, 0);
    } else if (decoder->generation == GENERATION_GFX8) {
        decode_mfma(decoder, 0);
    } else {
        decode_wmma(decoder);
        return;
    }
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
