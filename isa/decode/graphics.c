// Interpolation, parameter loads and exports.
#include "isa/decode/memory.h"

// The sources stand where the VOP3 form has them, after the attribute.
void decode_vintrp(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row =
        identify(decoder, ENCODING_VINTRP, UNIT_VALU, SPACE_VINTRP, inst_bits(inst, 17, 16));
    if (!row)
        return;
    set_vector(decoder, &inst->dst[0], row->dst[0], REG_V0, inst_bits(inst, 25, 18));
    if (row->src[1])
        set_vector(decoder, &inst->src[1], row->src[1], REG_V0, inst_bits(inst, 7, 0));
    if (row->src[2])
        inst->src[2] = inst->dst[0];
    list_vector_uses(decoder);
}

void decode_vinterp(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 2);
    const OpcodeRow *row =
        identify(decoder, ENCODING_VINTERP, UNIT_VALU, SPACE_VINTERP, inst_bits(inst, 22, 16));
    if (!row)
        return;
    set_vector(decoder, &inst->dst[0], row->dst[0], REG_V0, inst_bits(inst, 7, 0));
    for (uint32_t i = 0; i < 3; i++)
        set_vector(decoder, &inst->src[i], row->src[i], REG_V0,
                   inst_bits(inst, 39 + 9 * i, 32 + 9 * i));
    modify_sources(inst, inst_bits(inst, 63, 61), MODIFIER_NEG);
    apply_op_sel(inst, inst_bits(inst, 14, 11));
    inst->alu.clamp = inst_bit(inst, 15);
    memset(&inst->wait, NO_WAIT, sizeof inst->wait);
    uint32_t exports = inst_bits(inst, 10, 8);
    if (exports != decoder->target->counter_max[COUNTER_EXP]) {
        inst->flags |= INST_WAITS;
        inst->wait.limit[COUNTER_EXP] = exports;
    }
    list_vector_uses(decoder);
}

void decode_ldsdir(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row =
        identify_memory(decoder, ENCODING_LDSDIR, UNIT_LDS, SPACE_LDSDIR, inst_bits(inst, 21, 20));
    if (!row)
        return;
    set_vector(decoder, &inst->dst[0], row->dst[0], REG_V0, inst_bits(inst, 7, 0));
    memset(&inst->alu_wait, NO_WAIT, sizeof inst->alu_wait);
    if (inst_bits(inst, 19, 16) != 15)
        inst->alu_wait.va_vdst = inst_bits(inst, 19, 16);
    if (decoder->dialect == DIALECT_GFX12 && !inst_bit(inst, 23))
        inst->alu_wait.vm_vsrc = 0;
    list_memory_uses(decoder);
}

void decode_exp(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    take_words(decoder, 2);
    if (!identify(decoder, ENCODING_EXP, UNIT_EXPORT, SPACE_EXP, 0))
        return;
    bool has_rows = decoder->dialect >= DIALECT_GFX11;
    ExportFields *export = &inst->export;
    *export = (ExportFields){.enabled = inst_bits(inst, 3, 0),
                             .target = inst_bits(inst, 9, 4),
                             .compressed = !has_rows && inst_bit(inst, 10),
                             .done = inst_bit(inst, 11),
                             .valid_mask = !has_rows && inst_bit(inst, 12),
                             .row = has_rows && inst_bit(inst, 13)};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t channels = export->compressed ? 3U << 2 * i : 1U << i;
        if (!(export->enabled & channels))
            continue;
        set_vector(decoder, &inst->src[i], SHAPE(TYPE_BITS, 1), REG_V0,
                   inst_bits(inst, 39 + 8 * i, 32 + 8 * i));
        read_operand(decoder, &inst->src[i], USE_WHOLE | USE_DATA);
    }
    if (export->row)
        read_implicitly(inst, REG_M0, 1);
    read_implicitly(inst, REG_EXEC_LO, decoder->mask_dwords);
}
