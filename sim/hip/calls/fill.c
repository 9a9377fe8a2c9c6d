// Fills, and which of them the host waits for. Source: hip_memory.cpp in ROCm/clr.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/work.h"

// The host does not wait for a fill that starts an allocation on the device, even without "Async".
static HipError submit_fill(NodeWork *work, HipStream *stream, Mode mode)
{
    const Allocation *allocation = allocation_at(work->fill.to);
    bool returns_early = is_device_memory(work->fill.to) &&
                         allocation->base == (uintptr_t)work->fill.to &&
                         !allocation_info(allocation).is_synchronous;
    return submit(stream, work,
                  mode == SYNCHRONOUS && work->command.kind == COMMAND_FILL && !returns_early);
}

static HipError fill_2d(HipFillParameters fill, HipStream *stream, Mode mode)
{
    g_auto(NodeWork) work = {0};
    TRY(work_of_fill_2d(&work, &fill));
    return submit_fill(&work, stream, mode);
}

static HipError fill_3d(HipPitchedPointer to, int value, HipExtent extent, HipStream *stream,
                        Mode mode)
{
    g_auto(NodeWork) work = {0};
    TRY(work_of_fill(&work, (Rows3D){to.pointer, to.pitch, to.pitch * to.height}, extent,
                     (uint8_t)value, 1));
    return submit_fill(&work, stream, mode);
}

#define FILL(DEFINE, name, Value, size)                                                   \
    DEFINE(name, (void *to, Value value, size_t count),                                   \
           fill_2d((HipFillParameters){to, size, 1, 0, value, count}, NULL, SYNCHRONOUS)) \
    DEFINE(name##Async, (void *to, Value value, size_t count, HipStream *stream),         \
           fill_2d((HipFillParameters){to, size, 1, 0, value, count}, stream, ASYNCHRONOUS))

FILL(HIP_SPT, hipMemset, uint32_t, 1)
FILL(HIP, hipMemsetD8, uint8_t, 1)
FILL(HIP, hipMemsetD16, uint16_t, 2)
FILL(HIP, hipMemsetD32, uint32_t, 4)

#define FILL_2D(name, Value, size)                                                              \
    HIP(name, (void *to, size_t pitch, Value value, size_t width, size_t height),               \
        fill_2d((HipFillParameters){to, size, height, pitch, value, width}, NULL, SYNCHRONOUS)) \
    HIP(name##Async,                                                                            \
        (void *to, size_t pitch, Value value, size_t width, size_t height, HipStream *stream),  \
        fill_2d((HipFillParameters){to, size, height, pitch, value, width}, stream, ASYNCHRONOUS))

FILL_2D(hipMemsetD2D8, uint8_t, 1)
FILL_2D(hipMemsetD2D16, uint16_t, 2)
FILL_2D(hipMemsetD2D32, uint32_t, 4)

HIP_SPT(hipMemset2D, (void *to, size_t pitch, uint32_t value, size_t width, size_t height),
        fill_2d((HipFillParameters){to, 1, height, pitch, value, width}, NULL, SYNCHRONOUS))
HIP_SPT(hipMemset2DAsync,
        (void *to, size_t pitch, uint32_t value, size_t width, size_t height, HipStream *stream),
        fill_2d((HipFillParameters){to, 1, height, pitch, value, width}, stream, ASYNCHRONOUS))
HIP_SPT(hipMemset3D, (HipPitchedPointer to, int value, HipExtent extent),
        fill_3d(to, value, extent, NULL, SYNCHRONOUS))
HIP_SPT(hipMemset3DAsync, (HipPitchedPointer to, int value, HipExtent extent, HipStream *stream),
        fill_3d(to, value, extent, stream, ASYNCHRONOUS))
