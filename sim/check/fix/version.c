#include "sim/check/fix/version.h"

Version *version_new(GBytes *text, const FixOptions *options, GError **error)
{
    Program *program = options->assemble(text, options->context, error);
    if (program == NULL)
        return NULL;
    Version *version = g_new(Version, 1);
    *version =
        (Version){.program = program, .layout = layout_new(program), .findings = findings_new()};
    CheckOptions check = options->check;
    check.over_waits = OVER_WAITS_LISTED;
    g_autoptr(Checker) checker = checker_new(program, &check);
    g_autoptr(GPtrArray) found = findings_new();
    for (uint32_t i = 0; i < program->functions->len; i++) {
        const Function *function = &g_array_index(program->functions, Function, i);
        if (!options->selects(function, options->context))
            continue;
        version->functions++;
        version->instructions += check_function(checker, function, found).instructions;
    }
    for (uint32_t i = 0; i < found->len; i++)
        if (!((const Finding *)found->pdata[i])->is_excused)
            g_ptr_array_add(version->findings, g_steal_pointer(&found->pdata[i]));
    return version;
}

void version_free(Version *version)
{
    g_clear_pointer(&version->findings, g_ptr_array_unref);
    layout_free(version->layout);
    program_free(version->program);
    g_free(version);
}

uint32_t version_faults(const Version *version)
{
    uint32_t faults = 0;
    for (uint32_t i = 0; i < version->findings->len; i++)
        faults += ((const Finding *)version->findings->pdata[i])->rule != RULE_OVER_WAIT;
    return faults;
}

static int compare_edits(gconstpointer a, gconstpointer b)
{
    uint32_t first = ((const Edit *)a)->line;
    uint32_t second = ((const Edit *)b)->line;
    return (first > second) - (first < second);
}

bool fixer_try(Fixer *fixer, GArray *edits, uint32_t most_faults, GError **error)
{
    g_array_sort(edits, compare_edits);
    g_autoptr(GArray) before =
        edit_buffer_apply(&fixer->buffer, (const Edit *)edits->data, edits->len);
    g_autoptr(GBytes) text = edit_buffer_text(&fixer->buffer);
    g_autoptr(Version) version = version_new(text, fixer->options, error);
    if (version == NULL || version_faults(version) > most_faults) {
        g_array_unref(fixer->buffer.lines);
        fixer->buffer.lines = g_steal_pointer(&before);
        return false;
    }
    version_free(fixer->version);
    fixer->version = g_steal_pointer(&version);
    return true;
}
