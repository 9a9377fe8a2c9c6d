// DS, with the patterns of ds_swizzle_b32.
#include "isa/print/printer.h"

// A lane reads lane ((its number & keep) | set) ^ flip.
static void put_bitmask_swizzle(const Printer *printer, uint32_t pattern)
{
    uint32_t keep = pattern & 31, set = pattern >> 5 & 31, flip = pattern >> 10 & 31;
    uint32_t group = 32 - keep;
    if (keep == 31 && set == 0 && __builtin_popcount(flip) == 1) {
        put_format(printer, "swizzle(SWAP,%u)", flip);
    } else if (keep == 31 && set == 0 && flip > 0 && __builtin_popcount(flip + 1) == 1) {
        put_format(printer, "swizzle(REVERSE,%u)", flip + 1);
    } else if (group > 1 && __builtin_popcount(group) == 1 && set < group && flip == 0) {
        put_format(printer, "swizzle(BROADCAST,%u,%u)", group, set);
    } else {
        uint32_t from_zero = set ^ flip, from_one = (keep | set) ^ flip;
        put(printer, "swizzle(BITMASK_PERM,\"");
        for (uint32_t bit = 5; bit-- > 0;)
            g_string_append_c(printer->text,
                              "0pi1"[(from_zero >> bit & 1) << 1 | (from_one >> bit & 1)]);
        put(printer, "\")");
    }
}

static void put_swizzle(const Printer *printer, uint32_t pattern)
{
    bool has_more_modes = printer->dialect >= DIALECT_GFX9;
    put(printer, " offset:");
    if (pattern < 0x8000)
        put_bitmask_swizzle(printer, pattern);
    else if (pattern < 0x8100)
        put_format(printer, "swizzle(QUAD_PERM,%u,%u,%u,%u)", pattern & 3, pattern >> 2 & 3,
                   pattern >> 4 & 3, pattern >> 6 & 3);
    else if (pattern >= 0xe000 && has_more_modes)
        put_format(printer, "swizzle(FFT,%u)", pattern & 31);
    else if (pattern >= 0xc000 && has_more_modes)
        put_format(printer, "swizzle(ROTATE,%u,%u)", pattern >> 10 & 1, pattern >> 5 & 31);
    else
        put_format(printer, "%u", pattern);
}

void print_lds(Printer *printer)
{
    const Inst *inst = printer->inst;
    bool swapped = inst->row->traits & COMPARAND_FIRST;
    put_operand(printer, &inst->dst[0]);
    put_operand(printer, &inst->src[SRC_ADDRESS]);
    put_operand(printer, &inst->src[swapped ? SRC_DATA2 : SRC_DATA]);
    put_operand(printer, &inst->src[swapped ? SRC_DATA : SRC_DATA2]);
    if (inst->memory.flags & MEMORY_PAIR) {
        put_number(printer, "offset0", (int32_t)inst_bits(inst, 7, 0));
        put_number(printer, "offset1", (int32_t)inst_bits(inst, 15, 8));
    } else if (inst->op == OP_DS_SWIZZLE_B32 && inst->memory.offset != 0) {
        put_swizzle(printer, inst->memory.offset);
    } else {
        put_number(printer, "offset", inst->memory.offset);
    }
    put_flag(printer, "gds", inst->memory.segment == SEGMENT_GDS);
}
