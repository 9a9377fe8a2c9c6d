// What the parts of a launch description share while it is read into a plan.
#pragma once

#include "sim/load/launch/node.h"
#include "sim/load/load.h"
#include "sim/model/launch.h"

typedef struct PlanReader PlanReader;
struct PlanReader {
    Plan *plan;
    const LoadOptions *options;
    GHashTable *buffers_by_name;  // to the index plus one
    GHashTable *buffers_by_node;  // likewise: launches that inherit "args" share their buffers
    GHashTable *uses_by_function; // KernelUses: the code is read once for all its launches
    uint64_t value_bytes;         // spelled out so far
    // value_append_elements. A value may declare a buffer, whose elements are values again.
    bool (*append_elements)(PlanReader *reader, const JsonNode *node, const char *label,
                            ElementType type, GByteArray *bytes, GError **error);
};

// Where a launch's keys are looked up: the flags, its entry of "launches", then the top level.
enum { LAYER_FLAGS, LAYER_ENTRY, LAYER_TOP, LAYER_COUNT };

typedef struct {
    JsonNode layers[LAYER_COUNT];
} Settings;

// If no layer has the key, the node is absent.
static inline JsonNode setting(const Settings *settings, const char *key)
{
    JsonNode node = node_member(&settings->layers[0], key);
    for (uint32_t i = 1; i < LAYER_COUNT && !node.json; i++)
        node = node_member(&settings->layers[i], key);
    return node;
}
