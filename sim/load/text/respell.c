#include "sim/load/text/respell.h"

#include <string.h>

static bool is_register(Token name)
{
    static const char *const files[] = {"v", "s", "a", "ttmp", NULL};
    Token file = {name.start, 0};
    while (file.length < name.length && g_ascii_isalpha(name.start[file.length]))
        file.length++;
    char next = name.start[file.length];
    size_t digits = strspn(name.start + file.length, "0123456789");
    bool is_numbered = digits > 0 && (file.length + digits == name.length ||
                                      name.start[file.length + digits] == '.');
    return (next == '[' || is_numbered) && token_is_one_of(file, files);
}

static bool is_operand_name(Token name)
{
    static const char *const special[] = {"vcc",
                                          "vcc_lo",
                                          "vcc_hi",
                                          "vccz",
                                          "exec",
                                          "exec_lo",
                                          "exec_hi",
                                          "execz",
                                          "m0",
                                          "scc",
                                          "null",
                                          "off",
                                          "flat_scratch",
                                          "flat_scratch_lo",
                                          "flat_scratch_hi",
                                          "xnack_mask",
                                          "lds_direct",
                                          "src_shared_base",
                                          "src_shared_limit",
                                          "src_private_base",
                                          "src_private_limit",
                                          "src_scc",
                                          "src_vccz",
                                          "src_execz",
                                          NULL};
    return is_register(name) || token_is_one_of(name, special);
}

static bool is_flag(Token name)
{
    static const char *const flags[] = {"offen",      "idxen",
                                        "addr64",     "glc",
                                        "slc",        "dlc",
                                        "sc0",        "sc1",
                                        "nt",         "nv",
                                        "lds",        "gds",
                                        "tfe",        "lwe",
                                        "unorm",      "da",
                                        "r128",       "a16",
                                        "d16",        "clamp",
                                        "high",       "done",
                                        "compr",      "vm",
                                        "row_mirror", "row_half_mirror",
                                        NULL};
    return token_is_one_of(name, flags);
}

static void lower_name(char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        name[i] = g_ascii_tolower(name[i]);
}

// The assembler takes a mnemonic in any case, but would take V1 or VCC for a symbol. The names of
// modifiers and functions are in lower case too, while their values, such as WORD_1, are not.
static void lower_operands(GString *code, const Statement *statement, bool was_rejected)
{
    const char *word = statement->word.start;
    if (token_is(statement->word, "s_branch") ||
        g_ascii_strncasecmp(word, "s_cbranch", strlen("s_cbranch")) == 0)
        return;
    int depth = 0;       // of brackets
    char previous = ','; // that is not blank
    for (char *at = code->str + (statement->rest - code->str); *at;) {
        Token name = name_at(at);
        char next = at[name.length];
        // Where an operand is due, a name such as HIGH is more likely a symbol than a flag.
        bool may_be_flag = was_rejected || !strchr(",(+-*|&", previous);
        if (at[-1] != ':' && at[-1] != '\\' &&
            (is_operand_name(name) || (may_be_flag && is_flag(name)) || next == '(' ||
             (next == ':' && depth == 0)))
            lower_name(at, name.length);
        depth += (*at == '[') - (*at == ']');
        if (!g_ascii_isspace(*at))
            previous = *at;
        at += MAX(name.length, 1);
    }
}

// Its first place in the text, or NULL.
static const char *find_word(const char *text, const char *word)
{
    for (const char *at = text; *at; at += MAX(name_at(at).length, 1)) {
        if (token_is(name_at(at), word))
            return at;
    }
    return NULL;
}

// Before LLVM 15 a load to LDS named a data register, which it never wrote.
static void drop_data_register(char *operands)
{
    const char *comma = strchr(operands, ',');
    if (!comma || *operands != 'v' || !find_word(comma, "lds"))
        return;
    Token second = name_at(skip_blanks(comma + 1));
    if (token_is(second, "off") || (is_register(second) && *second.start == 'v'))
        memset(operands, ' ', comma + 1 - operands);
}

void respell_instruction(GString *code, const Statement *statement)
{
    char *operands = code->str + (statement->rest - code->str);
    if (g_ascii_isupper(*statement->word.start))
        lower_operands(code, statement, false);
    if (g_ascii_strncasecmp(statement->word.start, "buffer_load_", strlen("buffer_load_")) == 0)
        drop_data_register(operands);
}

// LLVM prints the registers that it allocated for an image's data, and its assembler wants as many
// as dmask selects. The encoding holds only the first.
static void fit_image_data(GString *code, const Statement *statement, const Target *target)
{
    const char *data = statement->rest;
    const char *comma = strchr(data, ',');
    if (!comma || !is_register(name_at(data)))
        return;
    char *end;
    guint64 first = g_ascii_strtoull(data + 1 + (data[1] == '['), &end, 10);
    if (!g_ascii_isdigit(end[-1]) || !strchr(":,", *end))
        return;
    const char *dmask = find_word(comma, "dmask");
    guint64 mask =
        dmask && strchr(dmask, ':') ? g_ascii_strtoull(strchr(dmask, ':') + 1, NULL, 0) : 0;
    uint32_t count = g_str_has_prefix(statement->word.start, "image_gather4")
                         ? 4
                         : MAX(__builtin_popcountll(mask & 0xf), 1);
    if (find_word(comma, "d16") && target_packs_d16(target))
        count = (count + 1) / 2;
    count += find_word(comma, "tfe") != NULL;
    g_autofree char *fitted = g_strdup_printf("%c[%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT "]",
                                              *data, first, first + count - 1);
    gssize place = data - code->str;
    g_string_insert(g_string_erase(code, place, comma - data), place, fitted);
}

// The assembler reads "sym@abs32@lo ::" as the start of a modifier.
static void shield_symbol(GString *code)
{
    g_string_replace(code, "@lo ::", "@lo+0 ::", 1);
    g_string_replace(code, "@hi ::", "@hi+0 ::", 1);
}

// gfx6 and gfx7 have no bit for it in a scalar load.
static void drop_cache_policy(GString *code, const Statement *statement)
{
    const char *flag = find_word(statement->rest, "glc");
    if (flag)
        g_string_erase(code, flag - code->str, strlen("glc"));
}

void respell_rejected(GString *code, const char *reason, const Target *target)
{
    Statement statement = statement_parse(code->str);
    if (strstr(reason, "image data size does not match"))
        fit_image_data(code, &statement, target);
    else if (strstr(reason, "cache policy is not supported for SMRD"))
        drop_cache_policy(code, &statement);
    else if (strstr(code->str, "@abs32@"))
        shield_symbol(code);
    else
        lower_operands(code, &statement, true);
}

void respell_symbol(GString *code, const char *symbol)
{
    size_t length = strlen(symbol);
    if (!is_operand_name((Token){symbol, length}))
        return;
    for (char *at = code->str + (statement_parse(code->str).rest - code->str); *at;
         at += MAX(name_at(at).length, 1)) {
        if (name_at(at).length == length && strncmp(at, symbol, length) == 0)
            lower_name(at, length);
    }
}

void respell_kernel_name(GString *code, const Statement *statement)
{
    const char *name = statement->rest;
    size_t length = strlen(name);
    while (length > 0 && g_ascii_isspace(name[length - 1]))
        length--;
    if (name_at(name).length == length || strpbrk(name, "\"\\"))
        return;
    gssize place = name - code->str;
    g_string_insert_c(g_string_insert_c(code, place + (gssize)length, '"'), place, '"');
}
