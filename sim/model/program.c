#include "sim/model/program.h"

#include "sim/model/address_space.h"

#include <string.h>

static GArray *array_new(guint element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void segment_clear(void *segment)
{
    g_bytes_unref(((Segment *)segment)->bytes);
}

static void function_clear(void *function)
{
    g_clear_pointer(&((Function *)function)->parameters, g_array_unref);
}

Program *program_new(const char *path, const Target *target)
{
    Program *program = g_new(Program, 1);
    *program = (Program){
        .path = g_strdup(path),
        .target = target,
        .base = PROGRAM_ADDRESS,
        .fixups = array_new(sizeof(Fixup), NULL),
        .segments = array_new(sizeof(Segment), segment_clear),
        .functions = array_new(sizeof(Function), function_clear),
        .variables = array_new(sizeof(Variable), NULL),
        .imports = array_new(sizeof(Import), NULL),
        .text = g_ptr_array_new(),
        .lines = array_new(sizeof(LineRow), NULL),
        .source_lines = array_new(sizeof(LineRow), NULL),
        .inlined_calls = array_new(sizeof(InlinedCall), NULL),
        .marks = array_new(sizeof(Mark), NULL),
        .strings = g_string_chunk_new(4096),
    };
    return program;
}

void program_free(Program *program)
{
    if (!program)
        return;
    g_free(program->path);
    g_array_unref(program->fixups);
    g_array_unref(program->segments);
    g_array_unref(program->functions);
    g_array_unref(program->variables);
    g_array_unref(program->imports);
    g_ptr_array_unref(program->text);
    g_array_unref(program->lines);
    g_array_unref(program->source_lines);
    g_array_unref(program->inlined_calls);
    g_array_unref(program->marks);
    g_clear_pointer(&program->debug_content, g_bytes_unref);
    g_string_chunk_free(program->strings);
    g_free(program);
}

static void read_debug_information(const Program *program)
{
    Program *filled = (Program *)program;
    if (g_once_init_enter(&filled->has_debug_lines)) {
        if (program->debug_content != NULL)
            program->read_debug_lines(filled, program->debug_content);
        g_once_init_leave(&filled->has_debug_lines, 1);
    }
}

const GArray *program_source_lines(const Program *program)
{
    read_debug_information(program);
    return program->source_lines;
}

const GArray *program_inlined_calls(const Program *program)
{
    read_debug_information(program);
    return program->inlined_calls;
}

GPtrArray *program_source_files(const Program *program)
{
    const GArray *lines = program_source_lines(program);
    GPtrArray *files = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lines->len; i++) {
        const char *file = g_array_index(lines, LineRow, i).file;
        if (file && g_hash_table_add(seen, (void *)file))
            g_ptr_array_add(files, (void *)file);
    }
    return files;
}

void program_heed_text(const Program *program, Inst *image)
{
    const LineRow *row = line_row_at(program->lines, image->address);
    if (image->dst[0].reg != REG_V0 || row == NULL || row->kind != LINE_INSTRUCTION ||
        !program_row_is_own(program, row) ||
        !g_regex_match_simple("^[^;/]*\\bimage_sample\\w*\\s+off\\b",
                              program_text_line(program, row->line), G_REGEX_CASELESS, 0))
        return;
    image->dst[0] = (Operand){0};
    image->write_count = 0;
}

Function *program_add_function(Program *program, const char *name)
{
    Function function = {.name = g_string_chunk_insert(program->strings, name),
                         .parameters = array_new(sizeof(Parameter), NULL)};
    g_array_append_val(program->functions, function);
    return &g_array_index(program->functions, Function, program->functions->len - 1);
}

static int compare_functions(const void *a, const void *b)
{
    uint64_t left = ((const Function *)a)->address;
    uint64_t right = ((const Function *)b)->address;
    return (left > right) - (left < right);
}

void program_sort_functions(Program *program)
{
    g_array_sort(program->functions, compare_functions);
}

void program_set_defect(Program *program, Function *function, Defect defect)
{
    if (!function->defect.reason)
        function->defect =
            (Defect){g_string_chunk_insert(program->strings, defect.reason),
                     g_string_chunk_insert_const(program->strings, defect.file), defect.line};
}

// The last element of a sorted array whose address, at this offset in it, is not above address.
static const void *last_not_above(const GArray *array, size_t element_size, size_t offset,
                                  uint64_t address)
{
    size_t low = 0;
    size_t high = array->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)(array->data + middle * element_size + offset) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? array->data + (low - 1) * element_size : NULL;
}

