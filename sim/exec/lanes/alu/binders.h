// The kinds of ALU instruction. Each binder returns false for what is not its own.
#pragma once

#include "sim/exec/lanes/alu/alu.h"

bool ON_PATH(bind_scalar)(Binder *binder, Step *step);
bool ON_PATH(bind_lanewise)(Binder *binder, Step *step); // scalar floats too
bool ON_PATH(bind_dual)(Binder *binder, Step *step);
bool ON_PATH(bind_cross_lane)(Binder *binder, Step *step);
bool ON_PATH(bind_matrix)(Binder *binder, Step *step);
