#include "sim/rules/device_heap.h"

#include <string.h>

static const SlabLayout layouts[] = {{16288, 16},  {10904, 24}, {8192, 32},   {5504, 48},
                                     {4160, 64},   {2816, 96},  {2176, 128},  {1472, 192},
                                     {1280, 256},  {896, 384},  {1024, 512},  {512, 768},
                                     {1024, 1024}, {512, 1536}, {2048, 2048}, {2048, 3072}};

bool slab_layout(const uint8_t *slab, SlabLayout *layout)
{
    uint32_t kind;
    memcpy(&kind, slab, sizeof kind);
    if (kind >= G_N_ELEMENTS(layouts))
        return false;
    *layout = layouts[kind];
    return true;
}

// The library is shipped without its names, and no variable of a user's lacks one.
const Variable *heap_table_of(const Program *program)
{
    for (guint i = 0; i < program->variables->len; i++) {
        const Variable *variable = &g_array_index(program->variables, Variable, i);
        if (variable->size > G_N_ELEMENTS(layouts) * SLAB_LIST_BYTES &&
            variable->size <= HEAP_TABLE_BYTES &&
            (g_str_has_prefix(variable->name, "__unnamed_") ||
             g_str_has_prefix(variable->name, "get_heap_ptr.heap")))
            return variable;
    }
    return NULL;
}
