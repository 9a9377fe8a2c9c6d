#include "sim/exec/host/output.h"

static guint piece_count(const Output *output)
{
    return output->pieces != NULL ? output->pieces->len : 0;
}

static OutputPiece *piece_at(const Output *output, guint index)
{
    return &g_array_index(output->pieces, OutputPiece, index);
}

void output_clear(Output *output)
{
    for (guint i = 0; i < piece_count(output); i++)
        g_string_free(piece_at(output, i)->text, true);
    g_clear_pointer(&output->pieces, g_array_unref);
    *output = (Output){0};
}

void output_append(Output *output, bool is_error, const char *text, size_t size)
{
    output->is_cut |= size > MAX_OUTPUT_BYTES - output->size;
    size = MIN(size, MAX_OUTPUT_BYTES - output->size);
    if (size == 0)
        return;
    if (output->pieces == NULL)
        output->pieces = g_array_new(false, false, sizeof(OutputPiece));
    guint count = output->pieces->len;
    if (count == 0 || piece_at(output, count - 1)->is_error != is_error)
        g_array_append_vals(output->pieces, &(OutputPiece){is_error, g_string_new(NULL)}, 1);
    g_string_append_len(piece_at(output, output->pieces->len - 1)->text, text, (gssize)size);
    output->size += size;
}

void output_move(Output *from, Printer printer, Output *to)
{
    for (guint i = 0; i < piece_count(from); i++) {
        const OutputPiece *piece = piece_at(from, i);
        if (printer != NULL)
            printer(piece->is_error, piece->text->str, piece->text->len);
        else
            output_append(to, piece->is_error, piece->text->str, piece->text->len);
    }
    to->is_cut |= from->is_cut;
    output_clear(from);
}

GString *output_of_stream(const Output *output, bool is_error)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < piece_count(output); i++) {
        const OutputPiece *piece = piece_at(output, i);
        if (piece->is_error == is_error)
            g_string_append_len(text, piece->text->str, (gssize)piece->text->len);
    }
    return text;
}
