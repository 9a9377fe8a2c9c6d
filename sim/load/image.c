#include "sim/load/image.h"

#include "sim/load/bundle.h"
#include "sim/load/bytes.h"
#include "sim/load/input.h"

#include <elf.h>

static size_t elf_size(const uint8_t *bytes)
{
    Elf64_Ehdr header;
    memcpy(&header, bytes, sizeof header);
    size_t size = header.e_shoff + (size_t)header.e_shnum * sizeof(Elf64_Shdr);
    for (uint32_t i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section;
        memcpy(&section, bytes + header.e_shoff + i * sizeof section, sizeof section);
        if (section.sh_type != SHT_NOBITS)
            size = MAX(size, section.sh_offset + section.sh_size);
    }
    return MAX(size, sizeof header);
}

size_t image_size(const void *start)
{
    if (strncmp(start, ELFMAG, SELFMAG) == 0)
        return elf_size(start);
    size_t size = bundle_size(start);
    return size > 0 ? size : strlen(start);
}

static void add_target(GPtrArray *targets, const Target *target)
{
    if (target != NULL && !g_ptr_array_find(targets, target, NULL))
        g_ptr_array_add(targets, (void *)target);
}

static bool add_entry(G_GNUC_UNUSED const char *id, GBytes *entry, void *targets,
                      G_GNUC_UNUSED GError **error)
{
    const Elf64_Ehdr *header = g_bytes_get_region(entry, sizeof *header, 0, 1);
    if (header != NULL && input_kind(entry) == INPUT_ELF)
        add_target(targets,
                   target_by_elf_machine(((const uint8_t *)header)[offsetof(Elf64_Ehdr, e_flags)]));
    return true;
}

GPtrArray *image_targets(GBytes *image)
{
    GPtrArray *targets = g_ptr_array_new();
    if (input_kind(image) == INPUT_BUNDLE)
        bundles_visit("", image, add_entry, targets, NULL);
    else
        add_entry("", image, targets, NULL);
    return targets;
}

// Code for the very processor beats generic code, and XNACK is off unless only it has code.
static uint32_t rank_of(const Program *program)
{
    return 2 * !target_is_generic(program->target) + (program->xnack != SETTING_ON);
}

static bool keep_best(Program *program, void *data, G_GNUC_UNUSED GError **error)
{
    Program **best = data;
    bool is_better = *best == NULL || rank_of(program) > rank_of(*best);
    program_free(is_better ? *best : program);
    *best = is_better ? program : *best;
    return true;
}

Program *image_load(const char *path, GBytes *image, const char *mcpu, GError **error)
{
    Program *best = NULL;
    if (!load_content(path, image, &(LoadOptions){.mcpu = mcpu}, keep_best, &best, error))
        g_clear_pointer(&best, program_free);
    return best;
}
