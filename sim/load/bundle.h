// Clang's offload bundles, plain and compressed, and its offload binaries.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// id is as in "hipv4-amdgcn-amd-amdhsa--gfx900:xnack-", or empty for an offload binary.
// Returns false to stop.
typedef bool (*BundleVisitor)(const char *id, GBytes *entry, void *context, GError **error);

bool bundle_starts_at(const uint8_t *bytes, size_t size);

// Visits the device entries of bundles that follow each other, with zeros between them.
bool bundles_visit(const char *path, GBytes *content, BundleVisitor visit, void *context,
                   GError **error);

// Of one in memory whose header can be trusted; 0 if none starts there.
size_t bundle_size(const void *start);
