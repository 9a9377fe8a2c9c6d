// The device's properties, as a structure of either layout and as attributes.
#include "sim/hip/allocations.h"
#include "sim/hip/array.h"
#include "sim/hip/machine.h"
#include "sim/load/limits.h"

#include <string.h>

enum { NONE = -1, OLD_BYTES = 792, NEW_BYTES = 1472, NAME_BYTES = 256, MAX_PROPERTIES = 80 };
enum {
    OLD_TARGET_NAME = 396,
    NEW_TARGET_NAME = 1160,
    NEW_UUID = 256,
    LAST_STANDARD_ATTRIBUTE = 91
};
enum { FIRST_AMD_ATTRIBUTE = 10000, LAST_AMD_ATTRIBUTE = 10020 };
// hipDeviceArch_t: all kinds of atomic, doubles, votes, shuffles, system fences and 3D grids.
enum { ARCHITECTURE_BITS = 0x097ff };

static const char UUID[] = "wavesim-device0"; // 16 bytes

// What is not listed is zero.
typedef struct {
    int16_t attribute;
    int16_t old_offset, new_offset; // in hipDeviceProp_tR0000 and R0600
    uint8_t size;
    uint64_t value;
} Property;

typedef struct {
    Property at[MAX_PROPERTIES];
} Properties;

static Properties properties(void)
{
    const Device *device = machine_device();
    const Target *target = device->target;
    const Resources *resources = &target->resources;
    uint64_t lanes = target_default_wave_size(target);
    uint64_t khz = (uint64_t)(device->clock_mhz * 1000);
    uint64_t items = MIN(resources->waves_per_simd * SIMDS_PER_UNIT * lanes, 2 * MAX_BLOCK_ITEMS);
    // Programs compute the bandwidth from these two, for memory of double data rate.
    uint64_t bus_bits = 4096;
    uint64_t memory_khz = (uint64_t)(device->dram.read_gb_s * 1e6 * 8 / 2 / (double)bus_bits);
    return (Properties){{
        {84, 256, 288, 8, machine_memory_bytes()},
        {74, 264, 296, 8, resources->lds_per_group},
        {75, NONE, 696, 8, resources->lds_per_group},
        {76, NONE, 640, 8, resources->lds_per_group},
        {10002, 376, 1416, 8, resources->lds_per_group},
        {71, 272, 304, 4, 65536}, // registers a block
        {72, NONE, 648, 4, 65536},
        {10019, NONE, NONE, 4, target_has(target, FEATURE_UNIFIED_AGPRS) ? 512 : 256},
        {87, 276, 308, 4, lanes},
        {56, 280, 320, 4, MAX_BLOCK_ITEMS},
        {26, 284, 324, 4, MAX_BLOCK_ITEMS},
        {27, 288, 328, 4, MAX_BLOCK_ITEMS},
        {28, 292, 332, 4, MAX_BLOCK_ITEMS},
        {29, 296, 336, 4, INT32_MAX}, // the grid
        {30, 300, 340, 4, runtime.rocm_major < 6 ? INT32_MAX : 65536},
        {31, 304, 344, 4, runtime.rocm_major < 6 ? INT32_MAX : 65536},
        {5, 308, 348, 4, khz},
        {10000, 352, 1424, 4, khz},     // of clock()
        {10017, NONE, NONE, 4, 100000}, // of wall_clock64()
        {60, 312, 608, 4, memory_khz},
        {59, 316, 612, 4, bus_bits},
        {83, 320, 352, 8, INT32_MAX}, // constant memory
        {23, 328, 360, 4, machine_capability().major},
        {61, 332, 364, 4, machine_capability().minor},
        {10003, 392, NONE, 4, g_ascii_strtoull(target->name + 3, NULL, 10)},
        {63, 336, 388, 4, device_unit_count(device)},
        {10015, NONE, NONE, 4, device_unit_count(device)},
        {10018, NONE, NONE, 4, device->dies},
        {19, 340, 616, 4, (uint64_t)device->l2.kib * 1024},
        {57, 344, 624, 4, items},
        {25, NONE, 712, 4, items / lanes},
        {NONE, 356, 1428, 4, ARCHITECTURE_BITS},
        {67, 368, 584, 4, 1},              // the PCI bus
        {58, 712, 312, 8, INT32_MAX},      // the greatest pitch
        {81, 720, 368, 8, 256},            // alignment of a texture
        {82, 728, 376, 8, 256},            // and of a pitch
        {39, 668, 408, 4, MAX_ARRAY_SIDE}, // the sizes of arrays
        {41, 664, 416, 4, INT32_MAX},
        {43, 672, 420, 4, MAX_ARRAY_SIDE},
        {44, 676, 424, 4, MAX_ARRAY_SIDE},
        {49, 680, 456, 4, MAX_ARRAY_SIDE},
        {50, 684, 460, 4, MAX_ARRAY_SIDE},
        {51, 688, 464, 4, MAX_ARRAY_DEPTH},
        {8, 360, 576, 4, true},       // concurrent kernels
        {12, NONE, 384, 4, true},     // copies overlap them
        {2, NONE, 600, 4, 2},         // on so many engines
        {3, 388, 400, 4, true},       // it can map host memory
        {4, NONE, 684, 4, true},      // at the host's own address
        {90, NONE, 728, 4, true},     // and register it
        {15, NONE, 664, 4, true},     // and do atomics on it
        {85, NONE, 604, 4, true},     // unified addressing
        {24, 772, 652, 4, true},      // managed memory
        {9, 780, 676, 4, true},       // with concurrent access
        {10, 656, 688, 4, true},      // cooperative launches
        {78, NONE, 628, 4, true},     // stream priorities
        {14, NONE, 632, 4, true},     // L1 caches global memory
        {20, NONE, 636, 4, true},     // and scratch
        {88, NONE, 744, 4, true},     // memory pools
        {89, NONE, NONE, 4, true},    // virtual memory
        {10013, NONE, NONE, 4, true}, // waits for values
    }};
}

