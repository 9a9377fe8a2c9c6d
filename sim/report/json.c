#include "sim/report/formats.h"

#include <inttypes.h>
#include <stdio.h>

enum { JSON_REPORT_VERSION = 1 };

void json_add_text(cJSON *object, const char *name, const char *text)
{
    if (text == NULL)
        return;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    cJSON_AddStringToObject(object, name, valid);
}

void json_add_count(cJSON *object, const char *name, uint64_t count)
{
    char digits[sizeof "18446744073709551615"];
    snprintf(digits, sizeof digits, "%" PRIu64, count);
    cJSON_AddRawToObject(object, name, digits);
}

void json_append(GString *out, cJSON *item)
{
    char *text = cJSON_PrintUnformatted(item);
    g_string_append(out, text);
    cJSON_free(text);
    cJSON_Delete(item);
}

void json_append_findings(GString *out, const GPtrArray *findings,
                          cJSON *(*convert)(const Finding *, void *), void *context)
{
    g_string_append_c(out, '[');
    for (guint i = 0; i < findings->len; i++) {
        g_string_append(out, i == 0 ? "\n" : ",\n");
        json_append(out, convert(findings->pdata[i], context));
    }
    g_string_append(out, "\n]");
}

void json_add_site(cJSON *object, const Site *site)
{
    json_add_text(object, "file", site->file);
    if (site->line != 0)
        json_add_count(object, "line", site->line);
    json_add_text(object, "function", site->function);
    if (site->instruction != NULL) {
        json_add_count(object, "address", site->address);
        json_add_text(object, "instruction", site->instruction);
    }
    if (site->source_file != NULL) {
        json_add_text(object, "source_file", site->source_file);
        json_add_count(object, "source_line", site->source_line);
    }
    if (site->source_file == NULL && site->inlined_count == 0)
        return;
    cJSON *calls = cJSON_AddArrayToObject(object, "inlined_at");
    for (uint32_t i = 0; i < site->inlined_count; i++) {
        cJSON *call = cJSON_CreateObject();
        json_add_text(call, "source_file", site->inlined_at[i].source_file);
        json_add_count(call, "source_line", site->inlined_at[i].source_line);
        cJSON_AddItemToArray(calls, call);
    }
}

static cJSON *finding_to_json(const Finding *finding, G_GNUC_UNUSED void *context)
{
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "rule", rule_name(finding->rule));
    json_add_text(object, "severity", severity_name(finding->severity));
    json_add_text(object, "message", finding->message);
    json_add_text(object, "target", finding->target);
    json_add_site(object, &finding->site);
    json_add_count(object, "group", finding->group);
    if (finding->distance != 0)
        json_add_count(object, "distance", finding->distance);

    cJSON *list = cJSON_AddArrayToObject(object, "related");
    for (guint i = 0; i < finding->related->len; i++) {
        const Related *related = &g_array_index(finding->related, Related, i);
        cJSON *item = cJSON_CreateObject();
        json_add_text(item, "message", related->message);
        json_add_site(item, &related->site);
        json_add_text(item, "fix", related->fix);
        cJSON_AddItemToArray(list, item);
    }
    json_add_text(object, "fix", finding->fix);
    if (finding->fix_line != 0)
        json_add_count(object, "fix_line", finding->fix_line);
    if (finding->count != 0)
        json_add_count(object, "count", finding->count);
    if (finding->launch != 0)
        json_add_count(object, "launch", finding->launch);
    if (finding->cycles != 0)
        json_add_count(object, "cycles", finding->cycles);
    return object;
}

cJSON *summary_to_json(const Selection *selection)
{
    cJSON *summary = cJSON_CreateObject();
    json_add_count(summary, "functions", selection->report->functions);
    json_add_count(summary, "instructions", selection->report->instructions);
    json_add_count(summary, "errors", selection->totals.errors);
    json_add_count(summary, "groups", selection->error_groups);
    json_add_count(summary, "warnings", selection->totals.warnings);
    json_add_count(summary, "incomplete", selection->totals.incomplete);
    json_add_count(summary, "undecided", selection->totals.undecided);
    json_add_count(summary, "over_waits", selection->totals.over_waits);
    json_add_count(summary, "silenced", selection->report->silenced);
    json_add_count(summary, "passed_over", selection->report->passed_over);
    json_add_count(summary, "omitted", selection->omitted);
    return summary;
}

void render_json(GString *out, const Selection *selection)
{
    g_string_append_printf(out, "{\"version\":%d,\n\"findings\":", JSON_REPORT_VERSION);
    json_append_findings(out, selection->listed, finding_to_json, NULL);
    g_string_append(out, ",\n\"summary\":");
    json_append(out, summary_to_json(selection));
    if (selection->report->run != NULL) {
        g_string_append(out, ",\n\"run\":");
        json_append(out, cJSON_CreateObjectReference(selection->report->run->child));
    }
    g_string_append(out, "}\n");
}
