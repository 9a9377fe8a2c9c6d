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

// Takes as many of a group as there is room for. Its tightest is taken on a first visit, and the
// others on a second.
static void choose(const FindingGroup *group, bool tightest, GHashTable *chosen, uint64_t room)
{
    for (guint i = 0; i < group->members->len && g_hash_table_size(chosen) < room; i++)
        if ((group->members->pdata[i] == group->tightest) == tightest)
            g_hash_table_add(chosen, group->members->pdata[i]);
}

static bool is_note(const FindingGroup *group)
{
    return finding_rank(group->tightest) == RANK_NOTE;
}

// The limit cuts over-waits first, then repeats, and only then whole groups.
static GHashTable *choose_findings(const GPtrArray *groups, const ReportStyle *style)
{
    GHashTable *chosen = g_hash_table_new(NULL, NULL);
    uint64_t room = style->limit != 0 ? style->limit : UINT64_MAX;
    guint notes = 0;
    for (; notes < groups->len && !is_note(groups->pdata[notes]); notes++)
        choose(groups->pdata[notes], true, chosen, room);
    for (guint i = 0; i < notes && !style->folds_groups; i++)
        choose(groups->pdata[i], false, chosen, room);
    for (guint i = notes; i < groups->len && style->list_over_waits; i++)
        choose(groups->pdata[i], true, chosen, room);
    return chosen;
}

static Selection select_findings(const Report *report, const ReportStyle *style)
{
    Selection selection = {.report = report,
                           .style = style,
                           .totals = report_totals(report),
                           .groups = findings_group(report->findings),
                           .listed = g_ptr_array_new()};
    g_autoptr(GHashTable) chosen = choose_findings(selection.groups, style);
    for (guint i = 0; i < selection.groups->len; i++) {
        const FindingGroup *group = selection.groups->pdata[i];
        selection.error_groups += finding_rank(group->tightest) == RANK_ERROR;
        if (style->folds_groups && g_hash_table_contains(chosen, group->tightest))
            g_ptr_array_add(selection.listed, (gpointer)group->tightest);
    }
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = report->findings->pdata[i];
        const Finding *shown =
            style->folds_groups ? group_of(&selection, finding)->tightest : finding;
        if (!g_hash_table_contains(chosen, shown))
            selection.omitted += finding_rank(finding) != RANK_NOTE || style->list_over_waits;
        else if (!style->folds_groups)
            g_ptr_array_add(selection.listed, finding);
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
    g_ptr_array_unref(selection.groups);
    return out;
}
