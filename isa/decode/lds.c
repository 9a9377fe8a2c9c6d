// DS.
#include "isa/decode/memory.h"

static void decode_offsets(Inst *inst)
{
    MemoryFields *memory = &inst->memory;
    if (!(memory->flags & MEMORY_PAIR)) {
        memory->offset = (int32_t)inst_bits(inst, 15, 0);
        return;
    }
    uint32_t stride = memory->bytes * (inst->row->traits & STRIDE_64 ? 64 : 1);
    memory->offset = (int32_t)(inst_bits(inst, 7, 0) * stride);
    memory->offset2 = (int32_t)(inst_bits(inst, 15, 8) * stride);
}

void decode_ds(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    uint32_t gds_bit = decoder->generation == GENERATION_GFX8 ? 16 : 17;
    take_words(decoder, 2);
    const OpcodeRow *row = identify_memory(decoder, ENCODING_DS, UNIT_LDS, SPACE_DS,
                                           inst_bits(inst, gds_bit + 8, gds_bit + 1));
    if (!row)
        return;
    if (inst_bit(inst, gds_bit) && decoder->dialect != DIALECT_GFX12)
        inst->memory.segment = SEGMENT_GDS;
    decode_offsets(inst);
    bool in_agprs = target_has(decoder->target, FEATURE_UNIFIED_AGPRS) && inst_bit(inst, 25);
    Reg file = in_agprs ? REG_A0 : REG_V0;
    if (row->dst[0])
        set_vector(decoder, &inst->dst[0], row->dst[0], file, inst_bits(inst, 63, 56));
    // GWS has its data in the address field.
    if (row->src[SRC_ADDRESS])
        set_vector(decoder, &inst->src[SRC_ADDRESS], row->src[SRC_ADDRESS],
                   inst->op == OP_GWS ? file : REG_V0, inst_bits(inst, 39, 32));
    bool swapped = row->traits & COMPARAND_FIRST;
    if (row->src[SRC_DATA])
        set_vector(decoder, &inst->src[swapped ? SRC_DATA2 : SRC_DATA], row->src[SRC_DATA], file,
                   inst_bits(inst, 47, 40));
    if (row->src[SRC_DATA2])
        set_vector(decoder, &inst->src[swapped ? SRC_DATA : SRC_DATA2], row->src[SRC_DATA2], file,
                   inst_bits(inst, 55, 48));
    list_memory_uses(decoder);
}
