#include "sim/report/formats.h"

Report *report_new(void)
{
    Report *report = g_new0(Report, 1);
    report->findings = findings_new();
    report->inputs = g_ptr_array_new_with_free_func(g_free);
    return report;
}

void report_free(Report *report)
{
    if (report == NULL)
        return;
    g_ptr_array_unref(report->findings);
    g_ptr_array_unref(report->inputs);
    cJSON_Delete(report->run);
    g_free(report->run_text);
    g_free(report);
}

void report_take_findings(Report *report, GPtrArray *findings)
{
    g_ptr_array_extend_and_steal(report->findings, findings);
}

void report_add_input(Report *report, const char *path)
{
    g_ptr_array_add(report->inputs, g_strdup(path));
}

void report_drop_excused(Report *report)
{
    GPtrArray *kept = findings_new();
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        if (finding->is_excused)
            report->silenced++;
        else
            g_ptr_array_add(kept, g_steal_pointer(&report->findings->pdata[i]));
    }
    g_ptr_array_unref(report->findings);
    report->findings = kept;
}

void report_promote_warnings(Report *report)
{
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        if (finding->severity == SEVERITY_WARNING)
            finding->severity = SEVERITY_ERROR;
    }
}

ReportTotals report_totals(const Report *report)
{
    ReportTotals totals = {.over_waits = report->unlisted_over_waits};
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        totals.errors += finding->severity == SEVERITY_ERROR;
        totals.warnings += finding->severity == SEVERITY_WARNING;
        totals.over_waits += finding->rule == RULE_OVER_WAIT;
        totals.incomplete += finding->rule == RULE_INCOMPLETE;
        totals.undecided += finding->rule == RULE_UNDECIDED;
    }
    return totals;
}

int report_exit_status(const Report *report)
{
    ReportTotals totals = report_totals(report);
    if (totals.errors > 0)
        return 1;
    return totals.incomplete + totals.undecided > 0 ? 3 : 0;
}

// When the list is cut, what decides the exit status is the last to go.
typedef enum { RANK_ERROR, RANK_INCOMPLETE, RANK_WARNING, RANK_NOTE, RANK_COUNT } Rank;

static Rank rank_of(const Finding *finding)
{
    if (finding->severity == SEVERITY_ERROR)
        return RANK_ERROR;
    if (finding->rule == RULE_INCOMPLETE || finding->rule == RULE_UNDECIDED)
        return RANK_INCOMPLETE;
    return finding->severity == SEVERITY_WARNING ? RANK_WARNING : RANK_NOTE;
}

static bool is_wanted(const Finding *finding, const ReportStyle *style)
{
    return finding->rule != RULE_OVER_WAIT || style->list_over_waits;
}

static Selection select_findings(const Report *report, const ReportStyle *style)
{
    const GPtrArray *findings = report->findings;
    uint64_t quota[RANK_COUNT] = {0};
    for (guint i = 0; i < findings->len; i++)
        quota[rank_of(findings->pdata[i])] += is_wanted(findings->pdata[i], style);

    Selection selection = {report, style, report_totals(report), g_ptr_array_new(), 0};
    uint64_t room = style->limit != 0 ? style->limit : UINT64_MAX;
    for (Rank rank = 0; rank < RANK_COUNT; rank++) {
        uint64_t granted = MIN(quota[rank], room);
        selection.omitted += quota[rank] - granted;
        quota[rank] = granted;
        room -= granted;
    }
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (is_wanted(finding, style) && quota[rank_of(finding)] > 0) {
            quota[rank_of(finding)]--;
            g_ptr_array_add(selection.listed, finding);
        }
    }
    return selection;
}

GString *report_render(const Report *report, const ReportStyle *style)
{
    static void (*const renderers[])(GString *, const Selection *) = {
        [FORMAT_TEXT] = render_text,
        [FORMAT_JSON] = render_json,
        [FORMAT_SARIF] = render_sarif,
        [FORMAT_JUNIT] = render_junit,
    };
    Selection selection = select_findings(report, style);
    GString *out = g_string_new(NULL);
    renderers[style->format](out, &selection);
    g_ptr_array_unref(selection.listed);
    return out;
}
