// Takes one instruction of a wave through every check.
#pragma once

#include "sim/monitor/state.h"

// Observer.before, for a MonitoredGroup.
void monitor_instruction(void *group, const Wave *state, const Inst *inst, const Access *access);

// The executor does not announce an access that faults, but its registers may show the cause.
void monitor_stopped_wave(MonitoredWave *wave, const Wave *state);
