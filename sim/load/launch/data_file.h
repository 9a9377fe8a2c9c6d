// The files that hold a launch's data: NumPy arrays, and raw bytes.
#pragma once

#include "sim/load/launch/node.h"
#include "sim/load/launch/npy.h"
#include "sim/model/file_uses.h"

// Raw bytes give an array with no shape. `uses` may be NULL.
bool data_file_read(const JsonNode *node, FileUses *uses, NpyArray *array, GError **error);

// Refuses raw bytes that are text, unless they can be the characters that a kernel reads.
bool data_file_check_text(const JsonNode *node, GBytes *raw, ElementType type, GError **error);
