// A file that is replaced only by a complete one.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream; // write here; commit catches every failed write
    char *name;
    char *destination, *temporary; // NULL where the stream is written in place
    bool is_borrowed;
    bool changes_owner; // the temporary file could not be given the old one's
} OutputFile;

// A link is followed, a replaced file keeps its owner and permissions, and a device or pipe is
// written in place. A process has one open at a time.
OutputFile *output_file_open(const char *path, GError **error);

// The same interface over a stream that stays open.
OutputFile *output_file_borrow(FILE *stream, const char *name);

bool output_file_commit(OutputFile *file, GError **error);

// Without a commit, the old file stays as it was.
void output_file_free(OutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputFile, output_file_free)

// For a signal handler: removes the temporary file of the one that is open.
void output_file_remove_unfinished(void);
