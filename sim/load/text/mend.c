#include "sim/load/text/mend.h"

#include "sim/load/text/respell.h"

#include <string.h>

// No target decodes it, so no analysis and no wave gets past it.
#define STAND_IN ".long 0xffffffff"

typedef struct {
    Source *source;
    const Target *target;
    GPtrArray *lines; // char *
    bool *is_changed; // for each line
} Mender;

static void rejection_clear(void *element)
{
    Rejection *rejection = element;
    g_free(rejection->reason);
    g_free(rejection->symbol);
}

GArray *rejections_new(void)
{
    GArray *rejections = g_array_new(FALSE, TRUE, sizeof(Rejection));
    g_array_set_clear_func(rejections, rejection_clear);
    return rejections;
}

static void set_line(Mender *mender, guint index, const char *text)
{
    mender->lines->pdata[index] = g_string_chunk_insert(mender->source->strings, text);
    mender->is_changed[index] = true;
}

static Statement statement_at(const Mender *mender, guint index)
{
    return statement_parse(mender->lines->pdata[index]);
}

static Defect defect_of(const Mender *mender, const Rejection *rejection)
{
    Origin origin = g_array_index(mender->source->origins, Origin, rejection->line - 1);
    return (Defect){g_string_chunk_insert(mender->source->strings, rejection->reason), origin.file,
                    origin.line};
}

static Tag *tag_of_line(const Mender *mender, guint index)
{
    const char *name = index > 0 ? strstr(mender->lines->pdata[index - 1], TAG_PREFIX) : NULL;
    uint64_t number = name ? g_ascii_strtoull(name + strlen(TAG_PREFIX), NULL, 10) : UINT64_MAX;
    GArray *tags = mender->source->tags;
    Tag *tag = number < tags->len ? &g_array_index(tags, Tag, number) : NULL;
    return tag && tag->line == index + 1 && tag->kind != LINE_OTHER ? tag : NULL;
}

static bool respell(Mender *mender, guint index, const Rejection *rejection)
{
    g_autoptr(GString) code = g_string_new(mender->lines->pdata[index]);
    if (rejection->symbol)
        respell_symbol(code, rejection->symbol);
    else
        respell_rejected(code, rejection->reason, mender->target);
    if (strcmp(code->str, mender->lines->pdata[index]) == 0)
        return false;
    set_line(mender, index, code->str);
    return true;
}

// Its labels stay. A repetition goes whole.
static void take_out_code(Mender *mender, guint index)
{
    const char *line = mender->lines->pdata[index];
    Token word = statement_at(mender, index).word;
    g_autofree char *stand_in = g_strdup_printf("%.*s" STAND_IN, (int)(word.start - line), line);
    set_line(mender, index, stand_in);
    for (uint32_t depth = starts_repetition(word); depth > 0 && ++index < mender->lines->len;) {
        word = statement_at(mender, index).word;
        depth = depth + starts_repetition(word) - token_is(word, ".endr");
        set_line(mender, index, "");
    }
}

static bool take_out_descriptor(Mender *mender, const Rejection *rejection)
{
    guint first = rejection->line - 1;
    while (!token_is(statement_at(mender, first).word, ".amdhsa_kernel")) {
        if (first == 0 || token_is(statement_at(mender, first - 1).word, ".end_amdhsa_kernel"))
            return false;
        first--;
    }
    const char *operand = statement_at(mender, first).rest;
    Token bare = name_at(operand);
    g_autofree char *name =
        *operand == '"' ? quoted_text(operand) : g_strndup(bare.start, bare.length);
    KernelDefect defect = {g_string_chunk_insert(mender->source->strings, name ? name : ""),
                           defect_of(mender, rejection)};
    g_array_append_val(mender->source->kernel_defects, defect);
    for (guint i = first; i < mender->lines->len; i++) {
        bool is_last = token_is(statement_at(mender, i).word, ".end_amdhsa_kernel");
        set_line(mender, i, "");
        if (is_last)
            return true;
    }
    return false;
}

static bool mend_line(Mender *mender, const Rejection *rejection)
{
    if (rejection->line == 0 || rejection->line > mender->lines->len)
        return false;
    guint index = rejection->line - 1;
    bool was_changed = mender->is_changed[index];
    Tag *tag = tag_of_line(mender, index);
    if (was_changed || (tag && tag->kind == LINE_INSTRUCTION && respell(mender, index, rejection)))
        return true;
    mender->source->has_defects = true;
    if (!tag)
        return take_out_descriptor(mender, rejection);
    tag->defect = defect_of(mender, rejection);
    take_out_code(mender, index);
    return true;
}

bool source_mend(Source *source, const GArray *rejections, const Target *target)
{
    g_autofree char *text = g_strdup(source->text->str);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (char *line = text, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        g_ptr_array_add(lines, line);
    }
    g_autofree bool *is_changed = g_new0(bool, lines->len);
    Mender mender = {source, target, lines, is_changed};
    for (guint i = 0; i < rejections->len; i++) {
        if (!mend_line(&mender, &g_array_index(rejections, Rejection, i)))
            return false;
    }
    g_string_truncate(source->text, 0);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_c(g_string_append(source->text, lines->pdata[i]), '\n');
    return rejections->len > 0;
}

bool apply_descriptor_defects(Program *program, const Source *source)
{
    for (guint i = 0; i < source->kernel_defects->len; i++) {
        const KernelDefect *defect = &g_array_index(source->kernel_defects, KernelDefect, i);
        Function *function = (Function *)program->functions->data;
        Function *end = function + program->functions->len;
        while (function < end && strcmp(function->name, defect->kernel) != 0)
            function++;
        if (function == end)
            return false;
        program_set_defect(program, function, defect->defect);
    }
    return true;
}
