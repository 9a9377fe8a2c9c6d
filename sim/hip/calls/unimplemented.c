// Every other name that ROCm exports, so that a program starts, and one that calls it is told.
#include "sim/hip/runtime.h"

#define UNIMPLEMENTED(name) HIP(name, (void), not_implemented("is not implemented"))
#include "sim/hip/calls/unimplemented.inc"
