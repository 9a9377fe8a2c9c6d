// Picks the syntax by the encoding.
#include "isa/print/printer.h"

static void (*const syntaxes[ENCODING_COUNT])(Printer *) = {
    [ENCODING_SOP1] = print_scalar,    [ENCODING_SOP2] = print_scalar,
    [ENCODING_SOPK] = print_scalar,    [ENCODING_SOPC] = print_scalar,
    [ENCODING_SOPP] = print_scalar,    [ENCODING_SMEM] = print_scalar_memory,
    [ENCODING_VOP1] = print_vector,    [ENCODING_VOP2] = print_vector,
    [ENCODING_VOPC] = print_vector,    [ENCODING_VOP3] = print_vector,
    [ENCODING_VOP3P] = print_vector,   [ENCODING_VOPD] = print_vector,
    [ENCODING_VINTERP] = print_vector, [ENCODING_VINTRP] = print_vintrp,
    [ENCODING_DS] = print_lds,         [ENCODING_LDSDIR] = print_parameter_load,
    [ENCODING_MUBUF] = print_buffer,   [ENCODING_MTBUF] = print_buffer,
    [ENCODING_MIMG] = print_image,     [ENCODING_FLAT] = print_flat,
    [ENCODING_EXP] = print_export,     [ENCODING_TENSOR] = print_tensor,
};

static void print_data(GString *text, const Inst *inst)
{
    if (inst->size == 4) {
        g_string_append_printf(text, ".long 0x%08x", inst->words[0]);
        return;
    }
    for (uint32_t i = 0; i < inst->size; i++)
        g_string_append_printf(text, "%s 0x%02x", i ? "," : ".byte",
                               inst_bits(inst, 8 * i + 7, 8 * i));
}

void print_inst(GString *text, Isa isa, const Inst *inst)
{
    if (inst->op == OP_INVALID) {
        print_data(text, inst);
        return;
    }
    if (inst->op == OP_V_DUAL) {
        for (uint32_t which = 0; which < 2; which++) {
            Inst half;
            inst_dual_half(inst, which, &half);
            g_string_append(text, which ? " :: " : "");
            g_string_append(text, inst_mnemonic(&half));
            print_vector(&(Printer){text, &half, isa, .dialect = dialect_of(isa.target)});
        }
        return;
    }
    Printer printer = {text, inst, isa, .dialect = dialect_of(isa.target)};
    put(&printer, inst_mnemonic(inst));
    bool loads_scales =
        inst->op == OP_V_WMMA_LD_SCALE_PAIRED_B32 || inst->op == OP_V_WMMA_LD_SCALE16_PAIRED_B64;
    (inst_is_matrix(inst) || loads_scales ? print_matrix : syntaxes[inst->encoding])(&printer);
}
