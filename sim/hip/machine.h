// Which GPU the process has. That is settled as late as it can be, when most of the program's code
// is known.
#pragma once

#include "sim/hip/runtime.h"

// Offers an image's targets for that choice. `address` tells the program's own from a library's.
void machine_offer(GBytes *image, const void *address);
void machine_withdraw(GBytes *image);

// Settles it, if that has not happened yet.
Context *machine_context(void);

static inline const Device *machine_device(void)
{
    return machine_context()->device;
}

// gfx90a is 9.0, and gfx1100 is 11.0.
typedef struct {
    uint32_t major, minor;
} Capability;

Capability machine_capability(void);

// What the device claims to have.
uint64_t machine_memory_bytes(void);

static inline HipError check_device(int device)
{
    return device == 0 ? hipSuccess : hipErrorInvalidDevice;
}

static inline HipError check_location(const HipLocation *location)
{
    return location != NULL && location->type == LOCATION_DEVICE && location->device == 0
               ? hipSuccess
               : hipErrorInvalidValue;
}

static inline const char *machine_product(void)
{
    return machine_device()->product != NULL ? machine_device()->product : machine_device()->name;
}
