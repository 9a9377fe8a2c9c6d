// Each libamdhip64.so.N is this file. It has the version nodes that programs ask for, brings in
// libwavesim-hip.so, which has the calls, and tells that which ROCm's structures to use.
#include "sim/hip/loader/stub.h"

#ifndef ROCM_MAJOR
#define ROCM_MAJOR 0
#endif

__attribute__((constructor)) static void announce(void)
{
    wavesim_hip_built_for(ROCM_MAJOR);
}
