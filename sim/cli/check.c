// wavesim check: proves on every path that waits and wait states are enough.
#include "sim/cli/check_batch.h"
#include "sim/cli/check_flags.h"
#include "sim/cli/commands.h"
#include "sim/cli/progress.h"
#include "sim/cli/reporting.h"
#include "sim/model/error.h"

static bool parse_shard(const char *text, BatchOptions *options, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text != NULL ? text : "1/1", "/", -1);
    guint64 count;
    guint64 number;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, UINT32_MAX, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &number, NULL))
        return bad_input(error, "--shard takes I/N with I from 1 to N, not '%s'", text);
    options->shard = (uint32_t)number - 1;
    options->shard_count = (uint32_t)count;
    return true;
}

// The other files are still reported, but a bad one decides the exit status.
static int check_inputs(const GArray *inputs, const BatchOptions *batch, const ReportFlags *flags,
                        const Options *options, Report *report)
{
    g_autoptr(GPtrArray) bad_inputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    batch_check(inputs, batch, report, bad_inputs);
    for (uint32_t i = 0; i < bad_inputs->len; i++)
        fail(bad_inputs->pdata[i]);
    if (bad_inputs->len == 0)
        return report_deliver(report, flags, options);
    if (report->functions > 0)
        report_deliver(report, flags, options);
    return STATUS_BAD_INPUT;
}

int command_check(int argc, char **argv)
{
    g_auto(CheckFlags) check_flags = {0};
    g_auto(ReportFlags) report_flags = {0};
    g_autofree char *shard = NULL;
    const GOptionEntry entries[] = {
        CHECK_FLAG_ENTRIES(&check_flags),
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, &shard, "Check the Ith of N shares of the functions",
         "I/N"},
        REPORT_FLAG_ENTRIES(&report_flags),
        {0},
    };
    const CommandSyntax syntax = {
        .operands = "FILE...",
        .summary = "Proves on every path, with no inputs, that waits and wait states are enough.\n"
                   "A FILE is assembly, a code object, a bundle, a library, raw code or a folder.",
        .examples = "  wavesim check kernel.s\n"
                    "  wavesim check snippet.s --mcpu gfx942 --over-waits\n"
                    "  wavesim check build/ --format sarif -o wavesim.sarif\n",
        .shared = FLAGS_LOAD | FLAGS_KERNEL | FLAGS_OUTPUT | FLAGS_REPORT | FLAGS_THREADS,
        .entries = entries,
        .min_files = 1,
        .max_files = ANY_NUMBER,
    };
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    BatchOptions batch = {.load = &options.load};
    if (!options_parse(&syntax, argc, argv, &options, &error) ||
        !check_flags_convert(&check_flags, &batch.check, &error) ||
        !parse_shard(shard, &batch, &error) || !report_flags_validate(&report_flags, &error))
        return fail(error);
    options.load.keeps_defective = true;
    g_autoptr(Report) report = report_new();
    g_autoptr(GArray) inputs =
        inputs_find(options.files, &options.load, &report->passed_over, &error);
    if (inputs == NULL)
        return fail(error);
    batch.check.assumes_no_repair = report_uses_baseline(&report_flags);
    batch.threads = options.threads;
    batch.interrupted = catch_interrupt();
    if (report_lists_over_waits(&report_flags, &options))
        batch.check.over_waits = OVER_WAITS_LISTED;
    return check_inputs(inputs, &batch, &report_flags, &options, report);
}
