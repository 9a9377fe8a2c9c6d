// SOP1, SOP2, SOPK, SOPC and SOPP.
#include "isa/print/printer.h"

void print_scalar(Printer *printer)
{
    const Inst *inst = printer->inst;
    const OpcodeRow *row = inst->row;
    bool immediate_first = row->immediate == IMMEDIATE_HARDWARE_REGISTER && !row->dst[0];
    if (immediate_first)
        print_immediate(printer);
    put_operand(printer, &inst->dst[0]);
    for (uint32_t i = 0; row->src[i]; i++) {
        if (row->src[i] & (SHAPE_TIED | SHAPE_IMMEDIATE))
            continue;
        start_operand(printer);
        (row->src[i] & SHAPE_LITERAL ? put_literal : put_value)(printer, &inst->src[i]);
    }
    if (row->immediate && !immediate_first)
        print_immediate(printer);
}
