// The steps that the memory encodings share.
#pragma once

#include "isa/decode/decoder.h"

// Where a dialect has the cache bits of one encoding.
typedef struct {
    Field glc, slc, dlc, scc, scope, hint, non_volatile, scale_offset;
} PolicyLayout;

#define GFX12_POLICY .scope = BITS(51, 50), .hint = BITS(54, 52), .non_volatile = BIT(7)

static inline const OpcodeRow *identify_memory(Decoder *decoder, Encoding encoding, Unit unit,
                                               Space space, uint32_t opcode)
{
    const OpcodeRow *row = identify(decoder, encoding, unit, space, opcode);
    if (row)
        decoder->inst->memory = (MemoryFields){.flags = row->memory.flags,
                                               .segment = row->memory.segment,
                                               .bytes = row->memory.bytes,
                                               .components = row->memory.components,
                                               .element_bits = row->memory.element_bits,
                                               .atomic = row->memory.atomic,
                                               .cache_op = row->memory.cache_op};
    return row;
}

static inline void decode_policy(const Decoder *decoder, const PolicyLayout *layout)
{
    Inst *inst = decoder->inst;
    inst->memory.policy =
        inst_field(inst, layout->glc) * POLICY_GLC | inst_field(inst, layout->slc) * POLICY_SLC |
        inst_field(inst, layout->dlc) * POLICY_DLC | inst_field(inst, layout->scc) * POLICY_SCC;
    inst->memory.scope = inst_field(inst, layout->scope);
    inst->memory.hint = inst_field(inst, layout->hint);
    if (target_has(decoder->target, FEATURE_SCALE_OFFSET))
        inst->memory.flags |= inst_field(inst, layout->non_volatile) * MEMORY_NON_VOLATILE |
                              inst_field(inst, layout->scale_offset) * MEMORY_SCALE_OFFSET;
}

// Whether its row's destination is written: an atomic's only if the instruction asks for it.
static inline bool returns_data(const Inst *inst)
{
    if (inst->op == OP_ATOMIC)
        return (inst->memory.policy & POLICY_GLC) || (inst->memory.hint & 1);
    return inst->op != OP_LOAD_TO_LDS && inst->row->dst[0] != 0;
}

static inline Shape untyped(uint32_t dwords)
{
    return SHAPE(TYPE_BITS, dwords);
}

// The row's data, which starts at one vector register. A comparand follows it.
void set_vector_data(Decoder *decoder, Reg file, uint32_t index);

// Lists what a memory instruction reads and writes, once its operands are known.
void list_memory_uses(const Decoder *decoder);
