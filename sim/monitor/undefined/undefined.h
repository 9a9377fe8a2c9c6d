// Follows values that were never written to an address, a descriptor, a branch or a buffer.
#pragma once

#include "sim/monitor/state.h"

// For an instruction that moves no data. `inst` is the wave's current one, with its indexing
// resolved.
void undefined_compute(MonitoredWave *wave, const Wave *state, const Inst *inst);

void undefined_move(MonitoredWave *wave, const Wave *state, const Access *access);

// Also for an access that faulted.
void undefined_check_address(MonitoredWave *wave, const Wave *state, const Inst *inst);
