// The scalar and vector ALU.
#pragma once

#include "sim/exec/lanes/path.h"
#include "sim/exec/step.h"

// Gives a step of UNIT_SALU or UNIT_VALU its handler and operands. False if it does not execute.
bool ON_PATH(bind_alu)(Binder *binder, Step *step);
