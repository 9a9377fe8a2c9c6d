#include "sim/load/selection.h"

#include "sim/model/error.h"
#include "sim/model/names.h"

#include <string.h>

enum { LISTED_KERNELS = 20, REMEMBERED_KERNELS = 20000, REMEMBERED_TARGETS = 100 };

bool selection_init(Selection *selection, const char *path, const LoadOptions *options,
                    ProgramVisitor visit, void *context, GError **error)
{
    *selection = (Selection){.path = path,
                             .options = options,
                             .visit = visit,
                             .context = context,
                             .other_targets = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                             .other_kernels = g_ptr_array_new_with_free_func(g_free)};
    return !options->mcpu || target_id_parse(options->mcpu, &selection->mcpu, error);
}

void selection_clear(Selection *selection)
{
    g_clear_pointer(&selection->other_targets, g_ptr_array_unref);
    g_clear_pointer(&selection->other_kernels, g_ptr_array_unref);
    g_clear_error(&selection->postponed);
}

bool selection_wants_target(Selection *selection, const TargetId *id)
{
    if (target_id_serves(id, &selection->mcpu))
        return true;
    g_autofree char *text = target_id_text(id);
    if (selection->other_targets->len < REMEMBERED_TARGETS &&
        !g_ptr_array_find_with_equal_func(selection->other_targets, text, g_str_equal, NULL))
        g_ptr_array_add(selection->other_targets, g_steal_pointer(&text));
    return false;
}

static bool is_unsupported(const GError *error)
{
    return g_error_matches(error, WAVESIM_ERROR, ERROR_UNSUPPORTED);
}

void selection_postpone(Selection *selection, GError *reason)
{
    if (is_unsupported(selection->postponed)) {
        g_error_free(reason);
        return;
    }
    g_clear_error(&selection->postponed);
    selection->postponed = reason;
}

bool load_selects(const LoadOptions *options, const Function *function)
{
    return !options->kernel || symbol_matches(function->name, options->kernel);
}

bool selection_offer(Selection *selection, Program *program, GError **error)
{
    for (guint i = 0; i < program->functions->len; i++) {
        if (load_selects(selection->options, &g_array_index(program->functions, Function, i))) {
            selection->delivered++;
            return selection->visit(program, selection->context, error);
        }
    }
    bool has_kernels = program_has_kernels(program);
    for (guint i = 0;
         i < program->functions->len && selection->other_kernels->len < REMEMBERED_KERNELS; i++) {
        const Function *function = &g_array_index(program->functions, Function, i);
        if (function->is_kernel == has_kernels)
            g_ptr_array_add(selection->other_kernels, g_strdup(function->name));
    }
    program_free(program);
    return true;
}

void append_kernel_list(GString *message, const GPtrArray *symbols)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < symbols->len; i++) {
        if (!g_hash_table_add(listed, symbols->pdata[i]))
            continue;
        if (g_hash_table_size(listed) > LISTED_KERNELS) {
            g_string_append(message, "\n  ... and more, which 'wavesim info' lists");
            return;
        }
        g_autofree char *name = demangle(symbols->pdata[i]);
        g_string_append_printf(message, "\n  %s", name);
    }
}

bool refuse_kernel_name(const char *path, const char *wanted, const GPtrArray *symbols,
                        GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < symbols->len; i++)
        g_ptr_array_add(names, symbol_spelled_like(symbols->pdata[i], wanted));
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s: has no kernel '%s'", path, wanted);
    g_string_append(message, append_suggestion(message, wanted, (const char *const *)names->pdata)
                                 ? " It has:"
                                 : ". It has:");
    append_kernel_list(message, symbols);
    return no_match(error, "%s", message->str);
}

bool selection_finish(Selection *selection, GError **error)
{
    // Code for a target that wavesim lacks is never the one that --mcpu asks for.
    bool is_incomplete = is_unsupported(selection->postponed) && !selection->mcpu.target;
    if (selection->delivered > 0 && !is_incomplete)
        return true;
    if (!is_incomplete && selection->other_kernels->len > 0)
        return refuse_kernel_name(selection->path, selection->options->kernel,
                                  selection->other_kernels, error);
    if (!is_incomplete && selection->other_targets->len > 0) {
        g_autofree char *others = g_strjoinv(", ", (char **)selection->other_targets->pdata);
        return no_match(error, "%s: has no code for %s, only for %s", selection->path,
                        selection->options->mcpu, others);
    }
    if (!selection->postponed)
        return no_match(error, "%s: holds no AMD GPU code", selection->path);
    g_propagate_error(error, g_steal_pointer(&selection->postponed));
    return false;
}
