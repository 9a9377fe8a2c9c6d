// Writes a file of any size so that it is replaced only by a complete one.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// Errors of the stream need not be looked for. Returns false for any other.
typedef bool (*FileWriter)(FILE *file, const void *content);

bool replace_file(const char *path, FileWriter write, const void *content, GError **error);
