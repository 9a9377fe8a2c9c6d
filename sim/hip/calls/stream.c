// Streams, with their host functions and values.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/machine.h"
#include "sim/hip/work.h"

enum { GREATEST_PRIORITY = -1, LEAST_PRIORITY = 1 };

static HipError create_stream(HipStream **stream, uint32_t flags, int priority)
{
    if (flags > STREAM_NON_BLOCKING)
        return hipErrorInvalidValue;
    return GIVE(stream, stream_new(flags, CLAMP(priority, GREATEST_PRIORITY, LEAST_PRIORITY)));
}

static HipError destroy_stream(HipStream *stream)
{
    if (stream == NULL || stream == null_stream() ||
        (stream_of(stream) != NULL && stream_of(stream) != stream))
        return hipErrorInvalidHandle;
    if (!handle_is(stream, HANDLE_STREAM))
        return hipErrorContextIsDestroyed;
    capture_abandon(stream);
    HipError pending = queue_wait(stream->clock);
    if (handle_is(stream, HANDLE_STREAM))
        stream_free(stream);
    return pending;
}

// To the host, the null stream stands for the blocking ones too, and before ROCm 6 they for it.
static HipError find_awaited(HipStream *handle, HipStream **stream)
{
    TRY(find_idle_stream(handle, stream));
    if (*stream == null_stream() || runtime.rocm_major < 6)
        queue_order(*stream);
    return hipSuccess;
}

static HipError wait_for_stream(HipStream *handle)
{
    HipStream *stream;
    TRY(find_awaited(handle, &stream));
    return queue_wait(stream->clock);
}

static HipError query_stream(HipStream *handle)
{
    HipStream *stream;
    TRY(find_awaited(handle, &stream));
    return queue_query(stream->clock);
}

static HipError give_priorities(int *least, int *greatest)
{
    if (least != NULL)
        *least = LEAST_PRIORITY;
    if (greatest != NULL)
        *greatest = GREATEST_PRIORITY;
    return hipSuccess;
}

#define GIVE_OF_STREAM(pointer, value) \
    (stream_of(stream) != NULL ? GIVE(pointer, value) : hipErrorContextIsDestroyed)

HIP(hipStreamCreate, (HipStream * *stream), create_stream(stream, 0, 0))
HIP(hipStreamCreateWithFlags, (HipStream * *stream, uint32_t flags),
    create_stream(stream, flags, 0))
HIP(hipStreamCreateWithPriority, (HipStream * *stream, uint32_t flags, int priority),
    create_stream(stream, flags, priority))
HIP(hipStreamDestroy, (HipStream * stream), destroy_stream(stream))
HIP_SPT(hipStreamSynchronize, (HipStream * stream), wait_for_stream(stream))
HIP_SPT(hipStreamQuery, (HipStream * stream), query_stream(stream))
HIP_SPT(hipStreamGetFlags, (HipStream * stream, uint32_t *flags),
        stream == NULL && !caller.is_per_thread && runtime.rocm_major < 7
            ? hipErrorInvalidValue
            : GIVE_OF_STREAM(flags, stream_of(stream)->flags))
HIP_SPT(hipStreamGetPriority, (HipStream * stream, int *priority),
        GIVE_OF_STREAM(priority, stream_of(stream)->priority))
HIP(hipStreamGetDevice, (HipStream * stream, int *device), GIVE_OF_STREAM(device, 0))
HIP(hipStreamGetId, (HipStream * stream, uint64_t *id),
    GIVE_OF_STREAM(id, stream_of(stream)->number))
HIP(hipDeviceGetStreamPriorityRange, (int *least, int *greatest), give_priorities(least, greatest))

HIP_EXPORT int hipGetStreamDeviceId(const HipStream *stream);
int hipGetStreamDeviceId(UNUSED const HipStream *stream)
{
    return 0;
}

static uint32_t mask_words(void)
{
    return (device_unit_count(machine_device()) + 31) / 32;
}

static uint32_t all_units(uint32_t word)
{
    return (uint32_t)lanes_below(MIN(device_unit_count(machine_device()) - 32 * word, 32));
}

// A mask that leaves none of the device's units means all of them.
static HipError create_masked(HipStream **stream, uint32_t words, const uint32_t *mask)
{
    if (stream == NULL)
        return hipErrorInvalidHandle;
    if (words == 0 || mask == NULL)
        return hipErrorInvalidValue;
    *stream = stream_new(0, 0);
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof *mask);
    bool is_empty = true;
    for (uint32_t i = 0; i < mask_words(); i++) {
        uint32_t word = i < words ? mask[i] & all_units(i) : 0;
        g_array_append_val(kept, word);
        is_empty &= word == 0;
    }
    (*stream)->cu_mask = is_empty ? NULL : g_steal_pointer(&kept);
    return hipSuccess;
}

