// The one device, its settings, and the contexts of the driver-style calls, which all mean it.
#include "sim/hip/allocations.h"
#include "sim/hip/capture.h"
#include "sim/hip/machine.h"

enum { LIMIT_STACK, LIMIT_PRINTF, LIMIT_HEAP, MAX_STACK_BYTES = 128 << 10 };
enum { SCHEDULE_FLAGS = 7, DEVICE_FLAGS = 0x1f, FOUR_BYTE_BANKS = 1, LAST_CACHE_CONFIG = 3 };

static size_t limits[] = {[LIMIT_PRINTF] = 1 << 20, [LIMIT_HEAP] = 8 << 20};
static uint32_t device_flags;
static char context; // only its address matters

HIP(hipInit, (uint32_t flags), flags == 0 ? hipSuccess : hipErrorInvalidValue)
HIP(hipGetDeviceCount, (int *count), GIVE(count, 1))
HIP(hipGetDevice, (int *device), GIVE(device, 0))
HIP(hipSetDevice, (int device), check_device(device))
HIP(hipSetValidDevices, (const int *devices, int count),
    count == 0                      ? hipSuccess
    : count == 1 && devices != NULL ? check_device(*devices)
                                    : hipErrorInvalidValue)
HIP(hipDeviceGet, (int *device, int ordinal),
    ordinal == 0 ? GIVE(device, 0) : hipErrorInvalidDevice)

#define CHOOSE(name)                             \
    HIP(name, (int *device, const void *wanted), \
        wanted != NULL ? GIVE(device, 0) : hipErrorInvalidValue)
CHOOSE(hipChooseDevice)
CHOOSE(hipChooseDeviceR0000)
CHOOSE(hipChooseDeviceR0600)

static HipError synchronise(void)
{
    HipStream *stream;
    for (guint i = 0; i < all_streams()->len; i++) {
        const HipStream *other = all_streams()->pdata[i];
        if (other != NULL && other->capture != NULL && other->capture->mode != CAPTURE_RELAXED)
            return find_idle_stream(all_streams()->pdata[i], &stream);
    }
    return queue_wait_for_all();
}

static HipError reset(void)
{
    queue_wait_for_all();
    allocations_release_all();
    device_flags = 0;
    return hipSuccess;
}

HIP(hipDeviceSynchronize, (void), synchronise())
HIP(hipDeviceReset, (void), reset())

static HipError set_flags(uint32_t flags)
{
    if ((flags & ~DEVICE_FLAGS) != 0 || __builtin_popcount(flags & SCHEDULE_FLAGS) > 1)
        return hipErrorInvalidValue;
    device_flags = flags & SCHEDULE_FLAGS;
    return hipSuccess;
}

static HipError give_limit(size_t *value, uint32_t limit)
{
    if (limit > LIMIT_HEAP)
        return hipErrorUnsupportedLimit;
    return GIVE(value, limit == LIMIT_STACK ? runtime.stack_bytes : limits[limit]);
}

// The heap and printf's buffer are bounded only by the host's memory.
static HipError set_limit(uint32_t limit, size_t value)
{
    if (limit > LIMIT_HEAP)
        return hipErrorUnsupportedLimit;
    if (limit == LIMIT_STACK && value > MAX_STACK_BYTES)
        return hipErrorInvalidValue;
    if (limit == LIMIT_STACK)
        runtime.stack_bytes = (uint32_t)value;
    limits[limit] = value;
    return hipSuccess;
}

HIP(hipSetDeviceFlags, (uint32_t flags), set_flags(flags))
HIP(hipGetDeviceFlags, (uint32_t *flags), GIVE(flags, device_flags))
HIP(hipDeviceGetLimit, (size_t *value, uint32_t limit), give_limit(value, limit))
HIP(hipDeviceSetLimit, (uint32_t limit, size_t value), set_limit(limit, value))

// AMD's GPUs have no such settings, and their runtime ignores them too.
HIP(hipDeviceGetCacheConfig, (int *config), GIVE(config, 0))
HIP(hipDeviceSetCacheConfig, (uint32_t config),
    config <= LAST_CACHE_CONFIG ? hipSuccess : hipErrorInvalidValue)
