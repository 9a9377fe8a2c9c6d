#include "sim/load/text/objdump.h"

#include "sim/load/descriptor.h"
#include "sim/load/limits.h"
#include "sim/load/text/lines.h"
#include "sim/load/text/objdump_text.h"
#include "sim/model/error.h"

#include <inttypes.h>
#include <string.h>

enum { ADDRESS_DIGITS = 12, WORD_DIGITS = 8, MOST_WORDS = 8 };

// As in "s_endpgm  // 000000001604: BF810000".
typedef struct {
    uint64_t address;
    uint32_t words[MOST_WORDS];
    uint32_t count;
} ListingRow;

typedef struct {
    Program *program;
    uint32_t wave_size;
    bool states_wave_size;
    GHashTable *branch_targets; // names
    GByteArray *code;
    uint64_t start; // of code
    uint64_t shift; // each section of an unlinked object starts again at 0
    char *label;    // that stands before the next row
    bool may_skip;  // the listing announced a gap
    bool falls_through;
} ListingReader;

static bool parse_row(const char *line, ListingRow *row)
{
    const char *at = strstr(line, "//");
    if (!at || at == skip_blanks(line))
        return false;
    at = skip_blanks(at + 2);
    if (hex_digits(at) < ADDRESS_DIGITS || at[hex_digits(at)] != ':')
        return false;
    *row = (ListingRow){.address = g_ascii_strtoull(at, NULL, 16)};
    at = skip_blanks(at + hex_digits(at) + 1);
    for (; hex_digits(at) == WORD_DIGITS && row->count < MOST_WORDS;
         at = skip_blanks(at + WORD_DIGITS))
        row->words[row->count++] = (uint32_t)g_ascii_strtoull(at, NULL, 16);
    return row->count > 0;
}

static bool is_bare_instruction(const char *line)
{
    return is_gpu_mnemonic(statement_parse(line).word);
}

bool is_objdump_listing(const GPtrArray *lines)
{
    bool has_rows = false;
    bool has_labels = false;
    bool has_bare_instructions = false;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = skip_blanks(lines->pdata[i]);
        ListingRow row;
        if (parse_row(line, &row)) {
            has_rows = true;
            continue;
        }
        if (line[0] == '.' && g_ascii_isalpha(line[1]) && !strchr(line, ':'))
            return false;
        g_autofree char *label = listing_label(line);
        has_labels |= label != NULL;
        has_bare_instructions |= is_bare_instruction(line);
    }
    return has_rows && (has_labels || !has_bare_instructions);
}

static bool is_branch(Token mnemonic)
{
    return token_is(mnemonic, "s_branch") || g_str_has_prefix(mnemonic.start, "s_cbranch");
}

// A listing does not tell functions from labels; branches to a name make it a label.
static GHashTable *find_branch_targets(const GPtrArray *lines)
{
    GHashTable *targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lines->len; i++) {
        Token mnemonic = name_at(skip_blanks(lines->pdata[i]));
        if (!is_branch(mnemonic))
            continue;
        Token operand = name_at(skip_blanks(mnemonic.start + mnemonic.length));
        g_hash_table_add(targets, g_strndup(operand.start, operand.length));
        const char *open = strrchr(mnemonic.start, '<');
        Token noted = name_at(open ? open + 1 : "");
        if (noted.start[noted.length] == '>')
            g_hash_table_add(targets, g_strndup(noted.start, noted.length));
    }
    return targets;
}

static void end_segment(ListingReader *reader)
{
    if (reader->code->len == 0)
        return;
    Segment segment = {.address = reader->start,
                       .size = reader->code->len,
                       .bytes = g_bytes_new(reader->code->data, reader->code->len),
                       .is_executable = true};
    g_array_append_val(reader->program->segments, segment);
    g_byte_array_set_size(reader->code, 0);
}

