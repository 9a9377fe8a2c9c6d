// Which two bits of MODE extend each VGPR field. Sources: section 3.3.2.3 of the CDNA5 manual, and
// for memory instructions getVGPRLoweringOperandTables in LLVM.
#include "isa/decode/decoder.h"

typedef enum { FIELD_SRC0, FIELD_SRC1, FIELD_SRC2, FIELD_DST, FIELD_NOT_EXTENDED } MsbField;

static MsbField field_of_memory_source(const Inst *inst, uint32_t index)
{
    if (index == SRC_ADDRESS || inst->encoding == ENCODING_DS)
        return (MsbField)index;
    // A buffer's data, and the LDS address of a load, stand where a result would.
    return inst->encoding == ENCODING_MUBUF || inst->op == OP_LOAD_TO_LDS ? FIELD_DST : FIELD_SRC1;
}

static MsbField field_of_source(const Inst *inst, uint32_t index)
{
    if (inst_is_memory(inst))
        return field_of_memory_source(inst, index);
    if (inst->op == OP_V_SWMMAC && index == 3)
        return FIELD_SRC2;
    bool is_scale = (inst->op == OP_V_WMMA && index >= 3) ||
                    inst->op == OP_V_WMMA_LD_SCALE_PAIRED_B32 ||
                    inst->op == OP_V_WMMA_LD_SCALE16_PAIRED_B64;
    return is_scale ? FIELD_NOT_EXTENDED : (MsbField)(index % 3);
}

uint32_t high_vgpr_bits(const Decoder *decoder, const Operand *operand)
{
    const Inst *inst = decoder->inst;
    bool is_result = operand == &inst->dst[0] || operand == &inst->dst[1];
    MsbField field = is_result ? FIELD_DST : field_of_source(inst, (uint32_t)(operand - inst->src));
    return (decoder->msbs >> 2 * field & 3U) << 8;
}
