#include "sim/report/baseline.h"
#include "tests/check/expect.h"
#include "tests/support/cli.h"

// In this order: a warning, an over-wait, an error on a line with markup, and a gap.
static const char sample[] = "ds_read_b32 v9, v0\n"
                             "s_barrier\n"
                             "s_nop 0\n"
                             "s_waitcnt expcnt(0)\n"
                             "ds_read_b64 v[2:3], v0\n"
                             "  v_add_f64 v[4:5], v[2:3], 0 ; <a href=\"&\"> \033[31m\n"
                             ".long 0xffffffff";

static Report *report_of(const char *text)
{
    Report *report = report_new();
    report->functions = 1;
    report->instructions = 7;
    report_add_input(report, "clean & <dull>.s");
    report_take_findings(
        report, check_example(&(Example){"gfx900", text, .over_waits = true, .pedantic = true}));
    return report;
}

static char *render(ReportStyle style)
{
    g_autoptr(Report) report = report_of(sample);
    return g_string_free(report_render(report, &style), FALSE);
}

static cJSON *render_and_parse(ReportStyle style)
{
    g_autofree char *text = render(style);
    cr_expect(g_utf8_validate(text, -1, NULL));
    cJSON *json = cJSON_Parse(text);
    cr_assert_not_null(json, "%s", text);
    return json;
}

Test(report, a_cut_list_keeps_the_errors_and_the_true_totals)
{
    g_autofree char *text = render((ReportStyle){.limit = 1});
    cr_expect_str_eq(
        text,
        "test.s:6:3: error: v[2:3] is read while its load may still be in flight [missing-wait]\n"
        "    6 |   v_add_f64 v[4:5], v[2:3], 0 ; <a href=\"&\"> \\x1b[31m\n"
        "test.s:5:1: note: loaded here\n"
        "    5 |   ds_read_b64 v[2:3], v0\n"
        "  fix |   s_waitcnt lgkmcnt(0)\n\n"
        "2 more findings not listed; --max-findings 0 lists all\n"
        "1 error, 1 warning, 1 incomplete in 1 function of 7 instructions; 1 over-wait "
        "(list with --over-waits)\n",
        "%s", text);
}

Test(report, json_has_the_documented_members)
{
    cJSON *json = render_and_parse((ReportStyle){.format = FORMAT_JSON, .list_over_waits = true});
    cr_expect_eq(json_number_at(json, "version"), 1);
    cr_expect_str_eq(json_text_at(json, "findings.0.severity"), "warning");
    cr_expect_str_eq(json_text_at(json, "findings.1.fix"), "");
    cr_expect_str_eq(json_text_at(json, "findings.2.rule"), "missing-wait");
    cr_expect_str_eq(json_text_at(json, "findings.2.target"), "gfx900");
    cr_expect_eq(json_number_at(json, "findings.2.address"), 28);
    cr_expect_eq(json_number_at(json, "findings.2.related.0.line"), 5);
    cr_expect_eq(json_number_at(json, "summary.incomplete"), 1);
    cJSON_Delete(json);
}

Test(report, sarif_results_point_to_their_rules_and_lines)
{
    cJSON *json = render_and_parse((ReportStyle){.format = FORMAT_SARIF});
    cr_expect_str_eq(json_text_at(json, "version"), "2.1.0");
    const cJSON *result = json_at(json, "runs.0.results.1");
    g_autofree char *rule =
        g_strdup_printf("runs.0.tool.driver.rules.%.0f.id", json_number_at(result, "ruleIndex"));
    cr_expect_str_eq(json_text_at(json, rule), "missing-wait");
    cr_expect_str_eq(json_text_at(result, "level"), "error");
    cr_expect(g_str_has_prefix(json_text_at(result, "message.text"), "v\\[2:3\\] is read"));
    cr_expect_eq(json_number_at(result, "locations.0.physicalLocation.region.startLine"), 6);
    cr_expect_eq(json_number_at(result, "relatedLocations.0.physicalLocation.region.startLine"), 5);
    cr_expect(cJSON_IsFalse(json_at(json, "runs.0.invocations.0.executionSuccessful")));
    cJSON_Delete(json);
}

