// One launch while it is read, and the steps that read it, in their order.
#pragma once

#include "sim/load/launch/reader.h"
#include "sim/load/launch/triton.h"

typedef struct {
    Reader *reader;
    const Settings *settings;
    Launch *launch;
    TritonKernel triton;
    uint64_t lds_bytes; // laid out so far
} LaunchDraft;

bool draft_read_geometry(LaunchDraft *draft, GError **error);
bool draft_read_arguments(LaunchDraft *draft, GError **error);
bool draft_read_presets(LaunchDraft *draft, GError **error);

// Adds the kernel's arguments and a command to copy to the error's message, and returns false.
bool draft_add_usage(const LaunchDraft *draft, GError **error);

// The explicit parameters, but for those that Triton's launcher would pass.
GPtrArray *draft_own_parameters(const LaunchDraft *draft);

// Like node_blame() and node_fail(), for a fault of the launch as a whole. Both return false.
bool draft_blame(const LaunchDraft *draft, GError **error);
G_GNUC_PRINTF(3, 4)
bool draft_fail(const LaunchDraft *draft, GError **error, const char *format, ...);
