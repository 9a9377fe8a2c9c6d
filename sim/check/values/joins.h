// What is left of the known values where paths meet.
#pragma once

#include "sim/check/values/registers.h"

// Keeps what holds for both, at the start of a block. Returns whether `into` changed.
bool registers_join(const Valuation *valuation, Registers *into, const Registers *from,
                    uint32_t block, bool heads_loop);

// How much a join would forget.
uint32_t registers_distance(const Valuation *valuation, const Registers *a, const Registers *b);

// For a branch back to the block: what the loop made is about to be made again.
void registers_forget_stale(const Valuation *valuation, Registers *registers, uint32_t block);
