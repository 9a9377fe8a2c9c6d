// The addresses of scalar memory instructions. Source: "Scalar Memory Addressing" in AMD's manuals.
#include "sim/exec/lanes/memory/memory.h"

#include <string.h>

// Dwords past the end read as zero and are not written.
static void drop_out_of_range(const uint32_t *descriptor, uint64_t offset, AccessPart *draft)
{
    uint32_t stride = descriptor[1] >> 16 & 0x3fff;
    uint64_t size = (uint64_t)descriptor[2] * MAX(stride, 1);
    draft->lanes &= lanes_below(offset < size ? (uint32_t)MIN((size - offset + 3) / 4, 16) : 0);
}

void ON_PATH(locate_scalar)(Wave *wave, Transfer *transfer)
{
    Access *access = &transfer->access;
    const Inst *inst = access->inst;
    const Operand *base = &inst->src[SRC_BASE];
    uint64_t start = scalar_operand(wave, base);
    uint64_t offset =
        (uint32_t)scalar_operand(wave, &inst->src[SRC_SOFFSET]) + (uint64_t)inst->memory.offset;

    AccessPart *draft = draft_part(access);
    uint32_t count = inst->op == OP_ATOMIC ? 1 : MAX(draft->bytes / 4U, 1);
    draft->bytes /= count;
    draft->lanes = lanes_below(count);
    if (inst->memory.segment == SEGMENT_SCALAR_BUFFER) {
        start &= lanes_below(48);
        memset(access->data[0], 0, count * sizeof(uint32_t));
        drop_out_of_range(&wave->scalars[base->reg], offset, draft);
    }
    start = (start + offset) & ~(uint64_t)(MIN(draft->bytes, 4) - 1);
    for (uint32_t i = 0; i < count; i++)
        draft->address[i] = start + i * 4;
    ON_PATH(add_memory_part)(wave, access, draft);
}
