#include "sim/load/text/tags.h"

#include "sim/load/descriptor.h"
#include "sim/load/text/inlining.h"

#include <string.h>

typedef struct {
    uint64_t address;
    const Tag *tag;
} PlacedTag;

static int compare_placed(const void *a, const void *b)
{
    uint64_t left = ((const PlacedTag *)a)->address;
    uint64_t right = ((const PlacedTag *)b)->address;
    return (left > right) - (left < right);
}

// By address, and for one address in the order of assembly.
static GArray *place_tags(const Source *source, const GArray *markers)
{
    GArray *placed = g_array_sized_new(FALSE, FALSE, sizeof(PlacedTag), markers->len);
    for (guint i = 0; i < markers->len; i++) {
        const Reference *marker = &g_array_index(markers, Reference, i);
        if (!g_str_has_prefix(marker->name, TAG_PREFIX))
            continue;
        uint64_t number = g_ascii_strtoull(marker->name + strlen(TAG_PREFIX), NULL, 10);
        if (number < source->tags->len) {
            PlacedTag entry = {marker->address, &g_array_index(source->tags, Tag, number)};
            g_array_append_val(placed, entry);
        }
    }
    g_array_sort(placed, compare_placed);
    return placed;
}

// Of lines at one address only the last made code. Those before it are left out.
static bool makes_code(const GArray *placed, guint index)
{
    const PlacedTag *entry = &g_array_index(placed, PlacedTag, index);
    for (const PlacedTag *next = entry + 1;
         ++index < placed->len && next->address == entry->address; next++) {
        if (next->tag->kind != LINE_OTHER)
            return false;
    }
    return true;
}

static void cover_stray_code(Program *program, const GArray *placed, uint32_t wave_size)
{
    GArray *functions = program->functions;
    guint declared = functions->len;
    guint next = 0; // the first declared function that starts after the tag
    uint64_t covered = 0;
    for (guint i = 0; i < placed->len; i++) {
        const PlacedTag *entry = &g_array_index(placed, PlacedTag, i);
        for (;
             next < declared && g_array_index(functions, Function, next).address <= entry->address;
             next++)
            covered = g_array_index(functions, Function, next).address +
                      g_array_index(functions, Function, next).size;
        const Segment *segment = program_segment_at(program, entry->address);
        bool is_instruction =
            entry->tag->kind == LINE_INSTRUCTION || entry->tag->kind == LINE_EXPANSION;
        if (!is_instruction || entry->address < covered || !segment || !segment->is_executable ||
            !makes_code(placed, i))
            continue;
        covered = segment->address + g_bytes_get_size(segment->bytes);
        if (next < declared)
            covered = MIN(covered, g_array_index(functions, Function, next).address);
        // A macro may write the header that stands before a kernel's code.
        bool is_header = entry->tag->kind == LINE_EXPANSION && next < declared &&
                         covered - entry->address == KERNEL_HEADER_BYTES &&
                         g_array_index(functions, Function, next).is_kernel;
        if (covered > entry->address && !is_header)
            add_plain_function(program, entry->tag->label ? entry->tag->label : UNNAMED_FUNCTION,
                               entry->address, covered - entry->address, wave_size);
    }
    program_sort_functions(program);
}

static void apply_calls(Program *program, const GArray *placed)
{
    g_autoptr(GPtrArray) files = NULL;
    uint64_t end = UINT64_MAX;
    for (guint i = placed->len; i-- > 0;) {
        const PlacedTag *entry = &g_array_index(placed, PlacedTag, i);
        const Function *function =
            entry->tag->calls ? program_function_at(program, entry->address) : NULL;
        if (!function)
            continue;
        files = files ? files : program_source_files(program);
        if (entry->address < end)
            add_commented_calls(program, entry->tag->calls, entry->address,
                                MIN(end, function->address + function->size), files);
        end = entry->address;
    }
    program_link_inlined_calls(program);
}

static bool apply_defects(Program *program, const GArray *placed)
{
    for (guint i = 0; i < placed->len; i++) {
        const PlacedTag *entry = &g_array_index(placed, PlacedTag, i);
        if (!entry->tag->defect.reason)
            continue;
        Function *function = (Function *)program_function_at(program, entry->address);
        if (!function)
            return false;
        program_set_defect(program, function, entry->tag->defect);
    }
    return true;
}

// Such an operand assembles, as a constant for the linker to fill in.
static void reject_undefined(const Program *program, const Source *source, const GArray *placed,
                             GArray *rejections)
{
    const Tag *tag = NULL;
    guint next = 0;
    for (guint i = 0; i < program->imports->len; i++) {
        const Import *import = &g_array_index(program->imports, Import, i);
        for (; next < placed->len &&
               g_array_index(placed, PlacedTag, next).address <= import->address;
             next++) {
            const Tag *passed = g_array_index(placed, PlacedTag, next).tag;
            tag = passed->kind != LINE_OTHER ? passed : tag;
        }
        if (!import->is_bare || !tag || tag->kind == LINE_DATA ||
            g_hash_table_contains(source->externals, import->symbol))
            continue;
        Rejection rejection = {
            tag->line,
            g_strdup_printf("'%s' is neither a register nor a defined symbol: correct it, give it "
                            "with --defsym, or declare it with .extern",
                            import->symbol),
            g_strdup(import->symbol)};
        g_array_append_val(rejections, rejection);
    }
}

bool apply_tags(Program *program, const Source *source, const GArray *markers, uint32_t wave_size,
                GArray *rejections)
{
    g_autoptr(GArray) placed = place_tags(source, markers);
    for (guint i = 0; i < placed->len; i++) {
        const PlacedTag *entry = &g_array_index(placed, PlacedTag, i);
        const Tag *tag = entry->tag;
        if (tag->calls)
            continue;
        if (tag->kind == LINE_OTHER) {
            Mark mark = {entry->address, tag->mark, tag->count, tag->origin.line};
            g_array_append_val(program->marks, mark);
        } else if (makes_code(placed, i)) {
            LineRow row = {entry->address,
                           g_string_chunk_insert_const(program->strings, tag->origin.file),
                           tag->origin.line, tag->kind};
            g_array_append_val(program->lines, row);
        }
    }
    cover_stray_code(program, placed, wave_size);
    if (program_inlined_calls(program)->len == 0)
        apply_calls(program, placed);
    reject_undefined(program, source, placed, rejections);
    return apply_defects(program, placed) && apply_descriptor_defects(program, source);
}
