// An array is dense device memory with a shape, which a program reaches only through copies.
#pragma once

#include "sim/hip/runtime.h"

typedef enum { CHANNEL_SIGNED, CHANNEL_UNSIGNED, CHANNEL_FLOAT } ChannelKind;

typedef struct {
    int bits[4];
    ChannelKind kind;
} ChannelFormat;

// Programs built with ROCm 5 can read all but the last two fields.
struct HipArray {
    void *data;
    ChannelFormat channels;
    uint32_t type;
    uint32_t width, height, depth; // 0 for a dimension that it does not have
    uint32_t format, channel_count;
    bool is_of_driver;
    uint32_t texture_type;
    uint32_t flags;
    uint32_t element_bytes;
};

// Its width in bytes, and no side of zero.
static inline HipExtent array_bytes(const HipArray *array)
{
    return (HipExtent){(size_t)array->width * array->element_bytes, MAX(array->height, 1),
                       MAX(array->depth, 1)};
}

// The limits of AMD's GPUs, in elements.
enum { MAX_ARRAY_SIDE = 16384, MAX_ARRAY_DEPTH = 8192 };
