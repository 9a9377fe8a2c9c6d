// JUnit XML. Each input file is one test case, so that its history in CI survives edits.
#include "sim/model/names.h"
#include "sim/report/formats.h"

typedef struct {
    const char *file;
    uint64_t errors, incomplete, undecided;
    GString *text; // its listed findings
} TestCase;

typedef struct {
    GPtrArray *cases;    // TestCase, in order
    GHashTable *by_file; // into cases
} Suite;

static void test_case_free(gpointer data)
{
    TestCase *test = data;
    g_string_free(test->text, TRUE);
    g_free(test);
}

static TestCase *case_for(Suite *suite, const char *file)
{
    file = file != NULL ? file : "wavesim";
    TestCase *test = g_hash_table_lookup(suite->by_file, file);
    if (test == NULL) {
        test = g_new(TestCase, 1);
        *test = (TestCase){.file = file, .text = g_string_new(NULL)};
        g_ptr_array_add(suite->cases, test);
        g_hash_table_insert(suite->by_file, (gpointer)file, test);
    }
    return test;
}

static void append_escaped(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

static void append_case(GString *out, const TestCase *test)
{
    g_autofree char *name = printable(test->file);
    g_string_append(out, "    <testcase classname=\"wavesim\" name=\"");
    append_escaped(out, name);
    g_string_append(out, "\">");

    const char *element = "system-out";
    if (test->errors > 0) {
        element = "failure";
        g_string_append_printf(out, "<failure message=\"%" G_GUINT64_FORMAT " error%s\">",
                               test->errors, test->errors == 1 ? "" : "s");
    } else if (test->incomplete + test->undecided > 0) {
        element = "error";
        g_string_append_printf(out, "<error message=\"%s\">",
                               rule_name(test->incomplete > 0 ? RULE_INCOMPLETE : RULE_UNDECIDED));
    } else {
        g_string_append(out, "<system-out>");
    }
    append_escaped(out, test->text->str);
    g_string_append_printf(out, "</%s></testcase>\n", element);
}

void render_junit(GString *out, const Selection *selection)
{
    const Report *report = selection->report;
    Suite suite = {g_ptr_array_new_with_free_func(test_case_free),
                   g_hash_table_new(g_str_hash, g_str_equal)};
    for (guint i = 0; i < report->inputs->len; i++)
        case_for(&suite, report->inputs->pdata[i]);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        TestCase *test = case_for(&suite, finding->input);
        test->errors += finding->severity == SEVERITY_ERROR;
        test->incomplete += finding->rule == RULE_INCOMPLETE;
        test->undecided += finding->rule == RULE_UNDECIDED;
    }
    for (guint i = 0; i < selection->listed->len; i++) {
        const Finding *finding = selection->listed->pdata[i];
        append_finding_text(case_for(&suite, finding->input)->text, finding, false);
    }
    if (suite.cases->len == 0)
        case_for(&suite, NULL);

    guint failures = 0, errors = 0;
    for (guint i = 0; i < suite.cases->len; i++) {
        const TestCase *test = suite.cases->pdata[i];
        failures += test->errors > 0;
        errors += test->errors == 0 && test->incomplete + test->undecided > 0;
    }
    g_string_append_printf(out,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                           "  <testsuite name=\"wavesim\" tests=\"%u\" failures=\"%u\" "
                           "errors=\"%u\" skipped=\"0\">\n",
                           suite.cases->len, failures, errors);
    for (guint i = 0; i < suite.cases->len; i++)
        append_case(out, suite.cases->pdata[i]);
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
    g_hash_table_unref(suite.by_file);
    g_ptr_array_unref(suite.cases);
}
