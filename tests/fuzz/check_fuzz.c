// The checker ends on any code, and its findings can be reported.
#include "sim/check/check.h"
#include "sim/report/report.h"
#include "tests/fuzz/code.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Program) program = program_of_input(data, size);
    if (!program)
        return 0;
    CheckOptions options = {.pedantic = input_chooses(data, 0),
                            .entry = input_chooses(data, 1) ? ENTRY_FUNCTION : ENTRY_INFERRED,
                            .over_waits = OVER_WAITS_LISTED};
    g_autoptr(Checker) checker = checker_new(program, &options);
    g_autoptr(Report) report = report_new();
    check_function(checker, &g_array_index(program->functions, Function, 0), report->findings);
    ReportStyle style = {.format = input_chooses(data, 2) ? FORMAT_JSON : FORMAT_TEXT};
    g_autoptr(GString) text = report_render(report, &style);
    g_assert(g_utf8_validate(text->str, (gssize)text->len, NULL));
    return 0;
}
