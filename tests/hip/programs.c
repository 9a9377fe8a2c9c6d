#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Outcome *run_scenario(const char *program, const char *scenario, const char *flags)
{
    g_autoptr(Folder) folder = folder_new();
    Outcome *outcome =
        run_shell(folder, EXEC " --format json -o report.json %s -- " PROGRAM("%s") " %s", flags,
                  program, scenario);
    g_autofree char *report = folder_read(folder, "report.json", NULL);
    cr_assert_not_null(report, "%s %s: %s", program, scenario, outcome->err);
    cJSON_Delete(outcome->json);
    outcome->json = cJSON_Parse(report);
    return outcome;
}

static void expect_count(const Outcome *outcome, const char *scenario, int count)
{
    g_autofree char *findings = cJSON_Print(json_at(outcome->json, "findings"));
    cr_assert_eq(cJSON_GetArraySize(json_at(outcome->json, "findings")), count, "%s: %s%s",
                 scenario, outcome->err, findings);
}

void expect_clean(const char *program, const char *scenario)
{
    g_autoptr(Outcome) outcome = run_scenario(program, scenario, "");
    expect_count(outcome, scenario, 0);
    cr_expect_eq(outcome->status, 0, "%s: %s", scenario, outcome->err);
}

static uint32_t marked_line(const char *program, const char *scenario)
{
    g_autofree char *path = g_strdup_printf("tests/hip/programs/%s.hip", program);
    g_autofree char *pattern = g_strdup_printf("// here:.* %s\\b", scenario);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    uint32_t index = 0;
    while (lines[index] != NULL && !g_regex_match_simple(pattern, lines[index], 0, 0))
        index++;
    cr_assert_not_null(lines[index], "%s has no line for %s", path, scenario);
    return index + 1;
}

void expect_found(const char *program, const char *scenario, const char *rule, const char *words)
{
    g_autoptr(Outcome) outcome = run_scenario(program, scenario, "");
    expect_count(outcome, scenario, 1);
    const cJSON *finding = json_at(outcome->json, "findings.0");
    const char *message = json_text_at(finding, "message");
    cr_expect_str_eq(json_text_at(finding, "rule"), rule, "%s: %s", scenario, message);
    cr_expect_not_null(strstr(message, words), "%s: %s", scenario, message);
    int calls = cJSON_GetArraySize(json_at(finding, "inlined_at"));
    const cJSON *place =
        calls > 0 ? cJSON_GetArrayItem(json_at(finding, "inlined_at"), calls - 1) : finding;
    cr_expect_eq(json_number_at(place, "source_line"), marked_line(program, scenario), "%s",
                 scenario);
    const char *severity = json_text_at(finding, "severity");
    cr_expect_eq(outcome->status,
                 strcmp(severity, "error") == 0  ? 1
                 : strcmp(severity, "note") == 0 ? 3
                                                 : 0,
                 "%s: %s", scenario, outcome->err);
}
