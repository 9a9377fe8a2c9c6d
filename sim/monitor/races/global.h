// The history of global memory during one launch. All threads share it, with a lock a line.
#pragma once

#include "sim/monitor/monitor.h"
#include "sim/monitor/races/chain.h"

// `user` may be NULL.
void global_history_free(MonitoredLaunch *launch, PageUser user);

void global_check_access(CurrentAccess *current);
