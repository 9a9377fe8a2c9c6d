// Takes one instruction of a wave through every check.
#pragma once

#include "sim/monitor/watch.h"

// Observer.before, for a GroupWatch.
void watch_instruction(void *group, const Wave *state, const Inst *inst, const Access *access);

// The executor does not announce an access that faults, but its registers may show the cause.
void watch_stopped_wave(WaveWatch *wave, const Wave *state);
