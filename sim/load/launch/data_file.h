// The files that a launch description names for data.
#pragma once

#include "sim/load/launch/node.h"
#include "sim/load/launch/npy.h"

// Reads the file that the node names. Raw bytes become an array of u8 with no shape.
bool data_file_read(const Node *node, NpyArray *array, GError **error);
