// What must have happened where a wave hands control, its scratch or its data to someone else.
#pragma once

#include "sim/monitor/watch.h"

// Before the instruction joins its queues.
void handovers_check(WaveWatch *wave, const Inst *inst);

void handovers_check_end(WaveWatch *wave);
