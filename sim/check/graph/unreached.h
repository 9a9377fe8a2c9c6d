// The code of a function that no known way leads to.
#pragma once

#include "sim/check/graph/code.h"

enum { MAX_UNREACHED_RUNS = 256 };

// Moves the address on to the next run of instructions that has not been decoded, and returns
// whether there is one. Padding is none, and nor is data: a run ends in a jump, or in known code.
bool unreached_find(const Code *code, uint64_t *address);

// Whether the last known instruction before it ends the wave or returns. Then it may be the entry
// of something that has no symbol. After a branch it is only dead.
bool unreached_follows_end(const Code *code, uint64_t address);
