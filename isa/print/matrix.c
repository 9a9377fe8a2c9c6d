// MFMA and WMMA.
#include "isa/print/printer.h"

static void put_mfma_modifiers(const Printer *printer)
{
    const Inst *inst = printer->inst;
    if (inst->src[4].kind != OPERAND_NONE) {
        put_bit_list(printer, "op_sel", sources_with(inst, MODIFIER_OP_SEL) >> 3, 3, 0);
        put_bit_list(printer, "op_sel_hi", sources_with(inst, MODIFIER_OP_SEL_HI) >> 3, 3, 7);
    }
    put_number(printer, "cbsz", inst->matrix.cbsz);
    put_number(printer, "abid", inst->matrix.abid);
    if (sources_with(inst, MODIFIER_NEG))
        put_bit_list(printer, "neg", inst->matrix.blgp, 3, 0);
    else
        put_number(printer, "blgp", inst->matrix.blgp);
}

static void put_formats_and_scales(const Printer *printer)
{
    static const char *const formats[] = {
        [MATRIX_BF8] = "BF8", [MATRIX_FP6] = "FP6", [MATRIX_BF6] = "BF6", [MATRIX_FP4] = "FP4"};
    static const char *const scale_formats[] = {[SCALE_E5M3] = "E5M3", [SCALE_E4M3] = "E4M3"};
    const MatrixFields *matrix = &printer->inst->matrix;
    const uint8_t elements[] = {matrix->a, matrix->b};
    for (uint32_t i = 0; i < 2; i++)
        if ((printer->inst->row->traits & SELECTS_FORMATS) && elements[i] != MATRIX_FP8)
            put_format(printer, " matrix_%c_fmt:MATRIX_FMT_%s", "ab"[i], formats[elements[i]]);
    for (uint32_t i = 0; i < 2; i++)
        if (matrix->scale_row[i])
            put_format(printer, " matrix_%c_scale:MATRIX_SCALE_ROW1", "ab"[i]);
    for (uint32_t i = 0; i < 2; i++)
        if (matrix->scale_format[i] != SCALE_E8M0)
            put_format(printer, " matrix_%c_scale_fmt:MATRIX_SCALE_FMT_%s", "ab"[i],
                       scale_formats[matrix->scale_format[i]]);
    put_flag(printer, "matrix_a_reuse", matrix->reuses[0]);
    put_flag(printer, "matrix_b_reuse", matrix->reuses[1]);
}

static void put_wmma_modifiers(const Printer *printer)
{
    const Inst *inst = printer->inst;
    if (inst->row->traits & HAS_OP_SEL) {
        put_bit_list(printer, "op_sel", sources_with(inst, MODIFIER_OP_SEL), 3, 0);
        put_bit_list(printer, "op_sel_hi", sources_with(inst, MODIFIER_OP_SEL_HI), 3, 7);
    }
    put_number(printer, "index_key", inst->matrix.index_key);
    put_formats_and_scales(printer);
    put_bit_list(printer, "neg_lo", sources_with(inst, MODIFIER_NEG), 3, 0);
    put_bit_list(printer, "neg_hi", sources_with(inst, MODIFIER_NEG_HI), 3, 0);
    put_flag(printer, "clamp", inst->matrix.clamp);
}

void print_matrix(Printer *printer)
{
    const Inst *inst = printer->inst;
    put_operand(printer, &inst->dst[0]);
    for (uint32_t i = 0; i < INST_MAX_SOURCES; i++)
        if (i != 2 || !(inst->row->src[2] & SHAPE_TIED))
            put_operand(printer, &inst->src[i]);
    if (printer->dialect <= DIALECT_GFX942)
        put_mfma_modifiers(printer);
    else
        put_wmma_modifiers(printer);
}
