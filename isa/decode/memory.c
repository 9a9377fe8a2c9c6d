#include "isa/decode/memory.h"

void set_vector_data(Decoder *decoder, Reg file, uint32_t index)
{
    Inst *inst = decoder->inst;
    const Shape *shapes = inst->row->src;
    if (shapes[SRC_DATA])
        set_vector(decoder, &inst->src[SRC_DATA], shapes[SRC_DATA], file, index);
    if (shapes[SRC_DATA2])
        set_vector(decoder, &inst->src[SRC_DATA2], shapes[SRC_DATA2], file,
                   index + inst->src[SRC_DATA].dwords);
}

// The halves that 16-bit data has of its last register. Packed components fill those before it.
static uint32_t halves_of_last(const Decoder *decoder)
{
    const MemoryFields *memory = &decoder->inst->memory;
    if (memory->flags & MEMORY_D16_HIGH)
        return USE_HIGH;
    if (!(memory->flags & MEMORY_D16_LOW) || decoder->dialect == DIALECT_GFX8)
        return USE_WHOLE;
    return memory->components == 0 || memory->components % 2 == 1 ? USE_LOW : USE_WHOLE;
}

static void list_data(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const Operand *data = &inst->src[SRC_DATA];
    uint32_t use = USE_DATA | (inst->row->traits & READS_OTHER_LANES ? USE_OTHER_LANES : 0);
    uint32_t halves = halves_of_last(decoder);
    if (halves == USE_WHOLE && (inst->memory.bytes == 1 || inst->memory.bytes == 2))
        halves = USE_LOW;
    if (halves == USE_WHOLE || data->dwords == 1) {
        read_operand(decoder, data, halves | use);
    } else {
        add_read(inst, data->reg, data->dwords - 1, USE_WHOLE | use);
        add_read(inst, data->reg + data->dwords - 1, 1, halves | use);
    }
    read_operand(decoder, &inst->src[SRC_DATA2], USE_WHOLE | use);
}

static void list_result(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    const Operand *result = &inst->dst[0];
    uint32_t halves = halves_of_last(decoder);
    if (halves == USE_WHOLE) {
        write_operand(inst, result, USE_WHOLE);
        return;
    }
    uint32_t status = inst->memory.flags & MEMORY_TFE ? 1 : 0;
    uint32_t last = result->dwords - status - 1;
    if (last > 0)
        add_write(inst, result->reg, last, USE_WHOLE);
    add_write(inst, result->reg + last, 1, halves);
    if (status)
        add_write(inst, result->reg + last + 1, 1, USE_WHOLE);
}

static bool reads_m0(const Decoder *decoder)
{
    const Inst *inst = decoder->inst;
    if (inst->row->traits & READS_M0)
        return true;
    if (inst->op == OP_LOAD_TO_LDS || inst->op == OP_STORE_FROM_LDS)
        return !(inst->memory.flags & MEMORY_ASYNC);
    if (inst->memory.segment == SEGMENT_GDS)
        return true;
    return inst->memory.segment == SEGMENT_LDS && inst->op <= OP_ATOMIC &&
           target_has(decoder->target, FEATURE_LDS_LIMIT_IN_M0);
}

static bool reads_flat_scratch(const Decoder *decoder)
{
    MemorySegment segment = decoder->inst->memory.segment;
    return (segment == SEGMENT_FLAT || segment == SEGMENT_SCRATCH ||
            segment == SEGMENT_SCALAR_SCRATCH) &&
           !target_has(decoder->target, FEATURE_ARCHITECTED_SCRATCH);
}

void list_memory_uses(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    if (inst->op == OP_DS_SWIZZLE_B32) // its address field holds the data
        read_operand(decoder, &inst->src[SRC_ADDRESS], USE_WHOLE | USE_DATA | USE_OTHER_LANES);
    else if (inst->encoding != ENCODING_MIMG)
        read_operand(decoder, &inst->src[SRC_ADDRESS], USE_WHOLE | USE_ADDRESS);
    if (inst->src[SRC_DATA].kind != OPERAND_NONE)
        list_data(decoder);
    for (uint32_t i = SRC_BASE; i <= SRC_SAMPLER; i++)
        read_operand(decoder, &inst->src[i], USE_WHOLE | USE_ADDRESS);
    if (reads_m0(decoder))
        read_implicitly(inst, REG_M0, 1);
    if (reads_flat_scratch(decoder))
        read_implicitly(inst, REG_FLAT_SCRATCH_LO, 2);
    if (inst->unit != UNIT_SMEM)
        read_implicitly(inst, REG_EXEC_LO, decoder->mask_dwords);
    if (inst->dst[0].kind != OPERAND_NONE)
        list_result(decoder);
    if (inst->row->traits & WRITES_ADDRESS)
        write_operand(inst, &inst->src[SRC_ADDRESS], USE_WHOLE);
}
