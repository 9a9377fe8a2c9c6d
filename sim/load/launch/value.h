// Values, as arguments, struct members, device globals and registers take them.
#pragma once

#include "sim/load/launch/reader.h"

typedef enum { VALUE_NUMBERS, VALUE_BYTES, VALUE_STRUCT, VALUE_POINTER, VALUE_LOCAL } ValueKind;

typedef struct {
    ValueKind kind;
    GByteArray *bytes;
    uint32_t alignment;
    ElementType type;     // of numbers
    uint64_t local_bytes; // of LDS, for a local; its bytes are left for the address
} LaunchValue;

void value_clear(LaunchValue *value);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaunchValue, value_clear)

// A buffer that the value declares, and does not name, is called `label`.
bool value_read(PlanReader *reader, const JsonNode *node, const char *label, LaunchValue *value,
                GError **error);

// The same, but it may also be LDS, and a list is aligned as a vector.
bool value_read_argument(PlanReader *reader, const JsonNode *node, const char *label,
                         LaunchValue *value, GError **error);

// Appends a number, or a list of them. An element may also be a value, such as a pointer.
bool value_append_elements(PlanReader *reader, const JsonNode *node, const char *label,
                           ElementType type, GByteArray *bytes, GError **error);
