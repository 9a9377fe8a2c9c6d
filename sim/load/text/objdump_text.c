#include "sim/load/text/objdump_text.h"

#include "isa/print.h"
#include "sim/load/text/assembly.h"
#include "sim/load/text/lines.h"
#include "sim/model/error.h"

#include <string.h>

char *listing_label(const char *line)
{
    const char *open = skip_blanks(line);
    open = skip_blanks(open + hex_digits(open));
    const char *close = *open == '<' ? g_strrstr(open, ">:") : NULL;
    return close ? g_strndup(open + 1, close - open - 1) : NULL;
}

static const LineRow *row_at(const Program *program, guint index)
{
    return &g_array_index(program->lines, LineRow, index);
}

static char *written_text(const Program *program, const LineRow *row)
{
    const char *line = program_text_line(program, row->line);
    return g_strstrip(g_strndup(line, strstr(line, "//") - line));
}

static char *decoded_text(const Program *program, uint64_t address, uint32_t wave_size, Inst *inst)
{
    size_t available;
    const uint8_t *bytes = program_bytes_at(program, address, &available);
    Isa isa = {program->target, wave_size};
    decode(isa, bytes, available, address, inst);
    GString *text = g_string_new(NULL);
    print_inst(text, isa, inst);
    return g_string_free(text, FALSE);
}

// Older versions of LLVM print a literal that could have been an inline constant as that constant.
static void spell_literal_plainly(GString *text)
{
    const char *open = strstr(text->str, "lit(0x");
    if (!open)
        return;
    char *close;
    g_autofree char *plain =
        g_strdup_printf("%d", (int32_t)g_ascii_strtoull(open + strlen("lit("), &close, 0));
    gssize place = open - text->str;
    g_string_insert(g_string_erase(text, place, close + 1 - open), place, plain);
}

// The wave sizes, ORed, at which the bytes of a row print as its text.
static uint32_t matching_sizes(const Program *program, const LineRow *row)
{
    g_autofree char *written = written_text(program, row);
    uint32_t sizes = 0;
    for (uint32_t size = target_default_wave_size(program->target); size <= 64; size *= 2) {
        Inst inst;
        g_autofree char *decoded = decoded_text(program, row->address, size, &inst);
        g_autoptr(GString) older = g_string_new(decoded);
        spell_literal_plainly(older);
        sizes |= strcmp(written, decoded) == 0 || strcmp(written, older->str) == 0 ? size : 0;
    }
    return sizes;
}

// llvm-objdump writes wave32 unless it is told otherwise, so that spelling proves nothing. A
// function with no lane masks goes with the others.
void listing_infer_wave_size(Program *program)
{
    if (!target_has(program->target, FEATURE_WAVE32))
        return;
    Function *functions = (Function *)program->functions->data;
    g_autofree uint32_t *shown = g_new0(uint32_t, program->functions->len);
    bool has_wave64 = false;
    for (guint i = 0; i < program->lines->len; i++) {
        uint32_t sizes = matching_sizes(program, row_at(program, i));
        if (sizes == 32 || sizes == 64)
            shown[program_function_at(program, row_at(program, i)->address) - functions] |= sizes;
        has_wave64 |= sizes == 64;
    }
    for (guint i = 0; i < program->functions->len && has_wave64; i++) {
        if (shown[i] != 32)
            functions[i].wave_size = 64;
    }
}

// Whether the label stands before the row at this address, or nowhere in the listing.
static bool may_label(const Program *program, GHashTable *labels, const char *name,
                      uint64_t address)
{
    const LineRow *row = line_row_at(program->lines, address);
    if (!row || !g_hash_table_contains(labels, name))
        return true;
    uint32_t first = row == row_at(program, 0) ? 1 : row[-1].line + 1;
    for (uint32_t line = first; line < row->line; line++) {
        g_autofree char *label = listing_label(program_text_line(program, line));
        if (g_strcmp0(label, name) == 0)
            return true;
    }
    return false;
}

