// The buffers of a launch description.
#pragma once

#include "sim/load/launch/reader.h"

#define BUFFER_KEYS                                                                    \
    "buffer", "count", "init", "file", "seed", "range", "save", "expect", "tolerance", \
        "relative_tolerance"

// Adds the buffer that an object with BUFFER_KEYS declares, unless it is there already.
bool buffer_read(PlanReader *reader, const JsonNode *node, const char *label, uint32_t *index,
                 GError **error);

// Adds those of the "buffers" table, which may point to each other in any order.
bool buffers_read_table(PlanReader *reader, const JsonNode *table, GError **error);

// The buffer that the node's text names.
bool buffer_find(const PlanReader *reader, const JsonNode *name, uint32_t *index, GError **error);
