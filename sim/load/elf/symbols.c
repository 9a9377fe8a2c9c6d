#include "sim/load/elf/symbols.h"

#include "sim/load/bytes.h"
#include "sim/load/descriptor.h"
#include "sim/load/elf/stripped.h"
#include "sim/model/error.h"

#include <inttypes.h>

enum { SYMBOL_TYPE_HSA_KERNEL = 10 };

// Of several names for one address, the first of these kinds is kept.
typedef enum {
    START_DESCRIBED,
    START_AFTER_HEADER,
    START_FUNCTION,
    START_LOCAL_FUNCTION,
    START_GLOBAL_LABEL, // this and the rest count only in a section that has none of the above
    START_FIRST_LABEL,
    START_SECTION
} StartKind;

typedef struct {
    uint64_t address;
    uint64_t size;  // 0 if not stated
    uint64_t begin; // of what belongs to it: its header, if it has one
    StartKind kind;
    const char *name;
    const uint8_t *descriptor;
} Start;

static int compare_starts(const void *a, const void *b)
{
    const Start *left = a;
    const Start *right = b;
    if (left->address != right->address)
        return left->address < right->address ? -1 : 1;
    return (int)left->kind - (int)right->kind;
}

static bool is_code(const ElfSection *section)
{
    return section && section->is_loaded && (section->header.sh_flags & SHF_EXECINSTR);
}

// The end of the executable segment that holds the address, or 0.
static uint64_t code_end(const Program *program, uint64_t address)
{
    const Segment *segment = program_segment_at(program, address);
    if (!segment || !segment->is_executable ||
        address - segment->address >= g_bytes_get_size(segment->bytes))
        return 0;
    return segment->address + g_bytes_get_size(segment->bytes);
}

static bool add_kernel_start(GArray *starts, Program *program, const ElfSymbol *symbol,
                             GError **error)
{
    bool has_header = symbol->type == SYMBOL_TYPE_HSA_KERNEL;
    size_t available;
    const uint8_t *bytes = program_bytes_at(program, symbol->address, &available);
    if (available < (has_header ? KERNEL_HEADER_BYTES : KERNEL_DESCRIPTOR_BYTES))
        return bad_input(error, "%s: the descriptor of kernel %s is cut short", program->path,
                         symbol->name);
    uint64_t offset = descriptor_entry_offset(bytes);
    uint64_t entry = symbol->address + offset;
    if (!code_end(program, entry) || (has_header && entry < symbol->address))
        return bad_input(error, "%s: the descriptor %s points to no code", program->path,
                         symbol->name);
    Start start = {.address = entry, .begin = entry, .kind = START_DESCRIBED, .descriptor = bytes};
    if (has_header) {
        start.kind = START_AFTER_HEADER;
        start.begin = symbol->address;
        start.size = symbol->size > offset ? symbol->size - offset : 0;
    }
    size_t length = strlen(symbol->name) - (has_header ? 0 : strlen(".kd"));
    start.name = g_string_chunk_insert_len(program->strings, symbol->name, (gssize)length);
    g_array_append_val(starts, start);
    return true;
}

static void add_start(GArray *starts, StartKind kind, const char *name, uint64_t address,
                      uint64_t size)
{
    Start start = {.address = address, .size = size, .begin = address, .kind = kind, .name = name};
    g_array_append_val(starts, start);
}

static bool collect_typed_starts(GArray *starts, Program *program, const GArray *symbols,
                                 GError **error)
{
    for (guint i = 0; i < symbols->len; i++) {
        const ElfSymbol *symbol = &g_array_index(symbols, ElfSymbol, i);
        if (!symbol->section || !symbol->section->is_loaded)
            continue;
        bool is_descriptor = symbol->type == STT_OBJECT && g_str_has_suffix(symbol->name, ".kd");
        if (is_descriptor || symbol->type == SYMBOL_TYPE_HSA_KERNEL) {
            if (!add_kernel_start(starts, program, symbol, error))
                return false;
        } else if (symbol->type == STT_FUNC && code_end(program, symbol->address)) {
            add_start(starts, symbol->is_local ? START_LOCAL_FUNCTION : START_FUNCTION,
                      symbol->name, symbol->address, symbol->size);
        } else if (*symbol->name && (symbol->type == STT_OBJECT ||
                                     (symbol->type == STT_NOTYPE && !is_code(symbol->section)))) {
            Variable variable = {g_string_chunk_insert(program->strings, symbol->name),
                                 symbol->address, symbol->size};
            g_array_append_val(program->variables, variable);
        }
    }
    return true;
}

