// wavesim fix: prints assembly with its missing waits added.
#include "sim/check/fix/fix.h"
#include "sim/cli/check_flags.h"
#include "sim/cli/commands.h"
#include "sim/cli/options.h"
#include "sim/cli/output.h"
#include "sim/model/names.h"
#include "sim/report/report.h"

typedef struct {
    const char *path;
    const LoadOptions *load;
} Source;

static Program *assemble(GBytes *text, void *context, GError **error)
{
    const Source *source = context;
    return load_program_from_bytes(source->path, text, source->load, error);
}

static bool selects(const Function *function, void *context)
{
    return load_selects(((const Source *)context)->load, function);
}

// Standard output has the text, so this goes to standard error.
static int tell_outcome(const char *path, FixResult *result, bool relaxes)
{
    g_autoptr(Report) report = report_new();
    report->functions = result->functions;
    report->instructions = result->instructions;
    report_take_findings(report, g_steal_pointer(&result->left));
    g_autofree char *name = printable(path);
    fprintf(stderr, "%s: added %u line%s", name, result->added_lines,
            result->added_lines == 1 ? "" : "s");
    if (relaxes)
        fprintf(stderr, ", loosened %u wait%s", result->loosened_waits,
                result->loosened_waits == 1 ? "" : "s");
    fputs(report->findings->len == 0 ? "\n" : "; these are left:\n", stderr);
    if (report->findings->len != 0) {
        g_autoptr(GString) text = report_render(report, &(ReportStyle){0});
        fputs(text->str, stderr);
    }
    return report_exit_status(report);
}

static int fix_file(const char *path, FixOptions fix, const Options *options, bool in_place)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) original = load_bytes(path, &error);
    g_auto(FixResult) result = {0};
    fix.context = &(Source){path, &options->load};
    if (original == NULL || !fix_assembly(original, &fix, &result, &error))
        return fail(error);
    size_t size;
    const char *text = g_bytes_get_data(result.text, &size);
    bool is_untouched = in_place && g_bytes_equal(original, result.text);
    if (!is_untouched && !output_write(in_place ? path : options->output, text, size, &error))
        return fail(error);
    return tell_outcome(path, &result, fix.relax);
}

static int graver_status(int a, int b)
{
    static const int gravity[] = {
        [STATUS_CLEAN] = 0, [STATUS_INCOMPLETE] = 1, [STATUS_ERRORS] = 2, [STATUS_BAD_INPUT] = 3};
    return gravity[b] > gravity[a] ? b : a;
}

int command_fix(int argc, char **argv)
{
    g_auto(CheckFlags) check_flags = {0};
    gboolean relax = FALSE;
    gboolean in_place = FALSE;
    const GOptionEntry entries[] = {
        {"relax", 0, 0, G_OPTION_ARG_NONE, &relax, "Also loosen the waits that are too strict",
         NULL},
        {"in-place", 'i', 0, G_OPTION_ARG_NONE, &in_place, "Replace each FILE by the result", NULL},
        CHECK_FLAG_ENTRIES(&check_flags),
        {0},
    };
    const CommandSyntax syntax = {
        .operands = "FILE.s...",
        .summary = "Prints assembly with the waits, nops and flushes that it lacks, and checks the "
                   "result.",
        .examples = "  wavesim fix kernel.s -o fixed.s\n"
                    "  wavesim fix --relax --in-place *.s\n",
        .shared = FLAGS_LOAD | FLAGS_KERNEL | FLAGS_OUTPUT,
        .entries = entries,
        .min_files = 1,
        .max_files = ANY_NUMBER,
    };
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    FixOptions fix = {.assemble = assemble, .selects = selects};
    if (!options_parse(&syntax, argc, argv, &options, &error) ||
        !check_flags_convert(&check_flags, &fix.check, &error))
        return fail(error);
    if (options.file_count > 1 && !in_place)
        return fail_usage("fix takes several files only with --in-place");
    if (in_place && options.output != NULL)
        return fail_usage("--in-place and --output exclude each other");
    if (in_place && g_strv_contains((const char *const *)options.files, "-"))
        return fail_usage("--in-place needs a file, not standard input");
    fix.relax = relax;
    int status = STATUS_CLEAN;
    for (char **path = options.files; *path != NULL; path++)
        status = graver_status(status, fix_file(*path, fix, &options, in_place));
    return status;
}
