// The history of global memory during one launch. All threads share it, with a lock a line.
#pragma once

#include "sim/monitor/races/chain.h"

GlobalHistory *global_history_new(const LaunchView *view);
void global_history_free(GlobalHistory *history);

void global_visit(Visit *visit);
