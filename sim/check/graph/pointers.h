// The code addresses that SGPRs may hold, so that s_setpc and s_swappc can be followed.
//
// Each register has a small set of possible values, or none if it is unknown. Only the low dword
// of an address is followed. Sets only grow and are bounded, so propagating them ends.
#pragma once

#include "sim/model/program.h"

typedef enum {
    POINTEE_UNKNOWN,
    POINTEE_NUMBER, // constants, which may be added to an address
    POINTEE_CODE,
    POINTEE_COMPUTED, // a code address plus what is not known
    POINTEE_SYMBOL,   // loaded from the program's own tables, as the address of a function is
    POINTEE_CALLER    // the return address, whose value is 0, or what a spill_slot held
} Pointee;

enum { MAX_CODE_ADDRESSES = 96, MAX_NUMBERS = 16 };

typedef struct {
    uint32_t pointee; // Pointee
    uint32_t count;
    uint32_t values[MAX_CODE_ADDRESSES]; // ascending
} PointerSet;

// Equal sets have one address. NULL is unknown.
typedef struct {
    const PointerSet *of[REG_SCALAR_COUNT];
} Pointers;

// Names the lane of a VGPR that a v_readlane or v_writelane moves an SGPR through.
static inline uint32_t spill_slot(const Inst *inst)
{
    Reg vector = inst->op == OP_V_WRITELANE_B32 ? inst->dst[0].reg : inst->src[0].reg;
    return (uint32_t)vector << 6 | inst->src[1].value % 64;
}

// Owns the sets.
GHashTable *pointer_sets_new(void);

void pointers_at_entry(GHashTable *sets, Pointers *pointers);
void pointers_step(GHashTable *sets, Pointers *pointers, const Inst *inst);
void pointers_after_call(Pointers *pointers);

// Returns whether `into` changed.
bool pointers_join(GHashTable *sets, Pointers *into, const Pointers *from);

// False where the constants show that a conditional branch never goes this way.
bool pointers_allow(const Pointers *pointers, const Inst *branch, bool taken);
