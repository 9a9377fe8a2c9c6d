// The instructions that do not read an inline constant as their operand's type says.
#pragma once

#include "sim/exec/lanes/alu/alu.h"

// The source, with the value that the instruction sees if it is an inline constant.
Operand ON_PATH(source_as_read)(const Target *target, const Inst *inst, size_t index);