#define LAST_NOT_ABOVE(array, Type, at) \
    ((const Type *)last_not_above(array, sizeof(Type), offsetof(Type, address), at))

const Segment *program_segment_at(const Program *program, uint64_t address)
{
    const Segment *segment = LAST_NOT_ABOVE(program->segments, Segment, address);
    return segment && address - segment->address < segment->size ? segment : NULL;
}

const uint8_t *program_bytes_at(const Program *program, uint64_t address, size_t *available)
{
    const Segment *segment = program_segment_at(program, address);
    gsize size = 0;
    const uint8_t *bytes =
        segment && segment->bytes ? g_bytes_get_data(segment->bytes, &size) : NULL;
    if (!bytes || address - segment->address >= size) {
        *available = 0;
        return NULL;
    }
    *available = size - (address - segment->address);
    return bytes + (address - segment->address);
}

const Function *program_function_at(const Program *program, uint64_t address)
{
    const Function *function = LAST_NOT_ABOVE(program->functions, Function, address);
    return function && address - function->address < function->size ? function : NULL;
}

const LineRow *line_row_at(const GArray *rows, uint64_t address)
{
    const LineRow *row = LAST_NOT_ABOVE(rows, LineRow, address);
    return row && row->line ? row : NULL;
}

static int compare_calls(const void *a, const void *b)
{
    const InlinedCall *left = a;
    const InlinedCall *right = b;
    if (left->address != right->address)
        return left->address < right->address ? -1 : 1;
    return (left->depth > right->depth) - (left->depth < right->depth);
}

const InlinedCall *inlined_call_outer(const InlinedCall *call)
{
    return call->outer != 0 ? call - call->outer : NULL;
}

void program_link_inlined_calls(Program *program)
{
    g_array_sort(program->inlined_calls, compare_calls);
    for (guint i = 1; i < program->inlined_calls->len; i++) {
        InlinedCall *call = &g_array_index(program->inlined_calls, InlinedCall, i);
        const InlinedCall *outer = call - 1;
        while (outer && (outer->depth >= call->depth || outer->end <= call->address))
            outer = inlined_call_outer(outer);
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an array with elements has data.
        call->outer = outer ? (uint32_t)(call - outer) : 0;
    }
}

const InlinedCall *program_inlined_call_at(const Program *program, uint64_t address)
{
    const InlinedCall *call = LAST_NOT_ABOVE(program_inlined_calls(program), InlinedCall, address);
    while (call && call->end <= address)
        call = inlined_call_outer(call);
    return call;
}

const char *program_text_line(const Program *program, uint32_t line)
{
    return line >= 1 && line <= program->text->len ? program->text->pdata[line - 1] : NULL;
}

const char *program_import_of(const Program *program, const Inst *inst)
{
    const Import *import = LAST_NOT_ABOVE(program->imports, Import, inst->address + inst->size - 1);
    return import && import->address >= inst->address ? import->symbol : NULL;
}

uint32_t program_kernel_count(const Program *program)
{
    uint32_t count = 0;
    for (guint i = 0; i < program->functions->len; i++)
        count += g_array_index(program->functions, Function, i).is_kernel;
    return count;
}

bool program_row_is_own(const Program *program, const LineRow *row)
{
    return strcmp(row->file, program->path) == 0;
}

static void move_segment(const Program *program, Segment *segment)
{
    size_t size = 0;
    const void *old = segment->bytes != NULL ? g_bytes_get_data(segment->bytes, &size) : NULL;
    uint8_t *copy = NULL;
    for (guint i = 0; i < program->fixups->len; i++) {
        const Fixup *fixup = &g_array_index(program->fixups, Fixup, i);
        uint64_t offset = fixup->address - segment->address;
        if (offset >= size || fixup->size > size - offset)
            continue;
        copy = copy != NULL ? copy : g_memdup2(old, size);
        uint64_t value = fixup->value + (uint64_t)fixup->bases * (program->base - PROGRAM_ADDRESS);
        value >>= fixup->shift;
        memcpy(copy + offset, &value, fixup->size);
    }
    if (copy != NULL) {
        g_bytes_unref(segment->bytes);
        segment->bytes = g_bytes_new_take(copy, size);
    }
}

void program_move(Program *program, uint64_t base)
{
    if (base == program->base)
        return;
    program->base = base;
    for (guint i = 0; i < program->segments->len; i++)
        move_segment(program, &g_array_index(program->segments, Segment, i));
}