static void note_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                         G_GNUC_UNUSED const char **attributes, const char **values,
                         gpointer outline, G_GNUC_UNUSED GError **error)
{
    g_autofree char *joined = g_strjoinv(",", (char **)values);
    g_string_append_printf(outline, "%s(%s) ", name, joined);
}

Test(report, junit_is_xml_with_a_case_for_each_file)
{
    g_autofree char *text = render((ReportStyle){.format = FORMAT_JUNIT});
    g_autoptr(GString) outline = g_string_new(NULL);
    static const GMarkupParser parser = {.start_element = note_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, outline, NULL);
    cr_assert(g_markup_parse_context_parse(context, text, -1, NULL) &&
                  g_markup_parse_context_end_parse(context, NULL),
              "%s", text);
    cr_expect_str_eq(outline->str, "testsuites() testsuite(wavesim,2,1,0,0) "
                                   "testcase(wavesim,clean & <dull>.s) system-out() "
                                   "testcase(wavesim,test.s) failure(1 error) ");
}

Test(report, a_comment_silences_only_the_rules_that_it_names_and_never_a_gap)
{
    g_autoptr(Report) report = report_of("ds_read_b32 v1, v0\n"
                                         "; wavesim: ignore wait-states, missing-wait\n"
                                         "; for a reason\n"
                                         "v_mov_b32 v2, v1\n"
                                         "ds_read_b32 v1, v0\n"
                                         "v_mov_b32 v2, v1 ; wavesim: ignore wait-states\n"
                                         ".long 0xffffffff ; wavesim: ignore incomplete");
    report_drop_excused(report);
    cr_expect_eq(report->silenced, 1);
    cr_expect_eq(report_totals(report).errors, 1);
    cr_expect_eq(report_totals(report).incomplete, 1);
}

Test(report, a_baseline_silences_errors_and_warnings_only)
{
    g_autoptr(Report) report = report_of(sample);
    g_autoptr(GString) text = baseline_render(report, "known.json");
    g_autoptr(Baseline) baseline = baseline_parse("known.json", text->str, text->len, NULL);
    cr_assert_not_null(baseline);
    cr_expect_eq(report_exit_status(report), 1);
    baseline_apply(baseline, report);
    cr_expect_eq(report->silenced, 2);
    cr_expect_eq(report_exit_status(report), 3);
}

Test(report, a_bad_baseline_names_its_fault)
{
    static const char *const rows[][2] = {
        {"{\n\"version\": 1,,}", "known.json:2: "},
        {"{\"version\": 3, \"baseline\": []}", "version 3"},
        {"{\"version\": 2, \"baseline\": []}", "root"},
        {"{\"version\": 1, \"findings\": []}", "--write-baseline"},
        {"{\"version\": 1, \"baseline\": [{\"count\": 1}]}", "entry 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(baseline_parse("known.json", rows[i][0], strlen(rows[i][0]), &error));
        cr_expect_not_null(strstr(error->message, rows[i][1]), "%s", error->message);
    }
}

Test(report, what_is_undecided_passes_only_with_a_baseline)
{
    g_autoptr(Report) report = report_new();
    Finding *finding = finding_unchecked("a.s", "the address is unknown");
    finding->rule = RULE_UNDECIDED;
    g_ptr_array_add(report->findings, finding);
    g_autoptr(GString) junit = report_render(report, &(ReportStyle){.format = FORMAT_JUNIT});
    cr_expect(strstr(junit->str, "errors=\"1\"") &&
              strstr(junit->str, "<error message=\"undecided\">"));
    g_autoptr(GString) sarif = report_render(report, &(ReportStyle){.format = FORMAT_SARIF});
    cr_expect(strstr(sarif->str, "\"executionSuccessful\":false") &&
              strstr(sarif->str, "\"ruleId\":\"undecided\""));

    g_autoptr(GString) text = baseline_render(report, "known.json");
    g_autoptr(Baseline) baseline = baseline_parse("known.json", text->str, text->len, NULL);
    baseline_apply(baseline, report);
    cr_expect_eq(report_exit_status(report), 0);
}
