// The cheap pass: one state for each block, and no values. paths.c describes the analysis.
#pragma once

#include "sim/check/flow/walk.h"

void flow_solve(Walker *walker);
