// The vector ALU in all its encodings, but for matrix products and VINTRP.
#include "isa/print/printer.h"

static bool is_short(const Inst *inst)
{
    return inst->encoding >= ENCODING_VOP1 && inst->encoding <= ENCODING_VOPC;
}

static const char *suffix(const Printer *printer)
{
    const Inst *inst = printer->inst;
    bool is_comparison = inst->encoding == ENCODING_VOPC;
    if (inst->alu.variant == VARIANT_SDWA)
        return !inst->row->src[0] || (is_comparison && printer->dialect == DIALECT_GFX8) ? ""
                                                                                         : "_sdwa";
    if (inst->alu.variant != VARIANT_PLAIN)
        return !is_short(inst) ? "_e64_dpp" : is_comparison || !inst->row->src[0] ? "" : "_dpp";
    if (is_short(inst))
        return inst->row->traits & E32_SUFFIX ? "_e32" : "";
    return inst->encoding == ENCODING_VOP3 && (inst->row->traits & E64_SUFFIX) ? "_e64" : "";
}

// LLVM names halves by default on gfx11. On gfx12 it does so on request, and they are printed here
// only where its default syntax cannot say what the instruction does.
static bool names_halves(const Printer *printer)
{
    const Inst *inst = printer->inst;
    if (printer->dialect != DIALECT_GFX12 || (inst->row->traits & ONLY_TRUE16))
        return true;
    bool uses_high =
        sources_with(inst, MODIFIER_OP_SEL) || (inst->dst[0].modifiers & MODIFIER_OP_SEL);
    return uses_high && (is_short(inst) || !(inst->row->traits & HAS_OP_SEL));
}

static void put_half_value(const Printer *printer, const Operand *operand, Shape shape)
{
    (shape & SHAPE_LITERAL ? put_literal : put_value)(printer, operand);
    if (printer->names_halves && (shape & SHAPE_HALF) && operand_is_vector(operand))
        put(printer, operand->modifiers & MODIFIER_OP_SEL ? ".h" : ".l");
}

static void put_source(Printer *printer, const Operand *operand, Shape shape)
{
    const Inst *inst = printer->inst;
    bool has_lists = inst->encoding == ENCODING_VOP3P && !(inst->row->traits & MIXES_PRECISION);
    uint32_t modifiers = has_lists ? 0 : operand->modifiers;
    bool abs = modifiers & MODIFIER_ABS, neg = modifiers & MODIFIER_NEG;
    // "-1" would be another constant than the negation of 1.
    bool spells_neg =
        neg && !abs && operand->kind == OPERAND_CONSTANT && !spells_lit(printer, operand);
    start_operand(printer);
    put(printer, modifiers & MODIFIER_SEXT ? "sext(" : "");
    put(printer, spells_neg ? "neg(" : neg ? "-" : "");
    put(printer, abs ? "|" : "");
    put_half_value(printer, operand, shape);
    put(printer, abs ? "|" : spells_neg ? ")" : "");
    put(printer, modifiers & MODIFIER_SEXT ? ")" : "");
}

static void put_sources(Printer *printer, uint32_t first, uint32_t end)
{
    const Inst *inst = printer->inst;
    for (uint32_t i = first; i < end; i++)
        if (inst->row->src[i] && !(inst->row->src[i] & SHAPE_TIED) &&
            !(inst->encoding == ENCODING_VOPD && inst->src[i].type == TYPE_LANE_MASK &&
              !is_long_dual(inst)))
            put_source(printer, &inst->src[i], inst->row->src[i]);
}

static void put_interpolation_operands(Printer *printer)
{
    const Inst *inst = printer->inst;
    if (!inst->row->src[1])
        put_interpolation_parameter(printer, inst_bits(inst, 49, 41));
    put_sources(printer, 1, 2);
    put_attribute(printer, inst_bits(inst, 37, 32), inst_bits(inst, 39, 38));
    put_sources(printer, 2, 3);
    put_flag(printer, "high", inst_bit(inst, 40));
}

static void put_operands(Printer *printer)
{
    const Inst *inst = printer->inst;
    if (inst->row->dst[0]) {
        start_operand(printer);
        put_half_value(printer, &inst->dst[0], inst->row->dst[0]);
    }
    if (inst->dst[1].type == TYPE_LANE_MASK)
        put_operand(printer, &inst->dst[1]);
    if (inst->row->traits & NAMES_ATTRIBUTE)
        put_interpolation_operands(printer);
    else
        put_sources(printer, 0, 3);
}

static uint32_t source_fields(const OpcodeRow *row)
{
    uint32_t count = 3;
    while (count > 0 && (!row->src[count - 1] || (row->src[count - 1] & SHAPE_TIED)))
        count--;
    return count;
}

static void put_packed_modifiers(const Printer *printer)
{
    const Inst *inst = printer->inst;
    uint32_t count = source_fields(inst->row);
    bool mixes = inst->row->traits & MIXES_PRECISION;
    if (inst->row->traits & HAS_OP_SEL) {
        put_bit_list(printer, "op_sel", sources_with(inst, MODIFIER_OP_SEL), count, 0);
        put_bit_list(printer, "op_sel_hi", sources_with(inst, MODIFIER_OP_SEL_HI), count,
                     mixes ? 0 : 7);
    }
    if (!mixes) {
        put_bit_list(printer, "neg_lo", sources_with(inst, MODIFIER_NEG), count, 0);
        put_bit_list(printer, "neg_hi", sources_with(inst, MODIFIER_NEG_HI), count, 0);
    }
}

