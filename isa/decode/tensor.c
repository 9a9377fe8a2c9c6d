// The tensor data mover's instructions, which have the layout of VIMAGE.
#include "isa/decode/memory.h"

enum { PREFIX = 0x34, GROUPS = 4, OPTIONAL_GROUP = 2 };

void decode_tensor(Decoder *decoder)
{
    static const PolicyLayout policy = {GFX12_POLICY};
    Inst *inst = decoder->inst;
    take_words(decoder, 3);
    if (inst_bits(inst, 31, 26) != PREFIX)
        reject(decoder, DECODE_UNKNOWN_OPCODE);
    if (!identify_memory(decoder, ENCODING_TENSOR, UNIT_VMEM, SPACE_MIMG, inst_bits(inst, 21, 14)))
        return;
    decode_policy(decoder, &policy);
    for (uint32_t i = 0; i < GROUPS; i++) {
        Operand *group = &inst->src[i];
        set_scalar_register(decoder, group, inst->row->src[i],
                            inst_bits(inst, 71 + 8 * i, 64 + 8 * i));
        if (i < OPTIONAL_GROUP && group->reg == REG_NULL)
            reject(decoder, DECODE_BAD_OPERAND);
        read_operand(decoder, group, USE_WHOLE | USE_ADDRESS);
    }
}
