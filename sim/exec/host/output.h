// What kernels print.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Takes each piece of text, in order. It need not end in a line, and may hold any bytes.
typedef void (*Printer)(bool is_error, const char *text, size_t size);

enum { MAX_OUTPUT_BYTES = 1 << 26 };

typedef struct {
    bool is_error; // it is for standard error
    GString *text;
} OutputPiece;

// Zeros are an empty one.
typedef struct {
    GArray *pieces; // OutputPiece
    size_t size;
    bool is_cut; // all that followed the first MAX_OUTPUT_BYTES was dropped
} Output;

void output_clear(Output *output);
void output_append(Output *output, bool is_error, const char *text, size_t size);

// Empties `from` into the printer, or if that is NULL into `to`.
void output_move(Output *from, Printer printer, Output *to);

// All that went to one of the two streams.
GString *output_of_stream(const Output *output, bool is_error);
