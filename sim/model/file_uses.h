// The files that one command reads and writes, so that no output replaces an input or another
// output. A file is known by its device and inode, whatever path or link names it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FileUses FileUses;

FileUses *file_uses_new(void);
void file_uses_free(FileUses *uses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileUses, file_uses_free)

// In any order and on any thread. A NULL `uses` or path, a device and a pipe are passed over.
// "-" is read from standard input. `writer` is the flag or key that names the output.
void file_uses_read(FileUses *uses, const char *path);
void file_uses_write(FileUses *uses, const char *path, const char *writer);

// Fails if a file that is to be written has another use. Call it before writing.
bool file_uses_check(FileUses *uses, GError **error);

// An input that is meant to be updated is declared only as an output.
bool is_same_file(const char *a, const char *b);
