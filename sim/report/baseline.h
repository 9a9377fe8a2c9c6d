// A baseline file lists known findings, so that only new ones are reported.
#pragma once

#include "sim/report/report.h"

// What stays the same when lines move or the tree is checked out elsewhere. The caller frees it.
char *finding_identity(const Finding *finding);

// The report's errors and warnings as a baseline file, sorted so that it diffs well.
GString *baseline_render(const Report *report);

typedef struct Baseline Baseline;

// path only names the file in messages.
Baseline *baseline_parse(const char *path, const char *text, size_t length, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

// Drops the findings that the baseline lists, and counts them as silenced. Each uses up an entry,
// so a further copy of a known finding is new.
void baseline_apply(Baseline *baseline, Report *report);
