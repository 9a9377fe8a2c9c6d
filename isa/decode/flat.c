// FLAT with its global and scratch segments, and gfx12's VFLAT, VGLOBAL and VSCRATCH.
#include "isa/decode/memory.h"

typedef struct {
    Field opcode, segment, offset, lds, agpr;
    Field scratch_uses_vgpr; // sve
    Field address, data, base, result;
    PolicyLayout policy;
} FlatLayout;

#define OPERANDS \
    .opcode = BITS(24, 18), .address = BITS(39, 32), .data = BITS(47, 40), .result = BITS(63, 56)
#define GFX7 OPERANDS, .policy.glc = BIT(16), .policy.slc = BIT(17)
#define GFX9 GFX7, .segment = BITS(15, 14), .base = BITS(54, 48)
#define GFX90A GFX9, .offset = BITS(12, 0), .agpr = BIT(55), .policy.scc = BIT(25)

static const FlatLayout layouts[DIALECT_COUNT] = {
    [DIALECT_GFX6] = {GFX7}, // whose table has no such opcode
    [DIALECT_GFX7] = {GFX7},
    [DIALECT_GFX8] = {GFX7},
    [DIALECT_GFX9] = {GFX9, .offset = BITS(12, 0), .lds = BIT(13)},
    [DIALECT_GFX90A] = {GFX90A, .lds = BIT(13)},
    [DIALECT_GFX942] = {GFX90A, .scratch_uses_vgpr = BIT(13)},
    [DIALECT_GFX10] = {GFX9, .offset = BITS(11, 0), .policy.dlc = BIT(12), .lds = BIT(13)},
    [DIALECT_GFX11] = {OPERANDS, .offset = BITS(12, 0), .segment = BITS(17, 16),
                       .base = BITS(54, 48), .scratch_uses_vgpr = BIT(55),
                       .policy = {.dlc = BIT(13), .glc = BIT(14), .slc = BIT(15)}},
    [DIALECT_GFX12] = {.base = BITS(6, 0),
                       .opcode = BITS(21, 14),
                       .segment = BITS(25, 24),
                       .result = BITS(39, 32),
                       .scratch_uses_vgpr = BIT(49),
                       .data = BITS(62, 55),
                       .address = BITS(71, 64),
                       .offset = BITS(95, 72),
                       .policy = {GFX12_POLICY, .scale_offset = BIT(48)}},
};

enum { BASE_OFF = 0x7f };

static void decode_base(Decoder *decoder, uint32_t code, uint32_t dwords)
{
    Operand *base = &decoder->inst->src[SRC_BASE];
    if (code == BASE_OFF)
        return;
    set_scalar_register(decoder, base, untyped(dwords), code);
    if (base->reg == REG_NULL)
        *base = (Operand){0};
}

// Returns the dwords of the address that are in VGPRs.
static uint32_t decode_addressing(Decoder *decoder, const FlatLayout *layout)
{
    Inst *inst = decoder->inst;
    uint32_t base = inst_field(inst, layout->base);
    bool is_flat = inst->memory.segment == SEGMENT_FLAT;
    inst->memory.offset = is_flat && decoder->dialect != DIALECT_GFX12
                              ? (int32_t)inst_field(inst, layout->offset)
                              : inst_signed_field(inst, layout->offset);
    if (is_flat && !target_has(decoder->target, FEATURE_SCALE_OFFSET))
        return 2;
    bool is_global = inst->memory.segment != SEGMENT_SCRATCH;
    decode_base(decoder, base, is_global ? 2 : 1);
    bool has_base = inst->src[SRC_BASE].kind != OPERAND_NONE;
    if (is_global)
        return (inst->memory.flags & MEMORY_ADD_LANE) || inst->op == OP_TENSOR_SAVE ? 0
                                                                                    : 2 - has_base;
    if (layout->scratch_uses_vgpr.width)
        return inst_field(inst, layout->scratch_uses_vgpr);
    // On gfx10, null asks for the VGPR and "off" for neither register.
    return !has_base && !(decoder->dialect == DIALECT_GFX10 && base == BASE_OFF);
}

static void decode_operands(Decoder *decoder, const FlatLayout *layout)
{
    Inst *inst = decoder->inst;
    uint32_t address_dwords = decode_addressing(decoder, layout);
    if (address_dwords > 0)
        set_vector(decoder, &inst->src[SRC_ADDRESS], untyped(address_dwords), REG_V0,
                   inst_field(inst, layout->address));
    if (inst->op == OP_LOAD && inst_field(inst, layout->lds))
        inst->op = OP_LOAD_TO_LDS;
    if (inst->memory.flags & MEMORY_ASYNC)
        set_vector(decoder, &inst->src[SRC_LDS_ADDRESS], untyped(1), REG_V0,
                   inst_field(inst, inst->op == OP_LOAD_TO_LDS ? layout->result : layout->data));
    Reg file = inst_field(inst, layout->agpr) ? REG_A0 : REG_V0;
    set_vector_data(decoder, file, inst_field(inst, layout->data));
    if (!returns_data(inst))
        return;
    uint32_t dwords = shape_dwords(inst->row->dst[0]);
    if (inst->memory.flags & MEMORY_TRANSPOSED) // one matrix, over however many lanes
        dwords /= decoder->mask_dwords;
    set_vector(decoder, &inst->dst[0], untyped(dwords), file, inst_field(inst, layout->result));
}

void decode_flat(Decoder *decoder)
{
    static const Space spaces[] = {SPACE_FLAT, SPACE_SCRATCH, SPACE_GLOBAL};
    Inst *inst = decoder->inst;
    const FlatLayout *layout = &layouts[decoder->dialect];
    take_words(decoder, decoder->dialect == DIALECT_GFX12 ? 3 : 2);
    uint32_t segment = inst_field(inst, layout->segment);
    if (segment >= sizeof spaces / sizeof spaces[0]) {
        reject(decoder, DECODE_UNKNOWN_OPCODE);
        return;
    }
    if (!identify_memory(decoder, ENCODING_FLAT, UNIT_VMEM, spaces[segment],
                         inst_field(inst, layout->opcode)))
        return;
    decode_policy(decoder, &layout->policy);
    if (inst->op != OP_CACHE_CONTROL && inst->op != OP_TENSOR_STOP)
        decode_operands(decoder, layout);
    list_memory_uses(decoder);
}
