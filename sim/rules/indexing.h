// The registers that an instruction really uses when M0 indexes them, and whether it issues at all.
#pragma once

#include "isa/inst.h"
#include "isa/target.h"

// In the indexing mode M0 holds the index, and a bit for each operand that it applies to.
enum { MODE_INDEX_MASK = 0xff, MODE_ENABLES_SHIFT = 12 };

// inst is one of the movrel instructions, or a VALU instruction in the indexing mode. The wave has
// this many VGPRs and AGPRs.
void apply_index(const Inst *inst, uint32_t m0, uint32_t vgprs, uint32_t agprs, Inst *copy);

typedef struct {
    uint32_t least, most; // the bits of M0 that are certainly set, and those that may be
} IndexBounds;

// The registers that one operand may name, from first up to end.
typedef struct {
    Reg first, end;
    bool is_write;
} IndexReach;

enum { MAX_INDEXED_OPERANDS = 4 };

// Lists the operands whose index the bounds leave open. Returns their number.
uint32_t index_reach(const Inst *inst, IndexBounds m0, IndexReach reach[MAX_INDEXED_OPERANDS]);

enum { MODE_GPR_INDEXING_BIT = 27, MODE_VSKIP_BIT = 28 };

// Which of those two bits of MODE the instruction writes.
uint32_t issue_modes_written(const Target *target, const Inst *inst);

// Such an instruction is not issued while VSKIP is set, and so is not counted either.
static inline bool vskip_applies_to(const Inst *inst)
{
    return inst->unit >= UNIT_VALU;
}
