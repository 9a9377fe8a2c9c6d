// A part of a launch description that knows its place, so that a message can name it.
#pragma once

#include "sim/load/json.h"
#include "sim/model/element.h"

typedef struct {
    const char *path;   // NULL for the command line
    const char *folder; // that paths are relative to; NULL for the working folder
    GBytes *content;
    const cJSON *root;
} JsonDocument;

// A node points to its parent, which must outlive it. json is NULL for a key that is not there.
typedef struct JsonNode {
    const cJSON *json;
    const JsonDocument *document;
    const struct JsonNode *parent;
    const char *key; // NULL in a list
    uint32_t index;
} JsonNode;

JsonNode node_root(const JsonDocument *document);
JsonNode node_member(const JsonNode *object, const char *key);
JsonNode node_first(const JsonNode *parent);
JsonNode node_next(const JsonNode *sibling);

#define FOR_EACH_NODE(child, parent) \
    for (JsonNode child = node_first(parent); (child).json; (child) = node_next(&(child)))

// Sets "FILE:LINE: args[1].count: MESSAGE" or "--arg 2: count: MESSAGE", and returns false.
G_GNUC_PRINTF(3, 4) bool node_fail(const JsonNode *node, GError **error, const char *format, ...);

// Puts the place before the message of an error that is already set, and returns false.
bool node_blame(const JsonNode *node, GError **error);

// Refuses anything but an object with these NULL-terminated keys, each at most once, and "comment".
bool node_check_keys(const JsonNode *node, const char *const *keys, GError **error);

// Refuses anything but an object in which no key stands twice, or an absent node.
bool node_check_table(const JsonNode *node, GError **error);
bool node_check_list(const JsonNode *node, GError **error);

// Each of these leaves its result alone if the node is absent. A number may be written as a
// string, in decimal or hexadecimal.
bool node_text(const JsonNode *node, const char **text, GError **error);
bool node_truth(const JsonNode *node, bool *truth, GError **error);
bool node_path(const JsonNode *node, char **path, GError **error);
bool node_choice(const JsonNode *node, const char *const *choices, uint32_t *index, GError **error);
bool node_number(const JsonNode *node, long double *number, GError **error);
bool node_count(const JsonNode *node, uint64_t least, uint64_t most, uint64_t *count,
                GError **error);
bool node_element(const JsonNode *node, ElementType type, uint64_t *bits, GError **error);
