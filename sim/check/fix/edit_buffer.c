#include "sim/check/fix/edit_buffer.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void edit_buffer_init(EditBuffer *buffer, GBytes *text)
{
    size_t size;
    const char *bytes = g_bytes_get_data(text, &size);
    *buffer = (EditBuffer){g_array_new(FALSE, FALSE, sizeof(TextLine)),
                           g_string_chunk_new(size + 1), "", "\n"};
    char *next = g_string_chunk_insert_len(buffer->strings, bytes, (gssize)size);
    if (g_str_has_prefix(next, BYTE_ORDER_MARK)) {
        buffer->mark = BYTE_ORDER_MARK;
        next += strlen(BYTE_ORDER_MARK);
    }
    // Lines are numbered as the loader numbers them.
    const char *separator = strchr(next, '\n') != NULL ? "\n" : "\r";
    while (*next != '\0') {
        char *after = next + strcspn(next, separator);
        char *end = after;
        after += *after != '\0';
        while (end > next && end[-1] == '\r')
            end--;
        g_autofree char *ending = g_strndup(end, (size_t)(after - end));
        TextLine line = {.text = next,
                         .ending = g_string_chunk_insert_const(buffer->strings, ending),
                         .origin = buffer->lines->len + 1};
        g_array_append_val(buffer->lines, line);
        if (buffer->lines->len == 1 && g_str_has_suffix(ending, separator))
            buffer->ending = line.ending;
        *end = '\0';
        next = after;
    }
}

void edit_buffer_clear(EditBuffer *buffer)
{
    g_array_unref(buffer->lines);
    g_string_chunk_free(buffer->strings);
}

GBytes *edit_buffer_text(const EditBuffer *buffer)
{
    GString *text = g_string_new(buffer->mark);
    for (uint32_t number = 1; number <= buffer->lines->len; number++) {
        const TextLine *line = edit_buffer_line(buffer, number);
        bool lacks_ending = *line->ending == '\0' && number < buffer->lines->len;
        g_string_append(g_string_append(text, line->text),
                        lacks_ending ? buffer->ending : line->ending);
    }
    return g_string_free_to_bytes(text);
}

static size_t skip_blanks(const char *text, size_t at)
{
    return at + strspn(text + at, " \t");
}

// The length of a label, or of a /* comment */, that stands here; or 0.
static size_t prefix_length(const char *text)
{
    const char *close = g_str_has_prefix(text, "/*") ? strstr(text + 2, "*/") : NULL;
    if (close != NULL)
        return (size_t)(close + 2 - text);
    size_t length = 0;
    if (*text == '"' && strchr(text + 1, '"') != NULL)
        length = (size_t)(strchr(text + 1, '"') + 1 - text);
    while (g_ascii_isalnum(text[length]) || (text[length] != '\0' && strchr("_.$", text[length])))
        length++;
    size_t colon = skip_blanks(text, length);
    return length > 0 && text[colon] == ':' ? colon + 1 : 0;
}

LineParts line_parts(const char *text)
{
    LineParts parts = {.start = skip_blanks(text, 0)};
    for (size_t length; (length = prefix_length(text + parts.start)) != 0;) {
        parts.has_label |= text[parts.start] != '/';
        parts.start = skip_blanks(text, parts.start + length);
    }
    parts.end = parts.start;
    while (text[parts.end] != '\0' && text[parts.end] != ';' &&
           !g_str_has_prefix(text + parts.end, "//") && !g_str_has_prefix(text + parts.end, "/*"))
        parts.end++;
    while (parts.end > parts.start && g_ascii_isspace(text[parts.end - 1]))
        parts.end--;
    return parts;
}

// Appends a copy of the line whose text is the first bytes of `before`, then `middle` and `after`.
static void append_line(EditBuffer *buffer, TextLine line, const char *before, size_t length,
                        const char *middle, const char *after)
{
    g_autofree char *text = g_strdup_printf("%.*s%s%s", (int)length, before, middle, after);
    line.text = g_string_chunk_insert(buffer->strings, text);
    g_array_append_val(buffer->lines, line);
}

static const char *indent_for(const TextLine *line, LineParts parts, size_t *length)
{
    *length = parts.has_label ? 1 : skip_blanks(line->text, 0);
    return parts.has_label ? "\t" : line->text;
}

static void append_instructions(EditBuffer *buffer, const TextLine *beside,
                                char *const *instructions)
{
    size_t length;
    const char *indent = indent_for(beside, line_parts(beside->text), &length);
    TextLine added = {.ending = buffer->ending, .origin = beside->origin, .is_added = true};
    for (; *instructions != NULL; instructions++)
        append_line(buffer, added, indent, length, *instructions, "");
}

// A label must come before what is inserted, so that jumps to it pass that too.
static void insert(EditBuffer *buffer, TextLine line, char *const *instructions)
{
    LineParts parts = line_parts(line.text);
    line.repairs++;
    if (!parts.has_label) {
        append_instructions(buffer, &line, instructions);
        g_array_append_val(buffer->lines, line);
        return;
    }
    size_t label_end = parts.start;
    while (g_ascii_isspace(line.text[label_end - 1]))
        label_end--;
    append_line(buffer, line, line.text, label_end, "", "");
    append_instructions(buffer, &line, instructions);
    append_line(buffer, line, "\t", 1, line.text + parts.start, "");
}

// Labels and comments stay.
static void replace(EditBuffer *buffer, TextLine line, char *const *instructions)
{
    LineParts parts = line_parts(line.text);
    const char *after = line.text + parts.end;
    if (*instructions != NULL) {
        append_line(buffer, line, line.text, parts.start, *instructions, after);
        append_instructions(buffer, &line, instructions + 1);
        return;
    }
    after += skip_blanks(after, 0);
    if (*after != '\0' || parts.start != skip_blanks(line.text, 0))
        append_line(buffer, line, line.text, parts.start, "", after);
}

GArray *edit_buffer_apply(EditBuffer *buffer, const Edit *edits, uint32_t count)
{
    GArray *old = buffer->lines;
    const TextLine *lines = (const TextLine *)old->data;
    buffer->lines = g_array_sized_new(FALSE, FALSE, sizeof(TextLine), old->len + count);
    uint32_t copied = 0;
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        g_array_append_vals(buffer->lines, lines + copied, edit->line - 1 - copied);
        copied = MIN(edit->line, old->len);
        g_auto(GStrv) instructions = g_strsplit(edit->instructions, "\n", -1);
        if (edit->line > old->len)
            append_instructions(buffer, &lines[old->len - 1], instructions);
        else
            (edit->replaces ? replace : insert)(buffer, lines[edit->line - 1], instructions);
    }
    g_array_append_vals(buffer->lines, lines + copied, old->len - copied);
    return old;
}
