#include "sim/hip/copy_work.h"

#include "sim/hip/allocations.h"
#include "sim/hip/array.h"

// SIZE_MAX if it overflows, which no later check lets pass.
static size_t multiply_add(size_t a, size_t b, size_t c)
{
    return (size_t)MIN((unsigned __int128)a * b + c, SIZE_MAX);
}

static bool fits(size_t position, size_t size, size_t room)
{
    return position <= room && size <= room - position;
}

static HipError check_array(const HipArray *array, HipPosition at, HipExtent extent,
                            const char *verb)
{
    HipExtent room = array_bytes(array);
    if (fits(at.x, extent.width, room.width) && fits(at.y, extent.height, room.height) &&
        fits(at.z, extent.depth, room.depth))
        return hipSuccess;
    runtime_report(finding_at_call(
        &caller, RULE_MEMORY_FAULT, SEVERITY_ERROR,
        "%s %zu x %zu x %zu bytes at (%zu, %zu, %zu) of an array that has only %zu x %zu x %zu",
        verb, extent.width, extent.height, extent.depth, at.x, at.y, at.z, room.width, room.height,
        room.depth));
    return hipErrorInvalidValue;
}

static HipError find_rows(const HipArray *array, HipPitchedPointer memory, HipPosition at,
                          HipExtent extent, const char *verb, Rows3D *rows)
{
    if (array != NULL) {
        TRY(check_array(array, at, extent, verb));
        memory = (HipPitchedPointer){array->data, array_bytes(array).width, 0,
                                     array_bytes(array).height};
    }
    size_t pitch = memory.pitch != 0 ? memory.pitch : extent.width;
    size_t height = memory.height != 0 ? memory.height : extent.height;
    size_t slice = multiply_add(pitch, height, 0);
    size_t offset = multiply_add(at.z, slice, multiply_add(at.y, pitch, at.x));
    if (memory.pointer == NULL || pitch < extent.width || offset > SIZE_MAX / 2 ||
        (extent.depth > 1 && height < extent.height))
        return hipErrorInvalidValue;
    *rows = (Rows3D){(char *)memory.pointer + offset, pitch, slice};
    // From the pointer on, or a position could lead from one allocation into another.
    Located place;
    size_t reach = multiply_add(1, offset, rows_reach(rows, &extent));
    return locate(memory.pointer, reach, &caller, verb, &place) ? hipSuccess : hipErrorInvalidValue;
}

static bool has_known_arrays(const HipCopy3D *copy)
{
    return (copy->to_array == NULL || handle_is(copy->to_array, HANDLE_ARRAY)) &&
           (copy->from_array == NULL || handle_is(copy->from_array, HANDLE_ARRAY));
}

static size_t element_bytes(const HipArray *array)
{
    return array != NULL && handle_is(array, HANDLE_ARRAY) ? MAX(array->element_bytes, 1) : 1;
}

static size_t width_unit(const HipCopy3D *copy)
{
    return MAX(element_bytes(copy->to_array), element_bytes(copy->from_array));
}

HipCopy3D copy_in_bytes(HipCopy3D copy)
{
    copy.extent.width = multiply_add(copy.extent.width, width_unit(&copy), 0);
    copy.to_position.x = multiply_add(copy.to_position.x, element_bytes(copy.to_array), 0);
    copy.from_position.x = multiply_add(copy.from_position.x, element_bytes(copy.from_array), 0);
    return copy;
}

static HipCopy3D copy_in_elements(HipCopy3D copy)
{
    copy.extent.width /= width_unit(&copy);
    copy.to_position.x /= element_bytes(copy.to_array);
    copy.from_position.x /= element_bytes(copy.from_array);
    return copy;
}

