// Runs llvm-mc, under limits on its time and memory.
#pragma once

#include "sim/load/text/mend.h"

// It has either the object or the rest.
typedef struct {
    GBytes *object;
    char *complaints;   // the first few, with the places in the user's files
    GArray *rejections; // Rejection, one for each error
} Assembled;

// flags is NULL-terminated. Fails only if the assembler could not give a verdict.
bool assembler_run(const char *path, const Source *source, char *const *flags, Assembled *result,
                   GError **error);
void assembled_clear(Assembled *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assembled, assembled_clear)
