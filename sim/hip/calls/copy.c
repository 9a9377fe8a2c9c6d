// Copies, and which of them the host waits for. Source: "Asynchronous behavior" in HIP's manual,
// and hip_memory.cpp in ROCm/clr.
#include "sim/hip/allocations.h"
#include "sim/hip/array.h"
#include "sim/hip/capture.h"
#include "sim/hip/copy_work.h"
#include "sim/hip/driver_copy.h"

// Memory that is not pinned always makes the host wait. From ROCm 6, a copy within the device never
// does.
static bool host_waits(const Command *copy, Mode mode)
{
    if (copy->kind == COMMAND_NOTHING)
        return false;
    if (allocation_at(copy->to.start) == NULL || allocation_at(copy->from.start) == NULL)
        return true;
    AllocationInfo to = allocation_info(allocation_at(copy->to.start));
    AllocationInfo from = allocation_info(allocation_at(copy->from.start));
    return mode == SYNCHRONOUS &&
           (runtime.rocm_major < 6 || to.kind != KIND_DEVICE || from.kind != KIND_DEVICE ||
            (to.is_synchronous && from.is_synchronous));
}

// `built` is the status of filling the work, which holds nothing to release.
static HipError submit_copy(NodeWork *work, HipError built, HipStream *handle, Mode mode)
{
    HipStream *stream;
    TRY(mode == SYNCHRONOUS && handle == NULL ? find_idle_stream(handle, &stream)
                                              : find_stream(handle, &stream));
    TRY(built);
    return submit(handle, work, host_waits(&work->command, mode));
}

#define COPY(stream, mode, build)                \
    ({                                           \
        NodeWork work = {0};                     \
        HipError built = (build);                \
        submit_copy(&work, built, stream, mode); \
    })
#define LIST(...) __VA_ARGS__

