// An instruction as its mnemonic and its operands.
#include "isa/print.h"

#include <inttypes.h>

void print_inst(GString *text, Isa isa, const Inst *inst)
{
    (void)isa;
    g_string_append(text, inst_mnemonic(inst));
    if (inst->op == OP_INVALID)
        g_string_append_printf(text, " 0x%08x", inst->words[0]);
    const char *separator = " ";
    for (uint32_t i = 0; i < 2 + INST_MAX_SOURCES; i++) {
        const Operand *operand = i < 2 ? &inst->dst[i] : &inst->src[i - 2];
        if (operand->kind != OPERAND_REGISTER && operand->kind != OPERAND_CONSTANT)
            continue;
        g_string_append(text, separator);
        separator = ", ";
        if (operand->kind == OPERAND_REGISTER)
            print_registers(text, operand->reg, operand->dwords);
        else
            g_string_append_printf(text, "0x%" PRIx64, operand->value);
    }
}
