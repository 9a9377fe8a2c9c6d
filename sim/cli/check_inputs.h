// The files that check's operands name, folders searched.
#pragma once

#include "sim/load/load.h"

typedef struct {
    char *path;
    bool is_from_folder;
} Input;

// An array that owns its Inputs. A file comes once, whatever names it has. The other files of
// folders are counted in passed_over. Fails for a folder that cannot be read or holds no GPU code.
GArray *inputs_find(char *const *operands, const LoadOptions *options, uint64_t *passed_over,
                    GError **error);
