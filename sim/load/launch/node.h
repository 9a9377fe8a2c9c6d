// A part of a launch description that knows its place, so that a message can name it.
#pragma once

#include "sim/load/json.h"
#include "sim/model/element.h"

typedef struct {
    const char *path;   // NULL for the command line
    const char *folder; // that paths are relative to; NULL for the working folder
    GBytes *content;
    const cJSON *root;
} Origin;

// A node points to its parent, which must outlive it. json is NULL for a key that is not there.
typedef struct Node {
    const cJSON *json;
    const Origin *origin;
    const struct Node *parent;
    const char *key; // NULL in a list
    uint32_t index;
} Node;

Node node_root(const Origin *origin);
Node node_member(const Node *object, const char *key);
Node node_first(const Node *parent);
Node node_next(const Node *sibling);

#define FOR_EACH_NODE(child, parent) \
    for (Node child = node_first(parent); (child).json; (child) = node_next(&(child)))

// Sets "FILE:LINE: args[1].count: MESSAGE" or "--arg 2: count: MESSAGE", and returns false.
G_GNUC_PRINTF(3, 4) bool node_fail(const Node *node, GError **error, const char *format, ...);

// Puts the place before the message of an error that is already set, and returns false.
bool node_blame(const Node *node, GError **error);

// Refuses anything but an object with these NULL-terminated keys, each at most once, and "comment".
bool node_check_keys(const Node *node, const char *const *keys, GError **error);

// Refuses anything but an object in which no key stands twice, or an absent node.
bool node_check_table(const Node *node, GError **error);
bool node_check_list(const Node *node, GError **error);

// Each of these leaves its result alone if the node is absent. A number may be written as a
// string, in decimal or hexadecimal.
bool node_text(const Node *node, const char **text, GError **error);
bool node_path(const Node *node, char **path, GError **error);
bool node_choice(const Node *node, const char *const *choices, uint32_t *index, GError **error);
bool node_number(const Node *node, long double *number, GError **error);
bool node_count(const Node *node, uint64_t least, uint64_t most, uint64_t *count, GError **error);
bool node_element(const Node *node, ElementType type, uint64_t *bits, GError **error);
