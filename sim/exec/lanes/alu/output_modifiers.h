// omod and clamp.
#pragma once

#include "sim/exec/lanes/alu/lanewise.h"

// The rows hold a result that is already rounded to its format.
void ON_PATH(modify_outputs)(const Lanewise *op, uint32_t *rows, uint32_t wave_mode);
