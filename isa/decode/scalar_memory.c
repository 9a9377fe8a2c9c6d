// SMEM, and SMRD before it.
#include "isa/decode/memory.h"

typedef struct {
    Field opcode, data, base, offset;
    PolicyLayout policy;
} ScalarLayout;

#define SMEM_OPERANDS .data = BITS(12, 6), .base = BITS(5, 0)

static const ScalarLayout layouts[GENERATION_COUNT] = {
    [GENERATION_GFX6] = {BITS(26, 22), .data = BITS(21, 15), .base = BITS(14, 9),
                         .offset = BITS(7, 0)},
    [GENERATION_GFX8] = {BITS(25, 18), SMEM_OPERANDS, .offset = BITS(52, 32),
                         .policy = {.glc = BIT(16)}},
    [GENERATION_GFX10] = {BITS(25, 18), SMEM_OPERANDS, .offset = BITS(52, 32),
                          .policy = {.glc = BIT(16), .dlc = BIT(14)}},
    [GENERATION_GFX11] = {BITS(25, 18), SMEM_OPERANDS, .offset = BITS(52, 32),
                          .policy = {.glc = BIT(14), .dlc = BIT(13)}},
    [GENERATION_GFX12] = {BITS(19, 13), SMEM_OPERANDS, .offset = BITS(55, 32),
                          .policy = {.scope = BITS(22, 21),
                                     .hint = BITS(24, 23),
                                     .non_volatile = BIT(20),
                                     .scale_offset = BIT(56)}},
};

// An offset in dwords, a register, or on gfx7 a literal count of dwords.
static void decode_smrd_offset(Decoder *decoder, uint32_t field)
{
    Inst *inst = decoder->inst;
    if (inst_bit(inst, 8)) {
        inst->memory.offset = (int32_t)(4 * field);
    } else if (field == CODE_LITERAL && decoder->dialect == DIALECT_GFX7) {
        take_words(decoder, 2);
        // As an operand, which unlike memory.offset is unsigned and may pass 2 GiB.
        if (inst->words[1] <= INT32_MAX / 4)
            inst->memory.offset = (int32_t)(4 * inst->words[1]);
        else
            inst->src[SRC_SOFFSET] = (Operand){.kind = OPERAND_CONSTANT,
                                               .code = CODE_LITERAL,
                                               .dwords = 1,
                                               .value = 4 * (uint64_t)inst->words[1]};
    } else {
        set_source(decoder, &inst->src[SRC_SOFFSET], untyped(1), field);
    }
}

static void decode_offset(Decoder *decoder, Field field)
{
    Inst *inst = decoder->inst;
    Operand *soffset = &inst->src[SRC_SOFFSET];
    if (decoder->generation == GENERATION_GFX6) {
        decode_smrd_offset(decoder, inst_field(inst, field));
        return;
    }
    bool has_immediate = decoder->generation != GENERATION_GFX8 || inst_bit(inst, 17);
    bool has_soffset = decoder->generation != GENERATION_GFX8 ||
                       (decoder->dialect >= DIALECT_GFX9 && inst_bit(inst, 14));
    if (has_immediate)
        inst->memory.offset = decoder->dialect == DIALECT_GFX8 ? (int32_t)inst_bits(inst, 51, 32)
                                                               : inst_signed_field(inst, field);
    if (has_soffset)
        set_scalar_register(decoder, soffset, untyped(1), inst_bits(inst, 63, 57));
    else if (!has_immediate)
        set_scalar_register(decoder, soffset, untyped(1), inst_bits(inst, 38, 32));
    if (soffset->reg == REG_NULL)
        *soffset = (Operand){0};
}

void decode_smem(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const ScalarLayout *layout = &layouts[decoder->generation];
    take_words(decoder, decoder->generation == GENERATION_GFX6 ? 1 : 2);
    const OpcodeRow *row = identify_memory(decoder, ENCODING_SMEM, UNIT_SMEM, SPACE_SMEM,
                                           inst_field(inst, layout->opcode));
    if (!row)
        return;
    decode_policy(decoder, &layout->policy);
    uint32_t data = inst_field(inst, layout->data);
    if (row->immediate)
        inst->simm16 = decoder->dialect == DIALECT_GFX12 ? data & 31 : data;
    if (returns_data(inst))
        set_scalar_register(decoder, &inst->dst[0], row->dst[0], data);
    if (row->src[SRC_DATA])
        set_scalar_register(decoder, &inst->src[SRC_DATA], row->src[SRC_DATA], data);
    if (row->src[SRC_DATA2])
        set_scalar_register(decoder, &inst->src[SRC_DATA2], row->src[SRC_DATA2],
                            data + inst->src[SRC_DATA].dwords);
    if (row->src[SRC_BASE])
        set_scalar_register(decoder, &inst->src[SRC_BASE], row->src[SRC_BASE],
                            2 * inst_field(inst, layout->base));
    if (row->src[SRC_BASE] || inst->op == OP_PREFETCH)
        decode_offset(decoder, layout->offset);
    list_memory_uses(decoder);
}
