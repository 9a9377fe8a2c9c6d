// Runs the program that $WAVESIM names, and other tools, in a temporary folder.
#pragma once

#include <cjson/cJSON.h>
#include <glib.h>
#include <stdint.h>

// Removed, with all that it holds, when it is freed.
typedef struct {
    char *path;
} Folder;

Folder *folder_new(void);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

// The name may have folders in it, which writing makes.
char *folder_path(const Folder *folder, const char *name);
void folder_write(const Folder *folder, const char *name, const char *text);
void folder_write_bytes(const Folder *folder, const char *name, const void *bytes, size_t size);

// NULL if there is no such file. size may be NULL.
char *folder_read(const Folder *folder, const char *name, size_t *size);

typedef struct {
    int status; // the exit status, or 128 and the signal
    char *out, *err;
    cJSON *json; // out, parsed; NULL if it is not JSON
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

// The arguments end with NULL. With a NULL folder it runs in the project's root.
G_GNUC_NULL_TERMINATED Outcome *run_wavesim(const Folder *folder, ...);

// A shell command, in which $WAVESIM is the program: for pipes, redirections and compilers.
G_GNUC_PRINTF(2, 3) Outcome *run_shell(const Folder *folder, const char *format, ...);

// The same, for a command that must succeed.
G_GNUC_PRINTF(2, 3) void prepare_with_shell(const Folder *folder, const char *format, ...);

// The value at a path such as "findings.0.rule", or NULL. The other two fail the test without it.
const cJSON *json_at(const cJSON *root, const char *path);
const char *json_text_at(const cJSON *root, const char *path);
double json_number_at(const cJSON *root, const char *path);
