// HIP's types as programs pass them. Source: hip_runtime_api.h and driver_types.h of ROCm 5.2 and
// 7.1. A type that one call alone uses stands beside that call.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
#define HIP_ERROR(name, number, text) name = number,
#include "sim/hip/errors.inc"
#undef HIP_ERROR
} HipError;

typedef struct {
    uint32_t x, y, z;
} Dim3;

typedef struct {
    size_t width, height, depth; // the first in bytes, or for an array in elements
} HipExtent;

typedef struct {
    size_t x, y, z;
} HipPosition;

typedef struct {
    void *pointer;
    size_t pitch, width, height;
} HipPitchedPointer;

typedef enum {
    COPY_HOST_TO_HOST,
    COPY_HOST_TO_DEVICE,
    COPY_DEVICE_TO_HOST,
    COPY_DEVICE_TO_DEVICE,
    COPY_DEFAULT,
    COPY_DEVICE_TO_DEVICE_NO_CU = 1024
} HipCopyKind;

// As ROCm 6 numbers them; memory_type_number gives a program's own.
typedef enum {
    MEMORY_TYPE_UNREGISTERED,
    MEMORY_TYPE_HOST,
    MEMORY_TYPE_DEVICE,
    MEMORY_TYPE_MANAGED,
    MEMORY_TYPE_ARRAY = 10,
    MEMORY_TYPE_UNIFIED
} HipMemoryType;

typedef struct HipArray HipArray;

typedef struct {
    HipArray *from_array;
    HipPosition from_position;
    HipPitchedPointer from;
    HipArray *to_array;
    HipPosition to_position;
    HipPitchedPointer to;
    HipExtent extent;
    HipCopyKind kind;
} HipCopy3D;

typedef struct {
    void *to;
    uint32_t element_size;
    size_t height, pitch;
    uint32_t value;
    size_t width;
} HipFillParameters;

typedef struct {
    Dim3 block;
    void **extra;
    const void *function;
    Dim3 grid;
    void **arguments;
    uint32_t lds_bytes;
} HipKernelParameters;

enum { ALLOCATION_PINNED = 1, LOCATION_DEVICE = 1, LOCATION_HOST = 2 };

typedef struct {
    int type, device;
} HipLocation;

typedef struct {
    int type, handle_types;
    HipLocation location;
    uint64_t unused[9];
} HipPoolProperties;

typedef struct {
    HipPoolProperties pool;
    const void *accesses;
    size_t access_count, size;
    void *pointer;
} HipAllocateParameters;

typedef struct {
    void (*function)(void *data);
    void *data;
} HipHostParameters;
