// One launch while it is read, and the steps that read it, in their order.
#pragma once

#include "sim/load/launch/reader.h"
#include "sim/load/launch/triton.h"

typedef struct {
    PlanReader *reader;
    const Settings *settings;
    Launch *launch;
    TritonKernel triton;
    uint64_t lds_bytes; // laid out so far
} LaunchBuilder;

bool builder_read_geometry(LaunchBuilder *builder, GError **error);
bool builder_read_arguments(LaunchBuilder *builder, GError **error);
bool builder_read_presets(LaunchBuilder *builder, GError **error);

// Adds the kernel's arguments and a command to copy to the error's message, and returns false.
bool builder_add_usage(const LaunchBuilder *builder, GError **error);

// The explicit parameters, but for those that Triton's launcher would pass.
GPtrArray *builder_own_parameters(const LaunchBuilder *builder);

// Like node_blame() and node_fail(), for a fault of the launch as a whole. Both return false.
bool builder_blame(const LaunchBuilder *builder, GError **error);
G_GNUC_PRINTF(3, 4)
bool builder_fail(const LaunchBuilder *builder, GError **error, const char *format, ...);
