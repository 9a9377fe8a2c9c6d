#include "sim/hip/driver_copy.h"

#include "sim/hip/allocations.h"
#include "sim/hip/copy_work.h"

// The type says which of the three counts.
typedef struct {
    int type;
    void *host, *device;
    HipArray *array;
} Holder;

typedef struct {
    size_t x, y;
    Holder holder;
    size_t pitch;
} Side2D;

struct DriverCopy2D {
    Side2D from, to;
    size_t width, height;
};

typedef struct {
    HipPosition position;
    size_t level;
    Holder holder;
    size_t pitch, height;
} Side3D;

struct DriverCopy3D {
    Side3D from, to;
    HipExtent extent;
};

typedef struct {
    uint32_t x, y, z, level;
    Holder holder;
    uint32_t pitch, height;
} NarrowSide;

typedef struct {
    NarrowSide from, to;
    uint32_t width, height, depth;
} NarrowCopy3D;

// With a type that HIP does not have, it has neither a pointer nor an array, and is refused later.
static void read_side(const Side3D *side, HipArray **array, HipPitchedPointer *memory)
{
    const Holder *holder = &side->holder;
    *memory = (HipPitchedPointer){NULL, side->pitch, side->pitch, side->height};
    if (holder->type == memory_type_number(MEMORY_TYPE_ARRAY))
        *array = holder->array;
    else if (holder->type == memory_type_number(MEMORY_TYPE_HOST))
        memory->pointer = holder->host;
    else if (holder->type == memory_type_number(MEMORY_TYPE_DEVICE) ||
             holder->type == memory_type_number(MEMORY_TYPE_UNIFIED))
        memory->pointer = holder->device;
}

static bool claims_device_wrongly(const Holder *holder)
{
    return holder->type == memory_type_number(MEMORY_TYPE_DEVICE) &&
           allocation_at(holder->device) == NULL;
}

static HipError work_of(NodeWork *work, DriverCopy3D given)
{
    HipCopy3D copy = {.from_position = given.from.position,
                      .to_position = given.to.position,
                      .extent = given.extent,
                      .kind = COPY_DEFAULT};
    read_side(&given.from, &copy.from_array, &copy.from);
    read_side(&given.to, &copy.to_array, &copy.to);
    TRY(work_of_byte_copy(work, &copy));
    return !extent_is_empty(given.extent) && (claims_device_wrongly(&given.from.holder) ||
                                              claims_device_wrongly(&given.to.holder))
               ? hipErrorInvalidValue
               : hipSuccess;
}

static Side3D of_2d(const Side2D *side)
{
    return (Side3D){{side->x, side->y, 0}, 0, side->holder, side->pitch, 0};
}

HipError work_of_driver_copy_2d(NodeWork *work, const DriverCopy2D *copy)
{
    if (copy == NULL)
        return hipErrorInvalidValue;
    return work_of(
        work, (DriverCopy3D){of_2d(&copy->from), of_2d(&copy->to), {copy->width, copy->height, 1}});
}

static Side3D widen(const NarrowSide *side)
{
    return (Side3D){{side->x, side->y, side->z}, 0, side->holder, side->pitch, side->height};
}

HipError work_of_driver_copy_3d(NodeWork *work, const DriverCopy3D *copy)
{
    if (copy == NULL)
        return hipErrorInvalidValue;
    if (runtime.rocm_major >= 6)
        return work_of(work, *copy);
    const NarrowCopy3D *narrow = (const NarrowCopy3D *)copy;
    return work_of(work, (DriverCopy3D){widen(&narrow->from),
                                        widen(&narrow->to),
                                        {narrow->width, narrow->height, narrow->depth}});
}

static Side3D side_of(HipArray *array, HipPitchedPointer memory, HipPosition position)
{
    Holder holder = {MEMORY_TYPE_HOST, .host = memory.pointer};
    if (array != NULL)
        holder = (Holder){MEMORY_TYPE_ARRAY, .array = array};
    else if (is_device_memory(memory.pointer))
        holder = (Holder){MEMORY_TYPE_DEVICE, .device = memory.pointer};
    return (Side3D){position, 0, holder, memory.pitch, memory.height};
}

HipError driver_copy_describe(DriverCopy3D *result, const HipCopy3D *copy)
{
    HipCopy3D bytes = copy_in_bytes(*copy);
    return GIVE(result, ((DriverCopy3D){side_of(bytes.from_array, bytes.from, bytes.from_position),
                                        side_of(bytes.to_array, bytes.to, bytes.to_position),
                                        bytes.extent}));
}
