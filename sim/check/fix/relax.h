// Applies the notes on over-waits, keeping only edits after which the code is proved again.
#pragma once

#include "sim/check/fix/version.h"

typedef enum { RELAX_ADDED_WAITS, RELAX_ALL_WAITS } RelaxScope;

// Returns how many waits of the original it loosened or removed.
uint32_t relax(Fixer *fixer, RelaxScope scope);
