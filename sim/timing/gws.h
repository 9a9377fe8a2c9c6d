// Replays the instructions of the global wave sync unit.
#pragma once

#include "sim/timing/gpu_state.h"

// False if the wave has to wait for signals that the replay has not reached yet.
bool gws_pass(GpuState *gpu, WaveSlot *wave);
