// One GPU product, as the physical figures that the timing model needs.
#pragma once

#include "sim/model/occupancy.h"

typedef struct {
    char *name;
    const Target *target;
    uint32_t cu_count;
} Device;

void device_free(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_free)

// How many of a launch's workgroups the device holds at once. At least one.
uint32_t device_resident_groups(const Device *device, const Target *target, const Launch *launch);