static GHashTable *find_labels(const Program *program)
{
    GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < program->text->len; i++) {
        char *label = listing_label(program->text->pdata[i]);
        if (label)
            g_hash_table_add(labels, label);
    }
    return labels;
}

static bool refuse_row(const Program *program, const LineRow *row, GError **error)
{
    Inst inst;
    g_autofree char *written = written_text(program, row);
    g_autofree char *decoded = decoded_text(
        program, row->address, program_function_at(program, row->address)->wave_size, &inst);
    return bad_input(
        error,
        "%s:%u: the text '%s' does not match its bytes, which on %s are '%s': a listing "
        "is read from those, so check --mcpu, or edit assembly instead",
        program->path, row->line, written, program->target->name, decoded);
}

typedef enum { TEXT_AGREES, TEXT_DIFFERS, TEXT_NEEDS_ASSEMBLER } Agreement;

static Agreement compare_row(const Program *program, const LineRow *row, GHashTable *labels)
{
    if (matching_sizes(program, row) != 0)
        return TEXT_AGREES;
    Inst inst;
    g_autofree char *written = written_text(program, row);
    g_autofree char *decoded = decoded_text(program, row->address, 64, &inst);
    if (g_str_has_prefix(written, ".long "))
        return g_ascii_strtoull(written + strlen(".long "), NULL, 0) == inst.words[0]
                   ? TEXT_AGREES
                   : TEXT_DIFFERS;
    // Data among the code, which wavesim cannot decode or llvm-objdump has remarks on.
    if (inst.op == OP_INVALID || strstr(written, "/*"))
        return TEXT_AGREES;
    const char *target = strrchr(written, ' ');
    if (!inst_has_branch_target(&inst) || !target || g_ascii_isdigit(target[1]) || target[1] == '-')
        return TEXT_NEEDS_ASSEMBLER;
    return strncmp(written, decoded, target + 1 - written) == 0 &&
                   may_label(program, labels, target + 1, inst.branch_target)
               ? TEXT_AGREES
               : TEXT_DIFFERS;
}

// Each version of LLVM spells some instructions in its own way. `lines` is blank but for those.
static bool verify_by_assembling(const Program *program, const GPtrArray *lines,
                                 const GPtrArray *rows, const TargetId *mcpu, GError **error)
{
    Excerpt excerpt = {program->path, lines, 0, lines->len};
    g_autoptr(Program) again = assembly_load(&excerpt, mcpu, &(LoadOptions){0}, error);
    if (!again) {
        g_prefix_error(error,
                       "%s: the text does not match its bytes on %s, nor does it assemble:\n",
                       program->path, program->target->name);
        return false;
    }
    for (guint i = 0; i < rows->len; i++) {
        const LineRow *row = rows->pdata[i];
        if (i == again->lines->len || row_at(again, i)->line != row->line)
            return refuse_row(program, row, error);
        Inst inst;
        g_autofree char *of_bytes = decoded_text(program, row->address, 64, &inst);
        g_autofree char *of_text = decoded_text(again, row_at(again, i)->address, 64, &inst);
        if (strcmp(of_bytes, of_text) != 0)
            return refuse_row(program, row, error);
    }
    return true;
}

bool listing_verify(const Program *program, const TargetId *mcpu, GError **error)
{
    g_autoptr(GHashTable) labels = find_labels(program);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < program->lines->len; i++) {
        const LineRow *row = row_at(program, i);
        Agreement agreement = compare_row(program, row, labels);
        if (agreement == TEXT_DIFFERS)
            return refuse_row(program, row, error);
        if (agreement == TEXT_AGREES)
            continue;
        while (lines->len + 1 < row->line)
            g_ptr_array_add(lines, (void *)"");
        g_ptr_array_add(lines, (void *)program_text_line(program, row->line));
        g_ptr_array_add(rows, (void *)row);
    }
    return rows->len == 0 || verify_by_assembling(program, lines, rows, mcpu, error);
}
