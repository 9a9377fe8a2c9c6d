// The registers that an instruction really uses when M0 indexes them.
#pragma once

#include "isa/inst.h"

// inst is one of the movrel instructions, or a VALU instruction in the indexing mode. The wave has
// this many VGPRs and AGPRs.
void apply_index(const Inst *inst, uint32_t m0, uint32_t vgprs, uint32_t agprs, Inst *copy);
