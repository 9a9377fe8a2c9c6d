// The ways in which a wave stops short. Each leaves a finding with its workgroup.
#pragma once

#include "isa/inst.h"
#include "sim/exec/wave.h"
#include "sim/model/finding.h"

// The message follows the wave's name: "wave 0 of workgroup 3 " and then the format.
G_GNUC_PRINTF(4, 5)
void stop_wave(Wave *wave, const Inst *inst, Rule rule, const char *format, ...);

void stop_unsupported(Wave *wave, const Inst *inst);
void stop_at_buffered_printf(Wave *wave, const Inst *inst);

// "wave 0 of workgroup 3", or of workgroup (3, 1) in a grid of two dimensions.
char *wave_name(const Wave *wave);
