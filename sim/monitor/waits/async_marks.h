// LLVM's asyncmark comments say which loads to LDS a wait is meant to cover.
#pragma once

#include "sim/monitor/state.h"

// For an instruction with InstInfo.is_marked or InstInfo.checks_marks, before it issues. `previous`
// is the one that the wave executed last, or NULL.
void async_marks_pass(MonitoredWave *wave, const InstInfo *info, const Inst *previous);
