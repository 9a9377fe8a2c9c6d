#include "sim/hip/call_sites.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <execinfo.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_FRAMES = 12 };

typedef struct {
    const char *binary, *file, *text; // interned; the second is NULL without debug lines
    uint32_t line;
    uint64_t offset; // in the binary
    bool is_in_header;
} HostLine;

static bool is_hip_header(const char *file)
{
    return file != NULL && strstr(file, "include/hip/") != NULL;
}

// NULL if it has no debug information.
static Dwarf *debug_information(const char *binary)
{
    static GHashTable *opened;
    Dwarf *dwarf = NULL;
    opened = opened != NULL ? opened : g_hash_table_new(NULL, NULL);
    if (g_hash_table_lookup_extended(opened, binary, NULL, (void **)&dwarf))
        return dwarf;
    int file = open(binary, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        dwarf = dwarf_begin(file, DWARF_C_READ);
        close(file); // libdw has mapped it
    }
    g_hash_table_insert(opened, (void *)binary, dwarf);
    return dwarf;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) == 0 ? number : 0;
}

// Goes down the scopes that hold the address. The innermost call from outside the headers wins.
static void leave_inlined_headers(Dwarf_Die *scope, Dwarf_Files *files, HostLine *found)
{
    Dwarf_Die entry;
    for (int end = dwarf_child(scope, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
        bool holds = dwarf_haspc(&entry, found->offset) == 1;
        if (holds && dwarf_tag(&entry) == DW_TAG_inlined_subroutine) {
            const char *file = dwarf_filesrc(files, number_of(&entry, DW_AT_call_file), NULL, NULL);
            if (file != NULL && !is_hip_header(file)) {
                found->file = g_intern_string(file);
                found->line = (uint32_t)number_of(&entry, DW_AT_call_line);
            }
        }
        if (holds || dwarf_tag(&entry) == DW_TAG_namespace)
            leave_inlined_headers(&entry, files, found);
    }
}

// Clang writes no table from addresses to units, so each unit is asked.
static void find_line(Dwarf *dwarf, HostLine *found)
{
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        Dwarf_Line *line =
            dwarf_haspc(&unit, found->offset) == 1 ? dwarf_getsrc_die(&unit, found->offset) : NULL;
        int number = 0;
        Dwarf_Files *files;
        if (line == NULL || dwarf_lineno(line, &number) != 0)
            continue;
        found->file = g_intern_string(dwarf_linesrc(line, NULL, NULL));
        found->line = (uint32_t)number;
        if (is_hip_header(found->file) && dwarf_getsrcfiles(&unit, &files, NULL) == 0)
            leave_inlined_headers(&unit, files, found);
        return;
    }
}

static HostLine look_up(const void *address)
{
    Dl_info symbol;
    struct link_map *map = NULL;
    HostLine found = {.binary = "the program", .offset = (uintptr_t)address - 1};
    if (dladdr1(address, &symbol, (void **)&map, RTLD_DL_LINKMAP) != 0) {
        g_autofree char *own = *map->l_name ? NULL : g_file_read_link("/proc/self/exe", NULL);
        found.binary = g_intern_string(own != NULL ? own : map->l_name);
        found.offset -= map->l_addr;
        Dwarf *dwarf = debug_information(found.binary);
        if (dwarf != NULL)
            find_line(dwarf, &found);
    }
    found.file = found.line != 0 ? found.file : NULL;
    found.is_in_header = is_hip_header(found.file);
    g_autofree char *name = g_path_get_basename(found.file != NULL ? found.file : found.binary);
    g_autofree char *text = found.file != NULL
                                ? g_strdup_printf("%s:%u", name, found.line)
                                : g_strdup_printf("%s+0x%" PRIx64, name, found.offset);
    found.text = g_intern_string(text);
    return found;
}

static const HostLine *line_at(const void *address)
{
    static GHashTable *known;
    known = known != NULL ? known : g_hash_table_new(NULL, NULL);
    HostLine *line = g_hash_table_lookup(known, address);
    if (line == NULL) {
        line = g_new(HostLine, 1);
        *line = look_up(address);
        g_hash_table_insert(known, (void *)address, line);
    }
    return line;
}

const void *call_site_outside_headers(const void *return_address)
{
    if (return_address == NULL || !line_at(return_address)->is_in_header)
        return return_address;
    void *frames[MAX_FRAMES];
    int count = backtrace(frames, MAX_FRAMES);
    bool is_outside_us = false;
    for (int i = 0; i < count; i++) {
        is_outside_us |= frames[i] == return_address;
        if (is_outside_us && !line_at(frames[i])->is_in_header)
            return frames[i];
    }
    return return_address;
}

Site call_site_of(const void *address)
{
    const HostLine *line = line_at(address);
    if (line->file == NULL)
        return (Site){.file = g_strdup_printf("%s+0x%" PRIx64, line->binary, line->offset)};
    return (Site){.file = g_strdup(line->file),
                  .line = line->line,
                  .source_file = g_strdup(line->file),
                  .source_line = line->line};
}

const char *call_site_binary(const void *address)
{
    return line_at(address)->binary;
}

const char *call_site_text(const void *address)
{
    return line_at(address)->text;
}
