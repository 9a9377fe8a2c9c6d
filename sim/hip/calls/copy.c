// Copies and fills, and which of them the host waits for. Source: "Asynchronous behavior" in HIP's
// manual, and hip_memory.cpp in ROCm/clr.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/work.h"

typedef enum { SYNCHRONOUS, ASYNCHRONOUS } Mode;

static bool is_device_memory(const void *pointer)
{
    return allocation_at(pointer) != NULL && allocation_kind(allocation_at(pointer)) == KIND_DEVICE;
}

// Memory that is not pinned always makes the host wait. From ROCm 6, a copy within the device never
// does.
static bool host_waits(const Command *copy, Mode mode)
{
    if (copy->kind == COMMAND_NOTHING)
        return false;
    if (allocation_at(copy->to.start) == NULL || allocation_at(copy->from.start) == NULL)
        return true;
    return mode == SYNCHRONOUS && (runtime.rocm_major < 6 || !is_device_memory(copy->to.start) ||
                                   !is_device_memory(copy->from.start));
}

static HipError copy_3d(const HipCopy3D *copy, HipStream *handle, Mode mode)
{
    HipStream *stream;
    TRY(mode == SYNCHRONOUS ? find_idle_stream(handle, &stream) : find_stream(handle, &stream));
    g_auto(NodeWork) work = {0};
    TRY(work_of_copy(&work, copy));
    return submit(handle, &work, host_waits(&work.command, mode));
}

static HipError copy_1d(void *to, const void *from, size_t size, HipCopyKind kind,
                        HipStream *stream, Mode mode)
{
    HipCopy3D copy = copy_of_bytes(to, from, size, kind);
    return copy_3d(&copy, stream, mode);
}

static HipError copy_2d(HipCopy3D copy, HipStream *stream, Mode mode)
{
    return copy_3d(&copy, stream, mode);
}

HIP_SPT(hipMemcpy, (void *to, const void *from, size_t size, HipCopyKind kind),
        copy_1d(to, from, size, kind, NULL, SYNCHRONOUS))
HIP_SPT(hipMemcpyAsync,
        (void *to, const void *from, size_t size, HipCopyKind kind, HipStream *stream),
        copy_1d(to, from, size, kind, stream, ASYNCHRONOUS))
HIP(hipMemcpyWithStream,
    (void *to, const void *from, size_t size, HipCopyKind kind, HipStream *stream),
    copy_1d(to, from, size, kind, stream, SYNCHRONOUS))

#define DIRECTED_COPY(name)                                                        \
    HIP(name, (void *to, const void *from, size_t size),                           \
        copy_1d(to, from, size, COPY_DEFAULT, NULL, SYNCHRONOUS))                  \
    HIP(name##Async, (void *to, const void *from, size_t size, HipStream *stream), \
        copy_1d(to, from, size, COPY_DEFAULT, stream, ASYNCHRONOUS))

DIRECTED_COPY(hipMemcpyHtoD)
DIRECTED_COPY(hipMemcpyDtoH)
DIRECTED_COPY(hipMemcpyDtoD)

HIP(hipMemcpyPeer, (void *to, int to_device, const void *from, int from_device, size_t size),
    to_device == 0 && from_device == 0 ? copy_1d(to, from, size, COPY_DEFAULT, NULL, SYNCHRONOUS)
                                       : hipErrorInvalidDevice)
HIP(hipMemcpyPeerAsync,
    (void *to, int to_device, const void *from, int from_device, size_t size, HipStream *stream),
    to_device == 0 && from_device == 0 ? copy_1d(to, from, size, COPY_DEFAULT, stream, ASYNCHRONOUS)
                                       : hipErrorInvalidDevice)
HIP_SPT(hipMemcpy2D,
        (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
         size_t height, HipCopyKind kind),
        copy_2d(copy_of_rows(to, to_pitch, from, from_pitch, width, height, kind), NULL,
                SYNCHRONOUS))
HIP_SPT(hipMemcpy2DAsync,
        (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
         size_t height, HipCopyKind kind, HipStream *stream),
        copy_2d(copy_of_rows(to, to_pitch, from, from_pitch, width, height, kind), stream,
                ASYNCHRONOUS))
HIP_SPT(hipMemcpy3D, (const HipCopy3D *copy), copy_3d(copy, NULL, SYNCHRONOUS))
HIP_SPT(hipMemcpy3DAsync, (const HipCopy3D *copy, HipStream *stream),
        copy_3d(copy, stream, ASYNCHRONOUS))

static HipError copy_symbol(bool is_to_symbol, const void *symbol, const void *other, size_t size,
                            size_t offset, HipCopyKind kind, HipStream *stream, Mode mode)
{
    HipCopy3D copy;
    TRY(copy_of_symbol(&copy, is_to_symbol, symbol, offset, other, size, kind));
    return copy_3d(&copy, stream, mode);
}

HIP_SPT(hipMemcpyToSymbol,
        (const void *symbol, const void *from, size_t size, size_t offset, HipCopyKind kind),
        copy_symbol(true, symbol, from, size, offset, kind, NULL, SYNCHRONOUS))
HIP_SPT(hipMemcpyToSymbolAsync,
        (const void *symbol, const void *from, size_t size, size_t offset, HipCopyKind kind,
         HipStream *stream),
        copy_symbol(true, symbol, from, size, offset, kind, stream, ASYNCHRONOUS))
HIP_SPT(hipMemcpyFromSymbol,
        (void *to, const void *symbol, size_t size, size_t offset, HipCopyKind kind),
        copy_symbol(false, symbol, to, size, offset, kind, NULL, SYNCHRONOUS))
HIP_SPT(hipMemcpyFromSymbolAsync,
        (void *to, const void *symbol, size_t size, size_t offset, HipCopyKind kind,
         HipStream *stream),
        copy_symbol(false, symbol, to, size, offset, kind, stream, ASYNCHRONOUS))

// The host does not wait for a fill that starts an allocation on the device, even without "Async".
static HipError submit_fill(NodeWork *work, HipStream *stream, Mode mode)
{
    const Allocation *allocation = allocation_at(work->fill.to);
    bool returns_early =
        is_device_memory(work->fill.to) && allocation->base == (uintptr_t)work->fill.to;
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
