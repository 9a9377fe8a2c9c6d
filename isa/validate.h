// Operands that an encoding can hold but the hardware cannot execute.
#pragma once

#include "isa/decode.h"

// What is wrong with the instruction, as a constant sentence; NULL if nothing is.
const char *operand_fault(const Target *target, const Inst *inst);
