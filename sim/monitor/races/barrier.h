// The order that a workgroup's barrier gives: each wave that leaves knows what all arrived with.
#pragma once

#include "sim/monitor/state.h"

void order_signal(MonitoredWave *wave, const Inst *inst);
void order_barrier_complete(MonitoredGroup *group);
void order_await_barrier(MonitoredWave *wave);
void order_wave_end(MonitoredWave *wave);
