// What is known of a wave's registers on some of the paths to one place.
#pragma once

#include "sim/check/values/conditions.h"
#include "sim/check/values/masks.h"

enum { VGPR_COUNT = REG_A0 - REG_V0 };

// What holds throughout one function.
typedef struct {
    Terms *terms;
    const Function *function;
    Lanes launched;       // EXEC at the entry
    bool follows_vectors; // else every VGPR is unknown
    bool knows_work_items;
    bool knows_group_size;
    // Before gfx9 a kernel loads the aperture, from one of these addresses. Low dwords only.
    Value aperture_places[2];
} Valuation;

typedef struct {
    Value scalars[REG_SCALAR_COUNT]; // never VALUE_UNKNOWN: there is a symbol for that
    Value vectors[VGPR_COUNT];
    Facts facts;
} Registers;

// The most work-items that a workgroup can have, or 0 if nothing says.
uint32_t stated_group_size(const Function *function);

// Work-item ids are followed only on request, since that takes a table for each value made of them.
void valuation_init(Valuation *valuation, const Function *function, bool follows_vectors,
                    bool follows_work_items);
void valuation_clear(Valuation *valuation);

// Where the function may learn the aperture from memory.
bool loads_aperture(const Target *target, const Function *function);

void registers_at_entry(Valuation *valuation, const Target *target, Registers *registers);
void registers_after_call(const Valuation *valuation, Registers *registers, uint32_t step,
                          uint32_t block);

// Keeps what holds for both, at the start of a block. Returns whether `into` changed.
bool registers_join(const Valuation *valuation, Registers *into, const Registers *from,
                    uint32_t block);

// How much a join would forget.
uint32_t registers_distance(const Valuation *valuation, const Registers *a, const Registers *b);

// For a branch back to the block: what the loop made is about to be made again.
void registers_forget_stale(const Valuation *valuation, Registers *registers, uint32_t block);

Lanes registers_exec(const Valuation *valuation, const Registers *registers);

// EXEC, or NO_LANES where a branch has shown it to be empty.
Lanes registers_active_lanes(const Valuation *valuation, const Registers *registers);

// One dword of an operand, in the active lanes.
Value registers_read(const Valuation *valuation, const Registers *registers, const Operand *operand,
                     uint32_t dword);
