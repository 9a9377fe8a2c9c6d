// A copy from device memory to the host, or one row of it.
#pragma once

#include "sim/exec/memory.h"

typedef struct {
    const char *call; // "hipMemcpy"
    const Allocation *allocation;
    uint64_t address, size;
    bool is_whole; // the copy has no other rows
} Fetch;