static HipError give_mask(const HipStream *stream, uint32_t words, uint32_t *mask)
{
    if (mask == NULL || words < mask_words())
        return hipErrorInvalidValue;
    if (stream == NULL)
        return hipErrorContextIsDestroyed;
    for (uint32_t i = 0; i < mask_words(); i++)
        mask[i] =
            stream->cu_mask != NULL ? g_array_index(stream->cu_mask, uint32_t, i) : all_units(i);
    return hipSuccess;
}

// The mask changes no result, and the timing model does not look at it.
HIP(hipExtStreamCreateWithCUMask, (HipStream * *stream, uint32_t words, const uint32_t *mask),
    create_masked(stream, words, mask))
HIP(hipExtStreamGetCUMask, (HipStream * stream, uint32_t words, uint32_t *mask),
    give_mask(stream_of(stream), words, mask))

typedef void Callback(HipStream *stream, HipError status, void *data);

static HipError add_callback(HipStream *handle, Callback *callback, void *data, uint32_t flags)
{
    HipStream *stream;
    TRY(callback != NULL && flags == 0 ? find_idle_stream(handle, &stream) : hipErrorInvalidValue);
    Command command = {COMMAND_HOST, caller, .host = {NULL, data}, .callback = callback,
                       .callback_stream = handle};
    return queue_submit(stream, &command, false);
}

static HipError call_host(HipStream *stream, HipHostParameters host)
{
    g_auto(NodeWork) work = {0};
    TRY(work_of_host(&work, &host));
    return submit(stream, &work, false);
}

HIP_SPT(hipStreamAddCallback, (HipStream * stream, Callback *callback, void *data, uint32_t flags),
        add_callback(stream, callback, data, flags))
HIP_SPT(hipLaunchHostFunc, (HipStream * stream, void (*function)(void *), void *data),
        call_host(stream, (HipHostParameters){function, data}))

static HipError use_value(HipStream *stream, CommandKind kind, void *pointer, uint32_t size,
                          uint64_t value, ValueWait wait, uint64_t mask)
{
    Located place;
    if (pointer == NULL ||
        !locate(pointer, size, &caller, kind == COMMAND_WAIT_VALUE ? "reads" : "writes", &place) ||
        place.allocation == NULL || (uint32_t)wait > WAIT_NOR)
        return hipErrorInvalidValue;
    NodeWork work = {.type = NODE_EMPTY,
                     .command = {kind, caller, .to = {.start = pointer}, .extent = {size, 1, 1},
                                 .value = value, .mask = mask, .value_size = size, .wait = wait}};
    return submit(stream, &work, false);
}

#define VALUE_CALLS(bits)                                                                    \
    HIP(hipStreamWriteValue##bits,                                                           \
        (HipStream * stream, void *pointer, uint##bits##_t value, UNUSED uint32_t flags),    \
        use_value(stream, COMMAND_WRITE_VALUE, pointer, sizeof value, value, WAIT_EQUAL, 0)) \
    HIP(hipStreamWaitValue##bits,                                                            \
        (HipStream * stream, void *pointer, uint##bits##_t value, ValueWait wait,            \
         uint##bits##_t mask),                                                               \
        use_value(stream, COMMAND_WAIT_VALUE, pointer, sizeof value, value, wait, mask))

VALUE_CALLS(32)
VALUE_CALLS(64)

typedef struct {
    uint32_t operation;
    void *pointer;
    uint64_t value;
    uint32_t flags;
    uint64_t unused[2];
} ValueOperation;

static HipError use_values(HipStream *stream, uint32_t count, const ValueOperation *all,
                           uint32_t flags)
{
    enum { WAIT_32 = 1, WRITE_32, FLUSH, WAIT_64, WRITE_64, BARRIER, MAX_OPERATIONS = 256 };
    if (all == NULL || count == 0 || count > MAX_OPERATIONS || flags != 0)
        return hipErrorInvalidValue;
    for (const ValueOperation *one = all; one < all + count; one++) {
        if (one->operation == 0 || one->operation > BARRIER)
            return hipErrorInvalidValue;
        if (one->operation == FLUSH || one->operation == BARRIER) // commands are in order anyway
            continue;
        uint32_t size = one->operation < FLUSH ? sizeof(uint32_t) : sizeof(uint64_t);
        bool waits = one->operation == WAIT_32 || one->operation == WAIT_64;
        TRY(use_value(stream, waits ? COMMAND_WAIT_VALUE : COMMAND_WRITE_VALUE, one->pointer, size,
                      one->value & lanes_below(8 * size), waits ? one->flags : WAIT_EQUAL,
                      UINT64_MAX));
    }
    return hipSuccess;
}

HIP(hipStreamBatchMemOp,
    (HipStream * stream, uint32_t count, const ValueOperation *all, uint32_t flags),
    use_values(stream, count, all, flags))
