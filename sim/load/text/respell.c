#include "sim/load/text/respell.h"

#include <string.h>

static bool is_register(Span name)
{
    static const char *const files[] = {"v", "s", "a", "ttmp", NULL};
    Span file = {name.start, 0};
    while (file.length < name.length && g_ascii_isalpha(name.start[file.length]))
        file.length++;
    char next = name.start[file.length];
    size_t digits = strspn(name.start + file.length, "0123456789");
    bool is_numbered = digits > 0 && (file.length + digits == name.length ||
                                      name.start[file.length + digits] == '.');
    return (next == '[' || is_numbered) && span_is_one_of(file, files);
}

// The assembler takes a mnemonic in any case, but would take V1 or VCC for a symbol.
static void lower_operands(char *operands)
{
    static const char *const keywords[] = {
        "vcc",     "vcc_lo",  "vcc_hi", "exec",  "exec_lo", "exec_hi", "m0",
        "scc",     "null",    "off",    "offen", "idxen",   "addr64",  "offset",
        "offset0", "offset1", "glc",    "slc",   "dlc",     "sc0",     "sc1",
        "nt",      "lds",     "clamp",  "vmcnt", "expcnt",  "lgkmcnt", NULL};
    for (char *at = operands; *at;) {
        Span name = name_at(at);
        bool lowers = is_register(name) || span_is_one_of(name, keywords);
        for (size_t i = 0; lowers && i < name.length; i++)
            at[i] = g_ascii_tolower(at[i]);
        at += MAX(name.length, 1);
    }
}

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; *at; at += MAX(name_at(at).length, 1)) {
        if (span_is(name_at(at), word))
            return true;
    }
    return false;
}

// Before LLVM 15 a load to LDS named a data register, which it never wrote.
static void drop_data_register(char *operands)
{
    const char *comma = strchr(operands, ',');
    if (!comma || *operands != 'v' || !has_word(comma, "lds"))
        return;
    Span second = name_at(skip_blanks(comma + 1));
    if (span_is(second, "off") || (is_register(second) && *second.start == 'v'))
        memset(operands, ' ', comma + 1 - operands);
}

void respell_instruction(GString *code, const Statement *statement)
{
    char *operands = code->str + (statement->rest - code->str);
    if (g_ascii_isupper(*statement->word.start))
        lower_operands(operands);
    if (g_ascii_strncasecmp(statement->word.start, "buffer_load_", strlen("buffer_load_")) == 0)
        drop_data_register(operands);
}
