// Handles for other processes. Each process has a device of its own, so none can open one.
#include "sim/hip/allocations.h"
#include "sim/hip/event.h"

#include <unistd.h>

enum { HANDLE_MAGIC = 0x6d697377, LAZY_PEER_ACCESS = 1 };

typedef struct {
    uint32_t magic;
    pid_t process;
    uint64_t object;
    char unused[48];
} IpcHandle;

static HipError give_handle(IpcHandle *handle, const void *object)
{
    return GIVE(handle, ((IpcHandle){HANDLE_MAGIC, getpid(), (uintptr_t)object, {0}}));
}

static HipError give_event_handle(IpcHandle *handle, const HipEvent *event)
{
    if (handle == NULL || !handle_is(event, HANDLE_EVENT))
        return hipErrorInvalidValue;
    return event->flags & EVENT_INTERPROCESS ? give_handle(handle, event)
                                             : hipErrorInvalidConfiguration;
}

static HipError open_handle(void **result, const IpcHandle *handle)
{
    if (result == NULL || handle->magic != HANDLE_MAGIC)
        return hipErrorInvalidValue;
    return handle->process == getpid()
               ? hipErrorInvalidContext
               : not_implemented("is not implemented, as processes share no device");
}

HIP(hipIpcGetEventHandle, (IpcHandle * handle, const HipEvent *event),
    give_event_handle(handle, event))
HIP(hipIpcOpenEventHandle, (void **event, IpcHandle handle), open_handle(event, &handle))
HIP(hipIpcGetMemHandle, (IpcHandle * handle, const void *pointer),
    is_device_memory(pointer) ? give_handle(handle, pointer) : hipErrorInvalidValue)
HIP(hipIpcOpenMemHandle, (void **pointer, IpcHandle handle, uint32_t flags),
    flags == LAZY_PEER_ACCESS || (flags == 0 && runtime.rocm_major < 6)
        ? open_handle(pointer, &handle)
        : hipErrorInvalidValue)
HIP(hipIpcCloseMemHandle, (UNUSED void *pointer), hipErrorInvalidValue)