// Brings the code up to the row's address. "..." stands for zeros.
static bool advance_to(ListingReader *reader, const ListingRow *row, uint32_t line, GError **error)
{
    const char *path = reader->program->path;
    uint64_t expected = reader->start + reader->code->len;
    uint64_t address = row->address + reader->shift;
    bool is_first = reader->program->functions->len == 0;
    if (!is_first && address != expected && !reader->label &&
        (!reader->may_skip || address < expected))
        return bad_input(error,
                         "%s:%u: the listing jumps from address %#" PRIx64 " to %#" PRIx64
                         ": a line is missing or out of place",
                         path, line, expected - reader->shift, row->address);
    if (address < expected)
        reader->shift += expected - address;
    if (is_first)
        reader->shift =
            row->address < MAX_IMAGE_BYTES ? 0 : -(row->address & ~(uint64_t)UINT16_MAX);
    address = row->address + reader->shift;
    if (address >= MAX_IMAGE_BYTES ||
        (!is_first && !reader->label && reader->code->len + address - expected > MAX_TEXT_BYTES))
        return bad_input(error, "%s:%u: address %#" PRIx64 " lies too far from the rest", path,
                         line, row->address);
    if (address != expected && (is_first || reader->label)) {
        end_segment(reader);
        reader->start = address;
        reader->falls_through = false;
    }
    guint filled = reader->code->len;
    g_byte_array_set_size(reader->code, address - reader->start);
    if (reader->code->len > filled)
        memset(reader->code->data + filled, 0, reader->code->len - filled);
    return true;
}

static bool read_row(ListingReader *reader, const char *text, const ListingRow *row, uint32_t line,
                     GError **error)
{
    static const char *const enders[] = {"s_endpgm",   "s_setpc_b64", "s_branch",
                                         "s_code_end", "s_trap",      NULL};
    Program *program = reader->program;
    if (!advance_to(reader, row, line, error))
        return false;
    uint64_t address = reader->start + reader->code->len;
    bool is_inner = !reader->label || reader->falls_through ||
                    g_hash_table_contains(reader->branch_targets, reader->label);
    if (!is_inner || reader->code->len == 0)
        add_plain_function(program, reader->label ? reader->label : UNNAMED_FUNCTION, address, 0,
                           reader->wave_size);
    g_byte_array_append(reader->code, (const uint8_t *)row->words, row->count * 4);
    Function *function = &g_array_index(program->functions, Function, program->functions->len - 1);
    function->size = reader->start + reader->code->len - function->address;
    LineRow place = {address, g_string_chunk_insert_const(program->strings, program->path), line,
                     LINE_OTHER};
    g_array_append_val(program->lines, place);

    Token mnemonic = name_at(skip_blanks(text));
    if (!token_is(mnemonic, "s_nop") && row->words[0] != 0)
        reader->falls_through = !token_is_one_of(mnemonic, enders);
    g_clear_pointer(&reader->label, g_free);
    reader->may_skip = false;
    return true;
}

static bool read_line(ListingReader *reader, const char *text, uint32_t line, GError **error)
{
    ListingRow row;
    if (parse_row(text, &row))
        return read_row(reader, text, &row, line, error);
    if (is_bare_instruction(text))
        return bad_input(error,
                         "%s:%u: this instruction lacks its encoding: a listing is read from its "
                         "hexadecimal comments, so edit assembly instead",
                         reader->program->path, line);
    char *label = listing_label(text);
    if (label) {
        g_free(reader->label);
        reader->label = label;
        const char *remark = strstr(strrchr(text, '>'), LISTING_WAVE_SIZE);
        guint64 size = remark ? g_ascii_strtoull(remark + strlen(LISTING_WAVE_SIZE), NULL, 10) : 0;
        if (size == 32 || size == 64) {
            reader->wave_size = (uint32_t)size;
            reader->states_wave_size = true;
        }
    }
    reader->may_skip |= g_str_has_prefix(skip_blanks(text), "...");
    return true;
}

bool objdump_load(Program *program, const GPtrArray *lines, uint32_t wave_size, GError **error)
{
    g_autoptr(GHashTable) targets = find_branch_targets(lines);
    g_autoptr(GByteArray) code = g_byte_array_new();
    ListingReader reader = {
        .program = program, .wave_size = wave_size, .branch_targets = targets, .code = code};
    bool is_sound = true;
    for (guint i = 0; i < lines->len && is_sound; i++)
        is_sound = read_line(&reader, lines->pdata[i], i + 1, error);
    end_segment(&reader);
    g_free(reader.label);
    if (is_sound && !wave_size && !reader.states_wave_size)
        listing_infer_wave_size(program);
    return is_sound;
}
