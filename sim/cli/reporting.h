// The flags and the last step that check and run share.
#pragma once

#include "sim/cli/options.h"
#include "sim/report/baseline.h"

// Zeroed, these are the defaults.
typedef struct {
    char *baseline, *write_baseline;
    char *max_findings;
    gboolean werror, over_waits, ungrouped;
    Baseline *known; // read by report_flags_validate
} ReportFlags;

// For a command's array of GOptionEntry; flags is a ReportFlags *.
// clang-format off
#define REPORT_FLAG_ENTRIES(flags)                                                                 \
    {"werror", 0, 0, G_OPTION_ARG_NONE, &(flags)->werror, "Treat warnings as errors", NULL},       \
    {"over-waits", 0, 0, G_OPTION_ARG_NONE, &(flags)->over_waits,                                  \
     "List the waits that are stricter than needed", NULL},                                        \
    {"ungrouped", 0, 0, G_OPTION_ARG_NONE, &(flags)->ungrouped,                                    \
     "In text, list every finding, not one of each group", NULL},                                  \
    {"max-findings", 0, 0, G_OPTION_ARG_FILENAME, &(flags)->max_findings,                          \
     "List at most N findings, or all for 0 (default: 100 in text, else all)", "N"},               \
    {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &(flags)->baseline,                                  \
     "Silence the known findings that FILE lists", "FILE"},                                        \
    {"write-baseline", 0, 0, G_OPTION_ARG_FILENAME, &(flags)->write_baseline,                      \
     "Record the findings in FILE as known", "FILE"}
// clang-format on

void report_flags_clear(ReportFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportFlags, report_flags_clear)

// Refuses bad values and reads the baseline. Call it before the long work.
bool report_flags_validate(ReportFlags *flags, GError **error);

static inline bool report_uses_baseline(const ReportFlags *flags)
{
    return flags->baseline != NULL || flags->write_baseline != NULL;
}

// If not, a command may leave over-waits unmade and count them in Report.unlisted_over_waits.
bool report_lists_over_waits(const ReportFlags *flags, const Options *options);

// Silences, renders and writes the report. Returns the command's exit status.
int report_deliver(Report *report, const ReportFlags *flags, const Options *options);
