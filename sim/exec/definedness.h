// Which bytes of an allocation have been written, for one that starts as garbage.
#pragma once

#include "sim/exec/memory.h"

// The host has written these bytes.
void allocation_define(Allocation *allocation, uint64_t address, uint64_t size);

// It has copied them. `from` is NULL for its own memory.
void allocation_copy_definedness(Allocation *to, uint64_t to_address, const Allocation *from,
                                 uint64_t from_address, uint64_t size);
