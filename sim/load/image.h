// Code that a program hands over in memory, with no size: a code object, a bundle or assembly.
#pragma once

#include "sim/load/load.h"
#include "sim/load/target_id.h"

// From its own headers, which must be sound. What is of no known kind is taken for text.
size_t image_size(const void *start);

// The Targets that it has code for, each once. It is not loaded for this.
GPtrArray *image_targets(GBytes *image);

// Of the programs that run on `mcpu`, the one that a driver would pick.
Program *image_load(const char *path, GBytes *image, const char *mcpu, GError **error);
