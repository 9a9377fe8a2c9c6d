// Where a command's result goes: to a file, or for NULL and "-" to standard output.
#pragma once

#include "sim/model/file_uses.h"
#include "sim/model/output_file.h"

// All that the command has read so far, and all that it is going to write.
FileUses *command_files(void);

// Adds an output to them. Every flag that names one must.
void output_declare(const char *path, const char *flag);

// For a result that is written piece by piece.
OutputFile *output_open(const char *path, GError **error);
bool output_commit(OutputFile *file, GError **error);

bool output_write(const char *path, const char *bytes, size_t size, GError **error);

// Only on a terminal, and not under NO_COLOR.
bool output_wants_colour(const char *path);
