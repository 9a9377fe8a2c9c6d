// The instructions that steer a wave: branches, calls, barriers, hints, exports and the end.
#pragma once

#include "sim/exec/step.h"

// False for any other. The caller puts a direct branch's target step, or NULL, in step->operands.
bool bind_control(Step *step);

// What follows the last instruction of a stretch of code.
void run_off_end(Wave *wave, const Step *step);
