#include "sim/load/elf/debug_lines.h"

#include "sim/load/elf/elf_file.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { DEEPEST_SCOPE = 256 };

// One sequence may end where the next starts, so the end, which has no line, goes first.
static int compare_rows(const void *a, const void *b)
{
    const LineRow *left = a;
    const LineRow *right = b;
    if (left->address != right->address)
        return left->address < right->address ? -1 : 1;
    return (left->file != NULL) - (right->file != NULL);
}

static void add_row(Program *program, Dwarf_Line *line)
{
    Dwarf_Addr address;
    int number;
    bool is_end;
    const char *file = dwarf_linesrc(line, NULL, NULL);
    if (dwarf_lineaddr(line, &address) != 0 || dwarf_lineno(line, &number) != 0 ||
        dwarf_lineendsequence(line, &is_end) != 0)
        return;
    LineRow row = {.address = address};
    if (file && !is_end) {
        row.file = g_string_chunk_insert_const(program->strings, file);
        row.line = MAX(number, 0);
    }
    g_array_append_val(program->source_lines, row);
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) == 0 ? number : 0;
}

static void add_call(Program *program, Dwarf_Die *entry, Dwarf_Files *files, uint32_t depth)
{
    const char *file = dwarf_filesrc(files, number_of(entry, DW_AT_call_file), NULL, NULL);
    if (!file)
        return;
    InlinedCall call = {.place = {g_string_chunk_insert_const(program->strings, file),
                                  (uint32_t)number_of(entry, DW_AT_call_line)},
                        .depth = depth};
    Dwarf_Addr base;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &call.address, &call.end)) > 0;)
        g_array_append_val(program->inlined_calls, call);
}

static void add_calls_within(Program *program, Dwarf_Die *scope, Dwarf_Files *files, uint32_t depth,
                             uint32_t nesting)
{
    Dwarf_Die entry;
    if (nesting == DEEPEST_SCOPE || dwarf_child(scope, &entry) != 0)
        return;
    do {
        int tag = dwarf_tag(&entry);
        bool is_call = tag == DW_TAG_inlined_subroutine;
        if (is_call)
            add_call(program, &entry, files, depth);
        if (is_call || tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block ||
            tag == DW_TAG_namespace)
            add_calls_within(program, &entry, files, depth + is_call, nesting + 1);
    } while (dwarf_siblingof(&entry, &entry) == 0);
}

static void add_inlined_calls(Program *program, Dwarf *dwarf)
{
    Dwarf_Die root;
    Dwarf_Files *files;
    for (Dwarf_CU *unit = NULL;
         dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0;) {
        if (dwarf_getsrcfiles(&root, &files, NULL) == 0)
            add_calls_within(program, &root, files, 0, 0);
    }
    program_link_inlined_calls(program);
}

void add_debug_lines(Program *program, GBytes *content)
{
    // libdw unpacks compressed sections in place, so it gets a copy.
    size_t size;
    const void *bytes = g_bytes_get_data(content, &size);
    g_autoptr(GBytes) copy = g_bytes_new(bytes, size);
    g_autoptr(ElfFile) file = elf_file_open(program->path, copy, NULL);
    Dwarf *dwarf = file ? dwarf_begin_elf(file->elf, DWARF_C_READ, NULL) : NULL;
    if (!dwarf)
        return;
    Dwarf_CU *unit = NULL;
    Dwarf_Lines *lines;
    size_t count;
    for (Dwarf_Off at = 0;
         dwarf_next_lines(dwarf, at, &at, &unit, NULL, NULL, &lines, &count) == 0;) {
        for (size_t i = 0; i < count; i++)
            add_row(program, dwarf_onesrcline(lines, i));
    }
    add_inlined_calls(program, dwarf);
    dwarf_end(dwarf);
    g_array_sort(program->source_lines, compare_rows);
}
