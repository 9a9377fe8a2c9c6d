// The files that check's operands name, folders searched.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    bool is_from_folder;
} Input;

// An array that owns its Inputs. A file comes once, whatever names it has, and in a folder assembly
// comes before what was made of it. Fails for a folder that cannot be read or holds no GPU code.
GArray *inputs_find(char *const *operands, GError **error);
