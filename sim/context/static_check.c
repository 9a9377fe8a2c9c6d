#include "sim/context/static_check.h"

#include "sim/check/callees.h"
#include "sim/report/repairs.h"

void check_with_callees(const Program *program, GHashTable *functions, GHashTable *checked,
                        const CheckOptions *options, Report *report)
{
    if (g_hash_table_size(functions) < program->functions->len)
        add_called_functions(program, functions);
    g_autoptr(Checker) checker = checker_new(program, options);
    for (guint i = 0; i < program->functions->len; i++) {
        Function *function = &g_array_index(program->functions, Function, i);
        if (!g_hash_table_contains(functions, function) ||
            (checked != NULL && !g_hash_table_add(checked, function)))
            continue;
        GPtrArray *findings = findings_new();
        CheckCounts counts = {0};
        if (function->defect.reason != NULL)
            g_ptr_array_add(findings, finding_of_defect(program, function));
        else
            counts = check_function(checker, function, findings);
        if (findings->len > 0)
            repairs_assign(program, findings);
        report_take_findings(report, findings);
        report->functions++;
        report->instructions += counts.instructions;
        report->unlisted_over_waits += counts.unlisted_over_waits;
    }
}
