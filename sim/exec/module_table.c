// The table of scratch descriptors behind a module's image.
#include "sim/exec/module.h"

#include <string.h>

static uint64_t image_size(const Program *program)
{
    const GArray *segments = program->segments;
    const Segment *last =
        segments->len > 0 ? &g_array_index(segments, Segment, segments->len - 1) : NULL;
    return last != NULL ? last->address + last->size : 0;
}

uint64_t module_table_offset(const Program *program)
{
    return (image_size(program) / SCRATCH_TABLE_BYTES + 1) * SCRATCH_TABLE_BYTES;
}

void module_set_table(Module *module, const uint32_t *words)
{
    uint64_t offset = module_table_offset(module->program);
    module->image->size =
        words != NULL ? offset + SCRATCH_TABLE_BYTES : image_size(module->program);
    if (words != NULL)
        memcpy(module->image->host + offset, words, SCRATCH_TABLE_BYTES);
}
