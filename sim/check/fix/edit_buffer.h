// Assembly text under repair. A line that is not edited keeps every byte, its ending included.
#pragma once

#include "isa/inst.h"

#include <glib.h>

typedef struct {
    const char *text; // without its ending
    const char *ending;
    uint32_t origin; // its number in the original, or that of the line it was added for
    bool is_added;
    uint8_t repairs; // how often something was added for it
    bool is_settled; // a wait that is not to be loosened again
} TextLine;

typedef struct {
    GArray *lines; // TextLine; line N of the text is element N - 1
    GStringChunk *strings;
    const char *mark;   // the byte-order mark, or ""
    const char *ending; // for new lines
} EditBuffer;

void edit_buffer_init(EditBuffer *buffer, GBytes *text);
void edit_buffer_clear(EditBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EditBuffer, edit_buffer_clear)

GBytes *edit_buffer_text(const EditBuffer *buffer);

static inline TextLine *edit_buffer_line(const EditBuffer *buffer, uint32_t number)
{
    return &g_array_index(buffer->lines, TextLine, number - 1);
}

// Instructions, a line each, to go before the instruction of a line or in its place.
typedef struct {
    uint32_t line; // for an insertion, it may be one past the last
    bool replaces;
    const char *instructions;
} Edit;

// The edits are in the order of their lines, with at most one for each. Returns the lines as they
// were, for an undo.
GArray *edit_buffer_apply(EditBuffer *buffer, const Edit *edits, uint32_t count);

// The parts of a line that holds one instruction, as offsets into it.
typedef struct {
    size_t start; // of the instruction, after any labels
    size_t end;   // of the instruction, before any blanks and comment
    bool has_label;
} LineParts;

LineParts line_parts(const char *text);
