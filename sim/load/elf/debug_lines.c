#include "sim/load/elf/debug_lines.h"

#include "sim/load/elf/elf_file.h"

#include <elfutils/libdw.h>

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
    dwarf_end(dwarf);
    g_array_sort(program->source_lines, compare_rows);
}