HipError work_of_byte_copy(NodeWork *work, const HipCopy3D *copy)
{
    *work = (NodeWork){.type = NODE_COPY, .copy = copy_in_elements(*copy)};
    if (extent_is_empty(copy->extent))
        return hipSuccess;
    if ((uint32_t)copy->kind > COPY_DEFAULT && copy->kind != COPY_DEVICE_TO_DEVICE_NO_CU)
        return hipErrorInvalidMemcpyDirection;
    if (!has_known_arrays(copy))
        return hipErrorInvalidValue;
    Command command = {COMMAND_COPY, caller, .extent = copy->extent};
    TRY(find_rows(copy->to_array, copy->to, copy->to_position, copy->extent, "writes",
                  &command.to));
    TRY(find_rows(copy->from_array, copy->from, copy->from_position, copy->extent, "reads",
                  &command.from));
    work->command = command;
    return hipSuccess;
}

// The kind counts only here: it may not name the device if HIP knows neither pointer.
static HipError check_kind(const Command *command, HipCopyKind kind)
{
    return command->kind != COMMAND_COPY || kind == COPY_HOST_TO_HOST || kind == COPY_DEFAULT ||
                   allocation_at(command->to.start) != NULL ||
                   allocation_at(command->from.start) != NULL
               ? hipSuccess
               : hipErrorInvalidValue;
}

HipError work_of_copy_1d(NodeWork *work, void *to, const void *from, size_t size, HipCopyKind kind)
{
    TRY(work_of_byte_copy(work, &(HipCopy3D){.from = {(void *)from, size, size, 1},
                                             .to = {to, size, size, 1},
                                             .extent = {size, 1, 1},
                                             .kind = kind}));
    return check_kind(&work->command, kind);
}

static HipError check_side(const HipArray *array, const HipPitchedPointer *memory)
{
    if ((array == NULL) == (memory->pointer == NULL))
        return hipErrorInvalidValue;
    if (memory->pitch < memory->width)
        return hipErrorInvalidPitchValue;
    return memory->pitch < INT32_MAX ? hipSuccess : hipErrorInvalidValue;
}

HipError work_of_copy_3d(NodeWork *work, const HipCopy3D *copy)
{
    if (copy == NULL)
        return hipErrorInvalidValue;
    TRY(check_side(copy->to_array, &copy->to));
    TRY(check_side(copy->from_array, &copy->from));
    if (copy->to_array != NULL && copy->from_array != NULL &&
        element_bytes(copy->to_array) != element_bytes(copy->from_array))
        return hipErrorInvalidValue;
    if (copy->to_array == NULL && copy->from_array == NULL &&
        (!fits(copy->to_position.x, copy->extent.width, copy->to.pitch) ||
         !fits(copy->from_position.x, copy->extent.width, copy->from.pitch)))
        return hipErrorInvalidValue;
    HipCopy3D bytes = copy_in_bytes(*copy);
    TRY(work_of_byte_copy(work, &bytes));
    return check_kind(&work->command, copy->kind);
}

HipError work_of_symbol_copy(NodeWork *work, bool is_to_symbol, const void *symbol,
                             const void *other, size_t size, size_t offset, HipCopyKind kind)
{
    void *variable;
    size_t room;
    TRY(code_variable_at(symbol, &variable, &room));
    if (kind == COPY_HOST_TO_HOST ||
        kind == (is_to_symbol ? COPY_DEVICE_TO_HOST : COPY_HOST_TO_DEVICE))
        return hipErrorInvalidMemcpyDirection;
    if (!fits(offset, size, room)) {
        runtime_report(finding_at_call(&caller, RULE_MEMORY_FAULT, SEVERITY_ERROR,
                                       "%s %zu bytes at offset %zu of a variable that has only %zu",
                                       is_to_symbol ? "writes" : "reads", size, offset, room));
        return hipErrorInvalidValue;
    }
    char *start = (char *)variable + offset;
    return is_to_symbol ? work_of_copy_1d(work, start, other, size, kind)
                        : work_of_copy_1d(work, (void *)other, start, size, kind);
}
