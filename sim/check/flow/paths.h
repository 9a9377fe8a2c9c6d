// The precise pass: it follows values, and keeps paths apart where they leave different operations
// pending (Das, Lerner and Seigle, "ESP: path-sensitive program verification in polynomial time").
#pragma once

#include "sim/check/flow/walk.h"

enum { MAX_STATES_A_BLOCK = 16 };

// Gives up, returning false, once it has done an amount of work in proportion to the function.
bool paths_solve(FunctionInfo *info, Walker *walker, uint32_t states_a_block);