// Hand-written code often declares no function at all.
static void collect_label_starts(GArray *starts, const Program *program, const ElfFile *file,
                                 const GArray *symbols)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < starts->len; i++)
        g_hash_table_add(
            claimed, (void *)program_segment_at(program, g_array_index(starts, Start, i).address));
    for (guint i = 0; i < symbols->len; i++) {
        const ElfSymbol *symbol = &g_array_index(symbols, ElfSymbol, i);
        if (symbol->type != STT_NOTYPE || !is_code(symbol->section) ||
            !code_end(program, symbol->address) ||
            g_hash_table_contains(claimed, program_segment_at(program, symbol->address)))
            continue;
        if (!symbol->is_local || symbol->address == symbol->section->address)
            add_start(starts, symbol->is_local ? START_FIRST_LABEL : START_GLOBAL_LABEL,
                      symbol->name, symbol->address, symbol->size);
    }
    for (size_t i = 0; i < file->section_count; i++) {
        const ElfSection *section = &file->sections[i];
        // Compilers leave nothing but padding in .text when each function has its own section.
        bool may_be_padding = g_hash_table_size(claimed) > 0;
        if (is_code(section) && section->header.sh_size > 0 &&
            code_end(program, section->address) && !may_be_padding)
            add_start(starts, START_SECTION, UNNAMED_FUNCTION, section->address, 0);
    }
}

// Drops other names for a function, and functions that lie inside another.
static void drop_aliases(GArray *starts)
{
    guint kept = 0;
    for (guint i = 0; i < starts->len; i++) {
        const Start *start = &g_array_index(starts, Start, i);
        Start *last = kept ? &g_array_index(starts, Start, kept - 1) : NULL;
        if (last && last->address == start->address)
            last->size = MAX(last->size, start->size);
        else if (!last || start->descriptor || start->address - last->address >= last->size)
            g_array_index(starts, Start, kept++) = *start;
    }
    g_array_set_size(starts, kept);
}

static void add_functions(Program *program, const GArray *starts, uint32_t wave_size)
{
    uint32_t kernel_wave_size = 0;
    for (guint i = 0; i < starts->len; i++) {
        const Start *start = &g_array_index(starts, Start, i);
        uint64_t end = code_end(program, start->address);
        if (i + 1 < starts->len)
            end = MIN(end, MAX(start[1].begin, start->address));
        uint64_t size = start->size ? MIN(start->size, end - start->address) : end - start->address;
        Function *function =
            add_plain_function(program, start->name, start->address, size, wave_size);
        if (start->kind == START_DESCRIBED)
            descriptor_read(program->target, start->descriptor, function);
        else if (start->kind == START_AFTER_HEADER)
            descriptor_read_header(program->target, start->descriptor, function);
        if (function->is_kernel && !kernel_wave_size)
            kernel_wave_size = function->wave_size;
    }
    // A callee runs in the waves of its callers.
    for (guint i = 0; i < program->functions->len && kernel_wave_size; i++) {
        Function *function = &g_array_index(program->functions, Function, i);
        if (!function->is_kernel)
            function->wave_size = kernel_wave_size;
    }
}

// Such a header lies between functions, and is no code.
static bool has_headers(const GArray *starts)
{
    for (guint i = 0; i < starts->len; i++) {
        if (g_array_index(starts, Start, i).kind == START_AFTER_HEADER)
            return true;
    }
    return false;
}

bool add_symbols(Program *program, const ElfFile *file, uint32_t wave_size, GError **error)
{
    const ElfSection *table = elf_section_of_type(file, SHT_SYMTAB);
    g_autoptr(GArray) symbols =
        elf_symbols(file, table ? table : elf_section_of_type(file, SHT_DYNSYM));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(Start));
    if (!collect_typed_starts(starts, program, symbols, error))
        return false;
    collect_label_starts(starts, program, file, symbols);
    g_array_sort(starts, compare_starts);
    drop_aliases(starts);
    add_functions(program, starts, wave_size);
    if (!table && !has_headers(starts))
        add_stripped_functions(program);
    return true;
}
