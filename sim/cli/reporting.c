#include "sim/cli/reporting.h"

#include "sim/cli/commands.h"
#include "sim/cli/output.h"
#include "sim/model/error.h"

#include <glib/gstdio.h>
#include <string.h>

enum { DEFAULT_TEXT_LIMIT = 100 };

void report_flags_clear(ReportFlags *flags)
{
    g_free(flags->baseline);
    g_free(flags->write_baseline);
    g_free(flags->max_findings);
    baseline_free(flags->known);
}

// Leaves limit alone if the flag is absent.
static bool parse_limit(const ReportFlags *flags, uint32_t *limit, GError **error)
{
    if (flags->max_findings == NULL)
        return true;
    guint64 value;
    if (!g_ascii_string_to_unsigned(flags->max_findings, 10, 0, UINT32_MAX, &value, NULL))
        return bad_input(error, "--max-findings takes a count, not '%s'", flags->max_findings);
    *limit = (uint32_t)value;
    return true;
}

static Baseline *read_baseline(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize length;
    return g_file_get_contents(path, &text, &length, error)
               ? baseline_parse(path, text, length, error)
               : NULL;
}

// Else "--write-baseline *.s" would destroy the first of those files.
static bool may_replace(const char *path, GError **error)
{
    GStatBuf status;
    if (path == NULL || strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/std") ||
        g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    g_autoptr(Baseline) old = read_baseline(path, NULL);
    return old != NULL ||
           bad_input(error,
                     "--write-baseline would overwrite %s, which is not a baseline that this "
                     "wavesim reads: name another file, or remove it",
                     path);
}

bool report_flags_validate(ReportFlags *flags, GError **error)
{
    uint32_t limit;
    if (!parse_limit(flags, &limit, error))
        return false;
    output_declare(flags->write_baseline, "--write-baseline");
    if (!is_same_file(flags->baseline, flags->write_baseline))
        file_uses_read(command_files(), flags->baseline);
    if (!file_uses_check(command_files(), error) || !may_replace(flags->write_baseline, error))
        return false;
    if (flags->baseline == NULL)
        return true;
    flags->known = read_baseline(flags->baseline, error);
    return flags->known != NULL;
}

bool report_lists_over_waits(const ReportFlags *flags, const Options *options)
{
    return flags->over_waits || options->format == OUTPUT_JSON;
}

static bool record_baseline(Report *report, const char *path, GError **error)
{
    if (report->is_cut_short) {
        g_printerr("wavesim: the baseline is not written, as findings may be missing\n");
        return true;
    }
    g_autoptr(GString) text = baseline_render(report, path);
    g_autoptr(Baseline) recorded = baseline_parse(path, text->str, text->len, error);
    if (recorded == NULL || !output_write(path, text->str, text->len, error))
        return false;
    baseline_apply(recorded, report);
    return true;
}

int report_deliver(Report *report, const ReportFlags *flags, const Options *options)
{
    static const ReportFormat formats[] = {
        [OUTPUT_TEXT] = FORMAT_TEXT,
        [OUTPUT_JSON] = FORMAT_JSON,
        [OUTPUT_SARIF] = FORMAT_SARIF,
        [OUTPUT_JUNIT] = FORMAT_JUNIT,
    };
    ReportStyle style = {
        .format = formats[options->format],
        .limit = options->format == OUTPUT_TEXT ? DEFAULT_TEXT_LIMIT : 0,
        .colour = output_wants_colour(options->output),
        .folds_groups = options->format == OUTPUT_TEXT && !flags->ungrouped,
        .list_over_waits = report_lists_over_waits(flags, options),
    };
    g_autoptr(GError) error = NULL;
    if (!parse_limit(flags, &style.limit, &error))
        return fail(error);

    report_drop_excused(report);
    if (flags->write_baseline != NULL && !record_baseline(report, flags->write_baseline, &error))
        return fail(error);
    if (flags->known != NULL)
        baseline_apply(flags->known, report);
    if (flags->werror)
        report_promote_warnings(report);

    g_autoptr(GString) text = report_render(report, &style);
    if (!output_write(options->output, text->str, text->len, &error))
        return fail(error);
    return report_exit_status(report);
}
