// A baseline file lists known findings, so that only new ones are reported.
#pragma once

#include "sim/report/report.h"

// The report's errors, warnings and undecided notes as a baseline file that is to lie at path,
// sorted so that it diffs well.
GString *baseline_render(const Report *report, const char *path);

typedef struct Baseline Baseline;

// The files that it lists are found from its path.
Baseline *baseline_parse(const char *path, const char *text, size_t length, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

// Drops the findings that the baseline lists, and counts them as silenced. Each uses up an entry,
// so a further copy of a known finding is new.
void baseline_apply(Baseline *baseline, Report *report);
