#include "sim/load/text/inlining.h"

#include <string.h>

// A name that fits two paths stays as it is.
static const char *full_path(Program *program, const char *name, const GPtrArray *files)
{
    g_autofree char *ending = g_strconcat("/", name, NULL);
    const char *found = NULL;
    uint32_t count = 0;
    for (guint i = 0; i < files->len; i++) {
        if (g_str_has_suffix(files->pdata[i], ending)) {
            found = files->pdata[i];
            count++;
        }
    }
    return count == 1 ? found : g_string_chunk_insert_const(program->strings, name);
}

// Cuts ":N" off the end of the text.
static bool take_number(char *text, guint64 *number)
{
    char *colon = strrchr(text, ':');
    if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 0, UINT32_MAX, number, NULL))
        return false;
    *colon = '\0';
    return true;
}

void add_commented_calls(Program *program, const char *comment, uint64_t address, uint64_t end,
                         const GPtrArray *files)
{
    g_auto(GStrv) places = g_strsplit(comment, "@[", -1);
    guint count = g_strv_length(places);
    for (guint i = 1; i < count; i++) {
        char *place = g_strchug(places[i]);
        for (size_t length = strlen(place); length > 0 && strchr("] \t", place[length - 1]);)
            place[--length] = '\0';
        guint64 line;
        if (!take_number(place, &line))
            return;
        guint64 before_column;
        if (take_number(place, &before_column))
            line = before_column;
        InlinedCall call = {.address = address,
                            .end = end,
                            .place = {full_path(program, place, files), (uint32_t)line},
                            .depth = count - 1 - i};
        g_array_append_val(program->inlined_calls, call);
    }
}
