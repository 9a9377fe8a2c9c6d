// What must have happened where a wave gives up control, its scratch or its data.
#pragma once

#include "sim/monitor/state.h"

// Before the instruction joins its queues.
void boundaries_check(MonitoredWave *wave, const Inst *inst);

void boundaries_check_end(MonitoredWave *wave);
