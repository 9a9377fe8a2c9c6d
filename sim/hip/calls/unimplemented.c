// Every other name that ROCm exports, so that a program starts, and one that calls it is told.
#include "sim/hip/runtime.h"

#define UNIMPLEMENTED(name) HIP(name, (void), not_implemented("is not implemented"))
#include "sim/hip/calls/unimplemented.inc"

// The others give a status or nothing, but a status would pass for this one's "true".
HIP_EXPORT bool hipEnableActivityCallback(void);
bool hipEnableActivityCallback(void)
{
    if (runtime_enter(__func__, __builtin_return_address(0), false))
        not_implemented("is not implemented");
    runtime_unlock();
    return false;
}
