// LLVM's asyncmark comments say which loads to LDS a wait is meant to cover.
#pragma once

#include "sim/monitor/watch.h"

// For an instruction with Facts.is_marked or Facts.checks_marks, before it issues. `previous` is
// the one that the wave executed last, or NULL.
void async_marks_pass(WaveWatch *wave, const Facts *facts, const Inst *previous);
