// Which earlier results an instruction may have to wait for.
#pragma once

#include "sim/timing/cost.h"

// Sets `dependencies` and `stalls_pipe`, once the rest of each cost is known.
void find_dependencies(const Device *device, Cost *costs, uint32_t count);
