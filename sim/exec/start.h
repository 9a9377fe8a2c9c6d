// What the command processor sets up before a wave's first instruction.
#pragma once

#include "sim/exec/group.h"

// Puts the kernel arguments, the dispatch packet and the queue in memory.
bool start_launch(Memory *memory, const Launch *launch, GError **error);

// Fills group->view, and each wave's registers, which must be zero.
void start_waves(Group *group, uint64_t index);

// How many VGPRs start_waves writes, and which registers of any kind.
uint32_t start_vgprs(const Launch *launch);
void start_defined_registers(const Target *target, const Launch *launch, bool *defined);
