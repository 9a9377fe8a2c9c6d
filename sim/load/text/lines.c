#include "sim/load/text/lines.h"

#include "sim/load/input.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

void split_lines(GBytes *content, GStringChunk *strings, GPtrArray *lines)
{
    size_t size;
    const char *text = input_text(content, &size);
    char *line = g_string_chunk_insert_len(strings, text, (gssize)size);
    char *end = line + size;
    char separator = memchr(line, '\n', size) ? '\n' : '\r';
    while (line < end) {
        char *stop = memchr(line, separator, end - line);
        stop = stop ? stop : end;
        for (char *cut = stop; cut == stop || (cut >= line && *cut == '\r'); cut--)
            *cut = '\0';
        g_ptr_array_add(lines, line);
        line = stop + 1;
    }
}

const char *skip_blanks(const char *text)
{
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

Token name_at(const char *text)
{
    Token token = {text, 0};
    while (is_name_character(text[token.length]))
        token.length++;
    return token;
}

bool token_is(Token token, const char *word)
{
    return strlen(word) == token.length &&
           g_ascii_strncasecmp(token.start, word, token.length) == 0;
}

bool token_is_one_of(Token token, const char *const *words)
{
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

bool is_gpu_mnemonic(Token word)
{
    const char *underscore = word.length > 0 ? memchr(word.start, '_', word.length) : NULL;
    return underscore && token_is_one_of((Token){word.start, underscore - word.start},
                                         WORDS("s", "v", "ds", "buffer", "tbuffer", "flat",
                                               "global", "scratch", "image"));
}

bool starts_repetition(Token word)
{
    return token_is_one_of(word, WORDS(".rept", ".rep", ".irp", ".irpc"));
}

// From an opening quote to just past the closing one, or to the end.
static const char *skip_string(const char *text)
{
    for (text++; *text && *text != '"'; text++)
        text += text[0] == '\\' && text[1];
    return text + (*text == '"');
}

char *quoted_text(const char *text)
{
    const char *open = strchr(text, '"');
    const char *close = open ? strchr(open + 1, '"') : NULL;
    return close ? g_strndup(open + 1, close - open - 1) : NULL;
}

const char *strip_comments(const char *line, bool *in_block, GString *code)
{
    g_string_truncate(code, 0);
    if (!*in_block && *skip_blanks(line) == '#')
        return skip_blanks(line) + 1;
    for (const char *at = line; *at;) {
        size_t length;
        if (*in_block || (at[0] == '/' && at[1] == '*')) {
            const char *close = strstr(at + (*in_block ? 0 : 2), "*/");
            *in_block = !close;
            if (!close)
                break;
            length = close + 2 - at;
            g_string_append_printf(code, "%*s", (int)length, "");
        } else if (at[0] == ';' || (at[0] == '/' && at[1] == '/')) {
            return at + strspn(at, ";/");
        } else if (g_str_has_prefix(at, NO_BREAK_SPACE)) { // as pasted from a web page
            length = strlen(NO_BREAK_SPACE);
            g_string_append_c(code, ' ');
        } else {
            length = *at == '"' ? (size_t)(skip_string(at) - at)
                                : 1 + strcspn(at + 1, "\";/" NO_BREAK_SPACE);
            g_string_append_len(code, at, (gssize)length);
        }
        at += length;
    }
    return NULL;
}

Statement statement_parse(const char *code)
{
    Statement statement = {0};
    for (;;) {
        code = skip_blanks(code);
        Token name = *code == '"' ? (Token){code, skip_string(code) - code} : name_at(code);
        statement.rest = skip_blanks(code + name.length);
        if (name.length == 0 || *statement.rest != ':') {
            *(*statement.rest == '=' ? &statement.assigned : &statement.word) = name;
            return statement;
        }
        statement.label = name;
        code = statement.rest + 1;
    }
}

size_t hex_digits(const char *text)
{
    return strspn(text, "0123456789ABCDEFabcdef");
}
