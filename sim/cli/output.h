// Where a command's result goes: to a file, or for NULL and "-" to standard output.
#pragma once

#include "sim/model/output_file.h"

// For a result that is written piece by piece.
OutputFile *output_open(const char *path, GError **error);

bool output_write(const char *path, const char *bytes, size_t size, GError **error);

// Only on a terminal, and not under NO_COLOR.
bool output_wants_colour(const char *path);
