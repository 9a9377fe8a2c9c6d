#include "sim/load/launch/data_file.h"

#include "sim/load/load.h"

bool data_file_read(const Node *node, NpyArray *array, GError **error)
{
    g_autofree char *path = NULL;
    if (!node_path(node, &path, error))
        return false;
    g_autoptr(GBytes) content = load_bytes(path, error);
    if (!content)
        return node_blame(node, error);
    if (npy_is_named(path) || npy_has_magic(content))
        return npy_parse(path, content, array, error) || node_blame(node, error);
    *array = (NpyArray){.type = ELEMENT_U8, .data = g_steal_pointer(&content)};
    return true;
}
