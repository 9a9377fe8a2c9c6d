// Which findings of a function one edit removes.
#pragma once

#include "sim/model/finding.h"

// Sets Finding.repair, and Finding.distance where that is 0. All are findings about this program.
void repairs_assign(const Program *program, const GPtrArray *findings);