// A call, and its twin with "Async" and a stream.
#define COPY_CALLS(DEFINE, name, parameters, build)          \
    DEFINE(name, parameters, COPY(NULL, SYNCHRONOUS, build)) \
    DEFINE(name##Async, (LIST parameters, HipStream * stream), COPY(stream, ASYNCHRONOUS, build))

COPY_CALLS(HIP_SPT, hipMemcpy, (void *to, const void *from, size_t size, HipCopyKind kind),
           work_of_copy_1d(&work, to, from, size, kind))
HIP(hipMemcpyWithStream,
    (void *to, const void *from, size_t size, HipCopyKind kind, HipStream *stream),
    COPY(stream, SYNCHRONOUS, work_of_copy_1d(&work, to, from, size, kind)))
COPY_CALLS(HIP, hipMemcpyHtoD, (void *to, const void *from, size_t size),
           work_of_copy_1d(&work, to, from, size, COPY_HOST_TO_DEVICE))
COPY_CALLS(HIP, hipMemcpyDtoH, (void *to, const void *from, size_t size),
           work_of_copy_1d(&work, to, from, size, COPY_DEVICE_TO_HOST))
COPY_CALLS(HIP, hipMemcpyDtoD, (void *to, const void *from, size_t size),
           work_of_copy_1d(&work, to, from, size, COPY_DEVICE_TO_DEVICE))
COPY_CALLS(HIP, hipMemcpyPeer,
           (void *to, int to_device, const void *from, int from_device, size_t size),
           to_device == 0 && from_device == 0
               ? work_of_copy_1d(&work, to, from, size, COPY_DEVICE_TO_DEVICE)
               : hipErrorInvalidDevice)
COPY_CALLS(HIP_SPT, hipMemcpyToSymbol,
           (const void *symbol, const void *from, size_t size, size_t offset, HipCopyKind kind),
           work_of_symbol_copy(&work, true, symbol, from, size, offset, kind))
COPY_CALLS(HIP_SPT, hipMemcpyFromSymbol,
           (void *to, const void *symbol, size_t size, size_t offset, HipCopyKind kind),
           work_of_symbol_copy(&work, false, symbol, to, size, offset, kind))

// One side of a copy in two dimensions, in bytes.
typedef struct {
    HipArray *array;
    size_t x, y;
    const void *pointer;
    size_t pitch;
} Plane;

#define IN_ARRAY(array, x, y) ((Plane){array, x, y, NULL, 0})
#define IN_MEMORY(pointer, pitch) ((Plane){NULL, 0, 0, pointer, pitch})

static HipError plane_work(NodeWork *work, Plane to, Plane from, size_t width, size_t height,
                           HipCopyKind kind)
{
    if (height > 0 &&
        ((to.pointer != NULL && to.pitch < width) || (from.pointer != NULL && from.pitch < width)))
        return hipErrorInvalidPitchValue;
    HipCopy3D copy = {.from_array = from.array,
                      .from_position = {from.x, from.y, 0},
                      .to_array = to.array,
                      .to_position = {to.x, to.y, 0},
                      .extent = {width, height, 1},
                      .kind = kind};
    if (from.array == NULL)
        copy.from = (HipPitchedPointer){(void *)from.pointer, from.pitch, width, height};
    if (to.array == NULL)
        copy.to = (HipPitchedPointer){(void *)to.pointer, to.pitch, width, height};
    return work_of_byte_copy(work, &copy);
}

#define IF_ARRAY(array, build) (handle_is(array, HANDLE_ARRAY) ? (build) : hipErrorInvalidHandle)

COPY_CALLS(HIP_SPT, hipMemcpy2D,
           (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
            size_t height, HipCopyKind kind),
           plane_work(&work, IN_MEMORY(to, to_pitch), IN_MEMORY(from, from_pitch), width, height,
                      kind))
COPY_CALLS(HIP_SPT, hipMemcpy2DToArray,
           (HipArray * to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
            size_t height, HipCopyKind kind),
           IF_ARRAY(to, plane_work(&work, IN_ARRAY(to, x, y), IN_MEMORY(from, pitch), width, height,
                                   kind)))
COPY_CALLS(HIP_SPT, hipMemcpy2DFromArray,
           (void *to, size_t pitch, HipArray *from, size_t x, size_t y, size_t width, size_t height,
            HipCopyKind kind),
           IF_ARRAY(from, plane_work(&work, IN_MEMORY(to, pitch), IN_ARRAY(from, x, y), width,
                                     height, kind)))
HIP(hipMemcpy2DArrayToArray,
    (HipArray * to, size_t to_x, size_t to_y, HipArray *from, size_t from_x, size_t from_y,
     size_t width, size_t height, HipCopyKind kind),
    IF_ARRAY(to,
             IF_ARRAY(from, COPY(NULL, SYNCHRONOUS,
                                 plane_work(&work, IN_ARRAY(to, to_x, to_y),
                                            IN_ARRAY(from, from_x, from_y), width, height, kind)))))

// Within an array's first row.
#define ROW_WORK(to, from) plane_work(&work, to, from, size, 1, COPY_DEFAULT)

COPY_CALLS(HIP, hipMemcpyHtoA, (HipArray * to, size_t x, const void *from, size_t size),
           ROW_WORK(IN_ARRAY(to, x, 0), IN_MEMORY(from, size)))
COPY_CALLS(HIP, hipMemcpyAtoH, (void *to, HipArray *from, size_t x, size_t size),
           ROW_WORK(IN_MEMORY(to, size), IN_ARRAY(from, x, 0)))
HIP(hipMemcpyDtoA, (HipArray * to, size_t x, const void *from, size_t size),
    COPY(NULL, SYNCHRONOUS, ROW_WORK(IN_ARRAY(to, x, 0), IN_MEMORY(from, size))))
HIP(hipMemcpyAtoD, (void *to, HipArray *from, size_t x, size_t size),
    COPY(NULL, SYNCHRONOUS, ROW_WORK(IN_MEMORY(to, size), IN_ARRAY(from, x, 0))))
HIP(hipMemcpyAtoA, (HipArray * to, size_t to_x, HipArray *from, size_t from_x, size_t size),
    COPY(NULL, SYNCHRONOUS, ROW_WORK(IN_ARRAY(to, to_x, 0), IN_ARRAY(from, from_x, 0))))

// These bytes run on from one row of the array to the next.
static HipError run_work(NodeWork *work, bool is_to_array, Plane place, const void *other,
                         size_t size, HipCopyKind kind)
{
    if (!handle_is(place.array, HANDLE_ARRAY))
        return hipErrorInvalidValue;
    HipExtent room = array_bytes(place.array);
    if (place.x >= room.width || place.y >= room.height)
        return hipErrorInvalidValue;
    char *start = (char *)place.array->data + place.y * room.width + place.x;
    return is_to_array ? work_of_copy_1d(work, start, other, size, kind)
                       : work_of_copy_1d(work, (void *)other, start, size, kind);
}

HIP(hipMemcpyToArray,
    (HipArray * to, size_t x, size_t y, const void *from, size_t size, HipCopyKind kind),
    COPY(NULL, SYNCHRONOUS, run_work(&work, true, IN_ARRAY(to, x, y), from, size, kind)))
HIP_SPT(hipMemcpyFromArray,
        (void *to, HipArray *from, size_t x, size_t y, size_t size, HipCopyKind kind),
        COPY(NULL, SYNCHRONOUS, run_work(&work, false, IN_ARRAY(from, x, y), to, size, kind)))

typedef struct {
    HipArray *array;
    HipPosition position;
    HipPitchedPointer memory;
    int device;
} PeerSide;

typedef struct {
    PeerSide from, to;
    HipExtent extent;
} PeerCopy3D;

static HipError peer_work(NodeWork *work, const PeerCopy3D *copy)
{
    if (copy == NULL)
        return hipErrorInvalidValue;
    if (copy->from.device != 0 || copy->to.device != 0)
        return hipErrorInvalidDevice;
    return work_of_copy_3d(work,
                           &(HipCopy3D){copy->from.array, copy->from.position, copy->from.memory,
                                        copy->to.array, copy->to.position, copy->to.memory,
                                        copy->extent, COPY_DEVICE_TO_DEVICE});
}

COPY_CALLS(HIP_SPT, hipMemcpy3D, (const HipCopy3D *copy), work_of_copy_3d(&work, copy))
COPY_CALLS(HIP, hipMemcpy3DPeer, (const PeerCopy3D *copy), peer_work(&work, copy))
COPY_CALLS(HIP, hipDrvMemcpy3D, (const DriverCopy3D *copy), work_of_driver_copy_3d(&work, copy))
COPY_CALLS(HIP, hipMemcpyParam2D, (const DriverCopy2D *copy), work_of_driver_copy_2d(&work, copy))
HIP(hipDrvMemcpy2DUnaligned, (const DriverCopy2D *copy),
    COPY(NULL, SYNCHRONOUS, work_of_driver_copy_2d(&work, copy)))

// The attributes of the copies are hints.
static HipError copy_batch(void *const *tos, void *const *froms, const size_t *sizes, size_t count,
                           size_t *failed, HipStream *stream)
{
    (void)GIVE(failed, SIZE_MAX);
    if (tos == NULL || froms == NULL || sizes == NULL || count == 0)
        return hipErrorInvalidValue;
    for (size_t i = 0; i < count; i++) {
        HipError error = COPY(stream, ASYNCHRONOUS,
                              work_of_copy_1d(&work, tos[i], froms[i], sizes[i], COPY_DEFAULT));
        if (error != hipSuccess) {
            (void)GIVE(failed, i);
            return error;
        }
    }
    return hipSuccess;
}

HIP(hipMemcpyBatchAsync,
    (void *const *tos, void *const *froms, const size_t *sizes, size_t count,
     UNUSED const void *attributes, UNUSED const size_t *firsts, UNUSED size_t attribute_count,
     size_t *failed, HipStream *stream),
    copy_batch(tos, froms, sizes, count, failed, stream))
