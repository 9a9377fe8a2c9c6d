// The one program of a file that may hold many.
#include "sim/load/input.h"
#include "sim/load/selection.h"
#include "sim/model/error.h"

#include <string.h>

typedef struct {
    const LoadOptions *options;
    Program *program;
} Choice;

// Of those that the options select: the first, which the loader has made sure of.
static const Function *first_selected(const LoadOptions *options, const Program *program)
{
    const Function *function = &g_array_index(program->functions, Function, 0);
    while (!load_selects(options, function))
        function++;
    return function;
}

// Each source file of a library has a code object of its own, and a template may be in many.
static bool accept_twin(const Choice *choice, const Program *other, const char *target,
                        GError **error)
{
    const char *wanted = choice->options->kernel;
    if (!wanted)
        return bad_input(error,
                         "%s: has several code objects for %s: choose a kernel with --kernel; "
                         "'wavesim info' lists them",
                         other->path, target);
    const Function *first = first_selected(choice->options, choice->program);
    const Function *second = first_selected(choice->options, other);
    if (strcmp(first->name, second->name) == 0 && first->size == second->size)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, (void *)first->name);
    g_ptr_array_add(names, (void *)second->name);
    g_autoptr(GString) list = g_string_new(NULL);
    append_kernel_list(list, names);
    return bad_input(error, "%s: '%s' names different kernels in several code objects, such as:%s",
                     other->path, wanted, list->str);
}

static bool consider(Program *taken, void *context, GError **error)
{
    Choice *choice = context;
    g_autoptr(Program) program = taken;
    Program *kept = choice->program;
    // Code for the very processor that --mcpu names beats generic code that also runs there.
    bool has_ranks = kept && choice->options->mcpu && kept->target != program->target;
    if (!kept || (has_ranks && target_is_generic(kept->target))) {
        program_free(kept);
        choice->program = g_steal_pointer(&program);
        return true;
    }
    if (has_ranks)
        return true;
    g_autofree char *first = program_target_text(kept);
    g_autofree char *second = program_target_text(program);
    if (strcmp(first, second) == 0)
        return accept_twin(choice, program, first, error);
    return bad_input(
        error, "%s: has code for more than one target, such as %s and %s: choose one with --mcpu",
        program->path, first, second);
}

Program *load_program_from_bytes(const char *path, GBytes *content, const LoadOptions *options,
                                 GError **error)
{
    Choice choice = {options, NULL};
    if (!load_content(path, content, options, consider, &choice, error))
        g_clear_pointer(&choice.program, program_free);
    return choice.program;
}
