// What the renderers share. Each appends a whole document to out.
#pragma once

#include "sim/report/groups.h"
#include "sim/report/report.h"

// The part of a report that is listed.
typedef struct {
    const Report *report;
    const ReportStyle *style;
    ReportTotals totals;
    GPtrArray *groups; // FindingGroup
    uint64_t error_groups;
    GPtrArray *listed; // const Finding *
    uint64_t omitted;  // by the limit
} Selection;

static inline const FindingGroup *group_of(const Selection *selection, const Finding *finding)
{
    return selection->groups->pdata[finding->group - 1];
}

void render_text(GString *out, const Selection *selection);
void render_json(GString *out, const Selection *selection);
void render_sarif(GString *out, const Selection *selection);
void render_junit(GString *out, const Selection *selection);

void append_finding_text(GString *out, const Finding *finding, bool colour);

// cJSON passes bad UTF-8 through and rounds large integers; these do neither. NULL adds nothing.
void json_add_text(cJSON *object, const char *name, const char *text);
void json_add_count(cJSON *object, const char *name, uint64_t count);
void json_add_site(cJSON *object, const Site *site);

// Appends the item on one line, and frees it.
void json_append(GString *out, cJSON *item);

// Appends an array with one element a line, holding only one element's tree at a time.
void json_append_findings(GString *out, const GPtrArray *findings,
                          cJSON *(*convert)(const Finding *, void *), void *context);

cJSON *summary_to_json(const Selection *selection);
