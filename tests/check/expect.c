#include "tests/check/expect.h"

#include "tests/support/program.h"

GPtrArray *check_program(const Program *program, const CheckOptions *options)
{
    GPtrArray *findings = findings_new();
    g_autoptr(Checker) checker = checker_new(program, options);
    for (uint32_t i = 0; i < program->functions->len; i++)
        check_function(checker, &g_array_index(program->functions, Function, i), findings);
    return findings;
}

GPtrArray *check_example(const Example *example)
{
    g_autoptr(Program) program =
        example->directives != NULL
            ? assemble_kernel(example->mcpu, example->wave_size, example->text, example->directives)
            : assemble_program(example->mcpu, example->wave_size, example->text);
    return check_program(program,
                         &(CheckOptions){.pedantic = example->pedantic,
                                         .entry = example->entry,
                                         .over_waits = example->over_waits ? OVER_WAITS_LISTED
                                                                           : OVER_WAITS_IGNORED});
}

char *list_findings(const GPtrArray *findings)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_string_append_printf(text, "%u %s %s: %s -> %s\n", finding->site.line,
                               severity_name(finding->severity), rule_name(finding->rule),
                               finding->message, finding->fix != NULL ? finding->fix : "no fix");
    }
    return g_string_free(text, FALSE);
}

static bool is_announced(const Finding *finding, char *const *lines)
{
    const char *line = lines[finding->site.line - 1];
    g_autoptr(GString) comment = g_string_new(NULL);
    g_string_printf(comment, "; %s %s", severity_name(finding->severity), rule_name(finding->rule));
    if (g_str_has_suffix(line, comment->str))
        return true;
    g_string_append_printf(comment, ": %s", finding->fix != NULL ? finding->fix : "no fix");
    g_string_replace(comment, "\n", " / ", 0);
    return g_str_has_suffix(line, g_strchomp(comment->str));
}

void expect_example(const Example *example)
{
    g_autoptr(GPtrArray) findings = check_example(example);
    g_auto(GStrv) lines = g_strsplit(example->text, "\n", -1);
    uint32_t announced = 0;
    for (char **line = lines; *line != NULL; line++)
        announced += g_regex_match_simple("; (error|warning|note) ", *line, 0, 0) != FALSE;
    bool agrees = announced == findings->len;
    for (uint32_t i = 0; i < findings->len; i++)
        agrees = agrees && is_announced(findings->pdata[i], lines);
    g_autofree char *found = list_findings(findings);
    // Criterion hangs on a message of a megabyte.
    cr_expect(agrees, "%s:\n%.20000s\ngave:\n%.20000s", example->mcpu, example->text, found);
}