HIP(hipDeviceGetSharedMemConfig, (int *config), GIVE(config, FOUR_BYTE_BANKS))
HIP(hipDeviceSetSharedMemConfig, (uint32_t config), config <= 2 ? hipSuccess : hipErrorInvalidValue)
HIP(hipProfilerStart, (void), hipSuccess)
HIP(hipProfilerStop, (void), hipSuccess)

// A device is not its own peer.
HIP(hipDeviceCanAccessPeer, (int *can, int device, int peer),
    device == 0 && peer == 0 ? GIVE(can, 0) : hipErrorInvalidDevice)
HIP(hipDeviceEnablePeerAccess, (UNUSED int peer, uint32_t flags),
    flags != 0 ? hipErrorInvalidValue : hipErrorInvalidDevice)
HIP(hipDeviceDisablePeerAccess, (int peer),
    peer == 0 ? hipErrorPeerAccessNotEnabled : hipErrorInvalidDevice)
HIP(hipDeviceGetP2PAttribute,
    (const int *value, UNUSED int attribute, UNUSED int from, UNUSED int to),
    value == NULL ? hipErrorInvalidValue : hipErrorInvalidDevice)

HIP(hipExtGetLinkTypeAndHopCount, (int from, int to, const uint32_t *type, const uint32_t *hops),
    type == NULL || hops == NULL || from == to || from < 0 || to < 0 ? hipErrorInvalidValue
                                                                     : hipErrorInvalidDevice)

static HipError give_context(void **result, int device)
{
    return device == 0 ? GIVE(result, &context) : hipErrorInvalidDevice;
}

static HipError check_context(const void *given)
{
    return given == &context ? hipSuccess : hipErrorInvalidContext;
}

static HipError give_context_state(int device, uint32_t *flags, int *is_active)
{
    TRY(check_device(device));
    TRY(GIVE(flags, device_flags));
    return GIVE(is_active, true);
}

HIP(hipCtxCreate, (void **result, UNUSED uint32_t flags, int device), give_context(result, device))
HIP(hipCtxDestroy, (void *given), given == &context ? hipSuccess : hipErrorInvalidValue)
HIP(hipCtxGetCurrent, (void **result), give_context(result, 0))
HIP(hipCtxSetCurrent, (void *given), given == NULL ? hipSuccess : check_context(given))
HIP(hipCtxPushCurrent, (void *given), check_context(given))
HIP(hipCtxPopCurrent, (void **result), result == NULL ? hipSuccess : give_context(result, 0))
HIP(hipCtxGetDevice, (int *device), GIVE(device, 0))
HIP(hipCtxGetFlags, (uint32_t *flags), GIVE(flags, device_flags))
HIP(hipCtxSynchronize, (void), synchronise())
HIP(hipDevicePrimaryCtxRetain, (void **result, int device), give_context(result, device))
HIP(hipDevicePrimaryCtxRelease, (int device), check_device(device))
HIP(hipDevicePrimaryCtxReset, (int device), check_device(device))
HIP(hipDevicePrimaryCtxSetFlags, (int device, UNUSED uint32_t flags),
    device == 0 ? hipErrorContextAlreadyInUse : hipErrorInvalidDevice)
HIP(hipDevicePrimaryCtxGetState, (int device, uint32_t *flags, int *is_active),
    give_context_state(device, flags, is_active))

// AMD's runtime answers these in the same way, whatever their arguments.
HIP(hipCtxGetApiVersion, (void), hipErrorNotSupported)
HIP(hipCtxGetCacheConfig, (void), hipErrorNotSupported)
HIP(hipCtxSetCacheConfig, (void), hipErrorNotSupported)
HIP(hipCtxGetSharedMemConfig, (void), hipErrorNotSupported)
HIP(hipCtxSetSharedMemConfig, (void), hipErrorNotSupported)
HIP(hipCtxEnablePeerAccess, (void), hipSuccess)
HIP(hipCtxDisablePeerAccess, (void), hipSuccess)
