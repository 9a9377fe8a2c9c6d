// The history of a workgroup's LDS.
#pragma once

#include "sim/monitor/races/chain.h"

void lds_check_access(CurrentAccess *current);

// Reports the lanes that the hardware drops or mishandles.
void lds_check_addresses(MonitoredWave *wave, const Access *access);

// Once every wave has left a barrier: forgets the accesses that it ordered.
void lds_forget_ordered(MonitoredGroup *group);

void lds_clear(MonitoredGroup *group);
