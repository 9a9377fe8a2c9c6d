#include "sim/load/elf/elf_file.h"
#include "sim/load/input.h"

#include <string.h>

static bool is_named_as_assembly(const char *path)
{
    static const char *const suffixes[] = {".s", ".S", ".asm", ".amdgcn", ".isa", ".gcn", NULL};
    const char *const *suffix = suffixes;
    while (*suffix && !g_str_has_suffix(path, *suffix))
        suffix++;
    return *suffix != NULL;
}

static bool mentions(GBytes *content, const char *word)
{
    size_t size;
    const void *bytes = g_bytes_get_data(content, &size);
    return memmem(bytes, size, word, strlen(word)) != NULL;
}

// A damaged file counts, so that it is reported rather than passed over.
static bool elf_has_gpu_code(const char *path, GBytes *content)
{
    g_autoptr(ElfFile) file = elf_file_open(path, content, NULL);
    for (size_t i = 0; file && i < file->section_count; i++) {
        if (elf_section_holds_bundles(&file->sections[i]))
            return true;
    }
    return !file || file->header.e_machine == EM_AMDGPU;
}

// Host assembly has the same suffixes.
static bool is_gpu_assembly(const char *path, GBytes *content)
{
    static const char *const signs[] = {".amdgcn_target", ".amd_amdgpu_isa", ".amdhsa_kernel",
                                        "s_endpgm",       "S_ENDPGM",        "s_setpc_b64",
                                        "s_waitcnt",      "s_wait_",         NULL};
    if (!is_named_as_assembly(path))
        return false;
    const char *const *sign = signs;
    while (*sign && !mentions(content, *sign))
        sign++;
    return *sign != NULL;
}

bool load_recognises(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GBytes) content = load_bytes(path, NULL);
    if (!content)
        return true;
    switch (input_kind(content)) {
    case INPUT_ELF:
        return elf_has_gpu_code(path, content);
    case INPUT_ARCHIVE:
        return mentions(content, ".hip_fatbin") || mentions(content, "amdhsa.kernels");
    case INPUT_BUNDLE:
        return true;
    case INPUT_TEXT:
        return is_gpu_assembly(path, content);
    case INPUT_FOREIGN:
        return is_named_as_assembly(path);
    default:
        return false;
    }
}
