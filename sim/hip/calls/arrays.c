// Making, describing and freeing arrays.
#include "sim/hip/allocations.h"
#include "sim/hip/array.h"
#include "sim/hip/capture.h"

enum { ARRAY_LAYERED = 1, ARRAY_SURFACE = 2, ARRAY_GATHER = 8 };

typedef struct {
    size_t width, height;
    uint32_t format, channel_count;
} Descriptor2D;

typedef struct {
    HipExtent extent;
    uint32_t format, channel_count, flags;
} Descriptor3D;

static const struct {
    uint32_t number; // hipArray_Format
    ChannelKind kind;
    int bits;
} FORMATS[] = {{0x01, CHANNEL_UNSIGNED, 8},  {0x02, CHANNEL_UNSIGNED, 16},
               {0x03, CHANNEL_UNSIGNED, 32}, {0x08, CHANNEL_SIGNED, 8},
               {0x09, CHANNEL_SIGNED, 16},   {0x0a, CHANNEL_SIGNED, 32},
               {0x10, CHANNEL_FLOAT, 16},    {0x20, CHANNEL_FLOAT, 32}};

// Zeros for a format or a count that no array can have.
static ChannelFormat channels_of(uint32_t format, uint32_t count)
{
    ChannelFormat channels = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i].number != format || (count != 1 && count != 2 && count != 4))
            continue;
        channels.kind = FORMATS[i].kind;
        for (uint32_t k = 0; k < count; k++)
            channels.bits[k] = FORMATS[i].bits;
    }
    return channels;
}

// AMD's runtime has no cube maps.
static bool is_shape(HipExtent extent, uint32_t flags)
{
    if ((flags & ~(ARRAY_LAYERED | ARRAY_SURFACE | ARRAY_GATHER)) != 0 || extent.width == 0 ||
        extent.width > MAX_ARRAY_SIDE || extent.height > MAX_ARRAY_SIDE ||
        extent.depth > MAX_ARRAY_DEPTH ||
        ((flags & ARRAY_GATHER) && (extent.height == 0 || extent.depth > 0)))
        return false;
    return flags & ARRAY_LAYERED ? extent.depth > 0 : extent.height > 0 || extent.depth == 0;
}

static HipError create(HipArray **result, Descriptor3D wanted)
{
    ChannelFormat channels = channels_of(wanted.format, wanted.channel_count);
    if (result == NULL || channels.bits[0] == 0 || !is_shape(wanted.extent, wanted.flags))
        return hipErrorInvalidValue;
    TRY(check_no_capture());
    HipArray array = {.channels = channels,
                      .width = (uint32_t)wanted.extent.width,
                      .height = (uint32_t)wanted.extent.height,
                      .depth = (uint32_t)wanted.extent.depth,
                      .format = wanted.format,
                      .channel_count = wanted.channel_count,
                      .flags = wanted.flags,
                      .element_bytes = (uint32_t)channels.bits[0] / 8 * wanted.channel_count};
    HipExtent bytes = array_bytes(&array);
    TRY(allocation_new(KIND_DEVICE, bytes.width * bytes.height * bytes.depth, 0, NULL,
                       &array.data));
    return GIVE(result, handle_add(g_memdup2(&array, sizeof array), HANDLE_ARRAY));
}

static HipError create_of_channels(HipArray **result, const ChannelFormat *channels,
                                   HipExtent extent, uint32_t flags)
{
    for (size_t i = 0; channels != NULL && i < G_N_ELEMENTS(FORMATS); i++) {
        for (uint32_t count = 1; count <= 4; count *= 2) {
            ChannelFormat known = channels_of(FORMATS[i].number, count);
            if (memcmp(&known, channels, sizeof known) == 0)
                return create(result, (Descriptor3D){extent, FORMATS[i].number, count, flags});
        }
    }
    return hipErrorInvalidValue;
}

HIP(hipMallocArray,
    (HipArray * *array, const ChannelFormat *channels, size_t width, size_t height, uint32_t flags),
    create_of_channels(array, channels, (HipExtent){width, height, 0}, flags))
HIP(hipMalloc3DArray,
    (HipArray * *array, const ChannelFormat *channels, HipExtent extent, uint32_t flags),
    create_of_channels(array, channels, extent, flags))
HIP(hipArray3DCreate, (HipArray * *array, const Descriptor3D *wanted),
    wanted != NULL ? create(array, *wanted) : hipErrorInvalidValue)
HIP(hipArrayCreate, (HipArray * *array, const Descriptor2D *wanted),
    wanted != NULL
        ? create(array,
                 (Descriptor3D){
                     {wanted->width, wanted->height, 0}, wanted->format, wanted->channel_count, 0})
        : hipErrorInvalidValue)

// A reset of the device may have taken its memory already.
static HipError destroy(HipArray *array)
{
    TRY(check_no_capture());
    if (!handle_is(array, HANDLE_ARRAY))
        return array == NULL ? hipErrorInvalidValue : hipErrorContextIsDestroyed;
    handle_remove(array);
    HipError pending = queue_wait_for_all();
    if (allocation_starting_at(array->data) != NULL)
        allocation_release(allocation_at(array->data), &caller);
    g_free(array);
    return pending;
}

HIP(hipFreeArray, (HipArray * array), destroy(array))
HIP(hipArrayDestroy, (HipArray * array), destroy(array))

static HipExtent extent_of(const HipArray *array)
{
    return (HipExtent){array->width, array->height, array->depth};
}

static HipError give_info(ChannelFormat *channels, HipExtent *extent, uint32_t *flags,
                          const HipArray *array)
{
    (void)GIVE(channels, array->channels);
    (void)GIVE(extent, extent_of(array));
    (void)GIVE(flags, array->flags);
    return hipSuccess;
}

#define IF_ARRAY(action) (handle_is(array, HANDLE_ARRAY) ? (action) : hipErrorInvalidHandle)

HIP(hipArrayGetInfo,
    (ChannelFormat * channels, HipExtent *extent, uint32_t *flags, const HipArray *array),
    IF_ARRAY(give_info(channels, extent, flags, array)))
HIP(hipGetChannelDesc, (ChannelFormat * channels, const HipArray *array),
    IF_ARRAY(GIVE(channels, array->channels)))
HIP(hipArrayGetDescriptor, (Descriptor2D * descriptor, const HipArray *array),
    IF_ARRAY(GIVE(descriptor, ((Descriptor2D){array->width, array->height, array->format,
                                              array->channel_count}))))
HIP(hipArray3DGetDescriptor, (Descriptor3D * descriptor, const HipArray *array),
    IF_ARRAY(GIVE(descriptor, ((Descriptor3D){extent_of(array), array->format, array->channel_count,
                                              array->flags}))))

HIP_EXPORT ChannelFormat hipCreateChannelDesc(int x, int y, int z, int w, ChannelKind kind);
ChannelFormat hipCreateChannelDesc(int x, int y, int z, int w, ChannelKind kind)
{
    return (ChannelFormat){{x, y, z, w}, kind};
}
