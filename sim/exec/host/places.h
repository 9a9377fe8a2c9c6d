// The memory that a runtime keeps for the device library, at the fixed places of address_space.h.
#pragma once

#include "sim/exec/memory.h"
#include "sim/model/launch.h"

// The allocation at a place. It is made, as zeros, unless one that is large enough is there.
Allocation *place_provide(Memory *memory, uint64_t address, uint64_t size, const char *name,
                          GError **error);

// Before each run of a launch: the heap's table, and the counters of a cooperative launch.
bool places_prepare(Memory *memory, const Launch *launch, GError **error);
