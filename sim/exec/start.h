// What the command processor sets up before a wave's first instruction.
#pragma once

#include "sim/exec/group.h"

// Puts the kernel arguments, the dispatch packet and the queue in memory.
void start_launch(Memory *memory, Module *module, const Launch *launch);

// Fills group->view, and each wave's registers, which must be zero.
void start_waves(Group *group, uint64_t index);

// Which registers start_waves writes.
void start_defined_registers(const Target *target, const Launch *launch, bool *defined);
