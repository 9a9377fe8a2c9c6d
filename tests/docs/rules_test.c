// Runs the wrong and the right example of each rule's page.
#include "sim/model/finding.h"
#include "tests/hip/programs.h"

#include <criterion/criterion.h>

static char *part_of(const char *page, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    cr_assert(g_regex_match(regex, page, 0, &match), "no %s in:\n%s", pattern, page);
    return g_match_info_fetch(match, 1);
}

static Outcome *run_example(const char *page, const char *heading)
{
    g_autofree char *pattern = g_strdup_printf("\n## %s\n\n```(?:asm|cpp)\n(.*?)```", heading);
    g_autofree char *example = part_of(page, pattern);
    g_autofree char *command = part_of(page, "\nTry either with `wavesim (.*?)`");
    g_autoptr(Folder) folder = folder_new();
    bool is_program = g_str_has_prefix(command, "exec ");
    folder_write(folder, is_program ? "example.hip" : "example.s", example);
    if (is_program)
        prepare_with_shell(folder, HIPCC " example.hip -o example");
    Outcome *outcome =
        is_program ? run_shell(folder, EXEC " --format json -o - %s", command + strlen("exec "))
                   : run_shell(folder, "$WAVESIM %s --format json", command);
    cr_assert_not_null(outcome->json, "%s%s", example, outcome->err);
    return outcome;
}

Test(rule_pages, each_rule_has_a_wrong_and_a_right_example_and_a_source)
{
    g_autofree char *index = NULL;
    cr_assert(g_file_get_contents("docs/rules/README.md", &index, NULL, NULL));
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        g_autofree char *path = g_strdup_printf("docs/rules/%s.md", rule_name(rule));
        g_autofree char *page = NULL;
        cr_assert(g_file_get_contents(path, &page, NULL, NULL), "%s is missing", path);
        cr_expect_not_null(strstr(index, strrchr(path, '/') + 1), "%s is not listed", path);
        g_free(part_of(page, "\n## Source\n\n(.+)"));

        g_autoptr(Outcome) wrong = run_example(page, "Wrong");
        const cJSON *findings = json_at(wrong->json, "findings");
        cr_expect_gt(cJSON_GetArraySize(findings), 0, "%s", path);
        for (const cJSON *finding = findings->child; finding != NULL; finding = finding->next)
            cr_expect_str_eq(json_text_at(finding, "rule"), rule_name(rule), "%s", wrong->out);

        g_autoptr(Outcome) right = run_example(page, "Right");
        cr_expect(right->status == 0 && json_at(right->json, "findings.0") == NULL, "%s: %s", path,
                  right->out);
    }
}
