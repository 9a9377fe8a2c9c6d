// What an instruction does to the known values. Whatever it does not model becomes unknown.
#pragma once

#include "sim/check/values/registers.h"

// step and block name the place, for the symbols that stand for unknown results.
void evaluate(const Valuation *valuation, Registers *registers, const Inst *inst, uint32_t step,
              uint32_t block);

// The condition under which a conditional branch jumps, or VALUE_UNKNOWN.
Value evaluate_branch(const Valuation *valuation, const Registers *registers, const Inst *branch);
