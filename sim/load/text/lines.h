// Text as lines, and a line of assembly as its parts.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Appends the lines, without their ends or a byte-order mark. They live in strings.
void split_lines(GBytes *content, GStringChunk *strings, GPtrArray *lines);

typedef struct {
    const char *start;
    size_t length;
} Token;

static inline bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '.' || character == '$';
}

const char *skip_blanks(const char *text);

// How many stand at the start of the text.
size_t hex_digits(const char *text);

// The name or number at the start of the text, which may be empty.
Token name_at(const char *text);

// Both ignore case, as the assembler does in directives and mnemonics.
bool token_is(Token token, const char *word);
bool token_is_one_of(Token token, const char *const *words);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// By its prefix, such as v_ or buffer_.
bool is_gpu_mnemonic(Token word);
// .rept and its relatives, which .endr ends.
bool starts_repetition(Token word);

// What the first pair of double quotes holds, or NULL.
char *quoted_text(const char *text);

// Copies a line to code without its comments, keeping columns. Returns the text of a comment that
// ends the line, or NULL. in_block carries a /* comment from line to line.
const char *strip_comments(const char *line, bool *in_block, GString *code);

typedef struct {
    Token label; // the last of the line's labels
    Token word;  // the mnemonic, directive or macro; empty for an assignment or a bare label
    const char *rest;
    Token assigned; // the name before "="
} Statement;

Statement statement_parse(const char *code);