static bool selects_byte(const Printer *printer)
{
    return printer->dialect == DIALECT_GFX12 &&
           (printer->inst->row->traits & (WRITES_BYTE | READS_BYTE));
}

// The sources' bits, and then the destination's.
static void put_op_sel(const Printer *printer)
{
    const Inst *inst = printer->inst;
    uint32_t op_sel = inst->alu.op_sel, count = source_fields(inst->row);
    if (inst->row->traits & SELECTS_SCALE) {
        put_number(printer, "scale_sel", inst->alu.scale_select);
    } else if (selects_byte(printer)) {
        if (inst->row->traits & HAS_OP_SEL)
            put_bit_list(printer, "op_sel", (op_sel & 3) | (op_sel >> 3) << count, count + 1, 0);
        put_number(printer, "byte_sel", inst->alu.byte_select);
    } else if (inst->row->traits & WRITES_OTHER_LANES && inst->row->dst[1]) {
        put_number(printer, "bound_ctrl", (int32_t)(op_sel >> 1 & 1));
        put_number(printer, "fi", (int32_t)(op_sel & 1));
    } else if (inst->row->traits & READS_OTHER_LANES && inst->encoding == ENCODING_VOP3) {
        put_bit_list(printer, "op_sel", op_sel, 2, 0);
    } else if (inst->op == OP_V_CMP || inst->op == OP_V_CMP_CLASS) {
        bool lists_result = inst->row->dst[0] && inst->alu.variant == VARIANT_PLAIN;
        put_bit_list(printer, "op_sel", op_sel, count + lists_result, 0);
    } else {
        if ((inst->row->traits & WRITES_BYTE) || (inst->row->src[2] & SHAPE_TIED))
            count = 3;
        put_bit_list(printer, "op_sel", (op_sel & ((1U << count) - 1)) | (op_sel >> 3) << count,
                     count + 1, 0);
    }
}

static void put_output_modifiers(const Printer *printer)
{
    static const char *const scales[] = {"", " mul:2", " mul:4", " div:2"};
    put_flag(printer, "clamp", printer->inst->alu.clamp);
    put(printer, scales[printer->inst->alu.omod]);
}

static void put_sdwa(const Printer *printer)
{
    static const char *const selects[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3",
                                          "WORD_0", "WORD_1", "DWORD"};
    static const char *const unused[] = {"PAD", "SEXT", "PRESERVE"};
    const Inst *inst = printer->inst;
    if (inst->row->dst[0] && inst->encoding != ENCODING_VOPC)
        put_format(printer, " dst_sel:%s dst_unused:UNUSED_%s", selects[inst->alu.sdwa.dst_sel],
                   unused[inst->alu.sdwa.dst_unused]);
    for (uint32_t i = 0; i < 2 && inst->row->src[i]; i++)
        put_format(printer, " src%u_sel:%s", i, selects[inst->alu.sdwa.src_sel[i]]);
}

static void put_lane_selects(const Printer *printer, const char *name, uint32_t count,
                             uint32_t width)
{
    put_format(printer, " %s:", name);
    for (uint32_t i = 0; i < count; i++)
        put_format(printer, "%c%u", i ? ',' : '[',
                   printer->inst->alu.dpp.control >> width * i & (count - 1));
    put(printer, "]");
}

static void put_dpp16(const Printer *printer)
{
    const AluFields *alu = &printer->inst->alu;
    const DppControl *control = find_dpp_control(printer->dialect, alu->dpp.control);
    if (!control)
        put_lane_selects(printer, "quad_perm", 4, 2);
    else if (control->least < 0)
        put_flag(printer, control->name, true);
    else
        put_format(printer, " %s:%u", control->name,
                   alu->dpp.control - control->first + control->least);
    put_format(printer, " row_mask:0x%x bank_mask:0x%x", alu->dpp.row_mask, alu->dpp.bank_mask);
    put_number(printer, "bound_ctrl", alu->dpp.bound_ctrl);
}

static void put_variant(const Printer *printer)
{
    const AluFields *alu = &printer->inst->alu;
    if (alu->variant == VARIANT_SDWA)
        put_sdwa(printer);
    else if (alu->variant == VARIANT_DPP16)
        put_dpp16(printer);
    else if (alu->variant == VARIANT_DPP8)
        put_lane_selects(printer, "dpp8", 8, 3);
    put_number(printer, "fi", alu->dpp.fetch_inactive);
}

void print_vector(Printer *printer)
{
    const Inst *inst = printer->inst;
    printer->names_halves = names_halves(printer);
    put(printer, suffix(printer));
    put_operands(printer);
    if (inst->encoding == ENCODING_VINTERP) {
        put_output_modifiers(printer);
        put_op_sel(printer);
        put_format(printer, " wait_exp:%u", inst_bits(inst, 10, 8));
        return;
    }
    if (inst->alu.truth_table)
        put_format(printer, inst->alu.truth_table <= 10 ? " bitop3:%u" : " bitop3:0x%x",
                   inst->alu.truth_table);
    if (inst->encoding == ENCODING_VOP3P)
        put_packed_modifiers(printer);
    else if (inst->encoding == ENCODING_VOP3)
        put_op_sel(printer);
    put_output_modifiers(printer);
    put_variant(printer);
}
