// The workgroup barrier. s_barrier is a signal and then a wait, as gfx12 spells it.
#pragma once

#include "sim/exec/wave.h"

// Returns whether the wave is the first to arrive.
bool barrier_signal(Wave *wave);
void barrier_wait(Wave *wave);

// The wave has ended, and no longer counts.
void barrier_leave(Wave *wave);