static HipError give_structure(char *out, int device, bool is_new)
{
    TRY(out != NULL ? check_device(device) : hipErrorInvalidValue);
    memset(out, 0, is_new ? NEW_BYTES : OLD_BYTES);
    Properties all = properties();
    for (const Property *property = all.at; property->size != 0; property++) {
        int offset = is_new ? property->new_offset : property->old_offset;
        if (offset != NONE)
            memcpy(out + offset, &property->value, property->size);
    }
    g_strlcpy(out, machine_product(), NAME_BYTES);
    g_strlcpy(out + (is_new ? NEW_TARGET_NAME : OLD_TARGET_NAME), runtime.target, NAME_BYTES);
    if (is_new)
        memcpy(out + NEW_UUID, UUID, sizeof UUID);
    return hipSuccess;
}

HIP(hipGetDeviceProperties, (char *out, int device), give_structure(out, device, false))
HIP(hipGetDevicePropertiesR0000, (char *out, int device), give_structure(out, device, false))
HIP(hipGetDevicePropertiesR0600, (char *out, int device), give_structure(out, device, true))

static HipError give_attribute(int *value, int attribute, int device)
{
    TRY(value != NULL ? check_device(device) : hipErrorInvalidValue);
    if ((attribute < 0 || attribute > LAST_STANDARD_ATTRIBUTE) &&
        (attribute < FIRST_AMD_ATTRIBUTE || attribute > LAST_AMD_ATTRIBUTE))
        return hipErrorInvalidValue;
    Properties all = properties();
    const Property *property = all.at;
    while (property->size != 0 && property->attribute != attribute)
        property++;
    return GIVE(value, (int)MIN(property->value, INT32_MAX));
}

HIP(hipDeviceGetAttribute, (int *value, int attribute, int device),
    give_attribute(value, attribute, device))

static HipError give_capability(int *major, int *minor, int device)
{
    enum { MAJOR = 23, MINOR = 61 };
    TRY(give_attribute(major, MAJOR, device));
    return give_attribute(minor, MINOR, device);
}

static HipError give_text(char *out, int size, int device, const char *text)
{
    TRY(check_device(device));
    if (out == NULL || size <= 0)
        return hipErrorInvalidValue;
    g_strlcpy(out, text, (size_t)size);
    return hipSuccess;
}

static HipError give_uuid(char *out, int device)
{
    TRY(out != NULL ? check_device(device) : hipErrorInvalidValue);
    memcpy(out, UUID, sizeof UUID);
    return hipSuccess;
}

#define PCI_BUS_ID "0000:01:00.0"

HIP(hipDeviceComputeCapability, (int *major, int *minor, int device),
    give_capability(major, minor, device))
HIP(hipDeviceGetName, (char *name, int size, int device),
    give_text(name, size, device, machine_product()))
HIP(hipDeviceGetPCIBusId, (char *id, int size, int device), give_text(id, size, device, PCI_BUS_ID))
HIP(hipDeviceGetByPCIBusId, (int *device, const char *id),
    id != NULL && g_str_has_prefix(id, "0000:01:00") ? GIVE(device, 0) : hipErrorInvalidValue)
HIP(hipDeviceGetUuid, (char *uuid, int device), give_uuid(uuid, device))
HIP(hipDeviceTotalMem, (size_t *bytes, int device),
    device == 0 ? GIVE(bytes, machine_memory_bytes()) : hipErrorInvalidDevice)

static HipError give_memory(size_t *free_bytes, size_t *total_bytes)
{
    if (free_bytes != NULL)
        *free_bytes = machine_memory_bytes() - allocations_device_bytes();
    if (total_bytes != NULL)
        *total_bytes = machine_memory_bytes();
    return hipSuccess;
}

HIP(hipMemGetInfo, (size_t *free_bytes, size_t *total_bytes), give_memory(free_bytes, total_bytes))
