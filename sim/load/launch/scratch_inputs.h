// Finds the registers in which code without a descriptor expects its scratch.
#pragma once

#include "sim/model/launch.h"

ScratchInputs scratch_inputs_of(const Program *program, const Function *function);
