#include "sim/hip/capture.h"

#define EVENT_FLAGS 0xe0000007U
#define EVENT_RELEASE_FLAGS 0xe0000000U

static HipError create(HipEvent **event, uint32_t flags)
{
    if (event == NULL || (flags & ~EVENT_FLAGS) != 0 ||
        __builtin_popcount(flags & EVENT_RELEASE_FLAGS) > 1 ||
        (flags & (EVENT_INTERPROCESS | EVENT_NO_TIMING)) == EVENT_INTERPROCESS)
        return hipErrorInvalidValue;
    *event = handle_add(g_new0(HipEvent, 1), HANDLE_EVENT);
    (*event)->flags = flags;
    return hipSuccess;
}

static HipError destroy(HipEvent *event)
{
    if (!handle_is(event, HANDLE_EVENT))
        return hipErrorInvalidHandle;
    handle_remove(event);
    event_forget(event);
    g_free(event);
    return hipSuccess;
}

static HipError give_elapsed(float *milliseconds, const HipEvent *start, const HipEvent *stop)
{
    const HipEvent *const events[] = {start, stop};
    TRY(GIVE(milliseconds, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        if (!handle_is(events[i], HANDLE_EVENT) || events[i]->stamp == NULL ||
            (events[i]->flags & EVENT_NO_TIMING))
            return hipErrorInvalidHandle;
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        TRY(queue_query(events[i]->clock));
    return GIVE(milliseconds, (float)((*stop->stamp - *start->stamp) / 1e6));
}

#define ON_EVENT(action) (handle_is(event, HANDLE_EVENT) ? (action) : hipErrorInvalidHandle)

HIP(hipEventCreate, (HipEvent * *event), create(event, 0))
HIP(hipEventCreateWithFlags, (HipEvent * *event, uint32_t flags), create(event, flags))
HIP(hipEventDestroy, (HipEvent * event), destroy(event))
HIP_SPT(hipEventRecord, (HipEvent * event, HipStream *stream), submit_record(event, stream))
HIP(hipEventRecordWithFlags, (HipEvent * event, HipStream *stream, uint32_t flags),
    flags == 0 ? submit_record(event, stream)
               : not_implemented("is not implemented for external events"))
HIP_SPT(hipStreamWaitEvent, (HipStream * stream, HipEvent *event, uint32_t flags),
        flags == 0 ? submit_wait(stream, event) : hipErrorInvalidValue)
HIP(hipEventSynchronize, (HipEvent * event), ON_EVENT(queue_wait(event->clock)))
HIP(hipEventQuery, (HipEvent * event), ON_EVENT(queue_query(event->clock)))
HIP(hipEventElapsedTime, (float *milliseconds, HipEvent *start, HipEvent *stop),
    give_elapsed(milliseconds, start, stop))
