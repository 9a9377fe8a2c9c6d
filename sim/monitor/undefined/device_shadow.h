// The deltas of device memory, which outlive a launch. Each function takes a part of an allocation
// that has a bitmap of its defined bytes.
#pragma once

#include "sim/monitor/undefined/memory_shadow.h"

// Whether any byte of the part has a delta.
bool device_is_poisoned(const AccessPart *part);

void device_shadow_read(const MonitoredWave *wave, const AccessPart *part, DataShadow *data);
void device_shadow_write(const MonitoredWave *wave, const AccessPart *part, const DataShadow *data);

// For a write of defined values.
void unpoison_device(const MonitoredWave *wave, const AccessPart *part);

// Keeps what the launch has done to the shadow, or takes it back.
void device_shadow_end(MonitoredLaunch *launch, LaunchEnd end);
