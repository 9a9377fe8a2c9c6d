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

static void put_wmma_modifiers(const Printer *printer)
{
    const Inst *inst = printer->inst;
    if (inst->row->traits & HAS_OP_SEL) {
        put_bit_list(printer, "op_sel", sources_with(inst, MODIFIER_OP_SEL), 3, 0);
        put_bit_list(printer, "op_sel_hi", sources_with(inst, MODIFIER_OP_SEL_HI), 3, 7);
    }
    put_number(printer, "index_key", inst->matrix.index_key);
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
