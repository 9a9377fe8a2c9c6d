#include "sim/check/check.h"

#include "sim/check/descriptor.h"
#include "sim/check/gaps.h"
#include "sim/check/spacing_calls.h"
#include "sim/check/waits.h"

struct Checker {
    const Program *program;
    CheckOptions options;
    Callees *callees;
    SpacingCalls *calls;
};

Checker *checker_new(const Program *program, const CheckOptions *options)
{
    Checker *checker = g_new(Checker, 1);
    HazardOptions hazards = {options->pedantic, options->assumes_no_repair, false};
    *checker =
        (Checker){program, *options, callees_new(program), spacing_calls_new(program, hazards)};
    return checker;
}

void checker_free(Checker *checker)
{
    callees_free(checker->callees);
    spacing_calls_free(checker->calls);
    g_free(checker);
}

// As a compiler makes a function that always traps.
static bool looks_like_function(const Graph *graph)
{
    return graph->steps[0]->op == OP_WAIT && !graph_has_exit(graph, EXIT_PROGRAM_END) &&
           program_has_kernels(graph->code.program);
}

static bool is_callable(const Checker *checker, const Graph *graph)
{
    EntryKind entry = checker->options.entry;
    if (graph->code.function->is_kernel || entry == ENTRY_KERNEL)
        return false;
    return entry == ENTRY_FUNCTION || graph_has_exit(graph, EXIT_RETURN) ||
           graph_has_exit(graph, EXIT_TAIL_CALL) || looks_like_function(graph) ||
           callees_include(checker->callees, graph->code.function);
}

static int compare_findings(gconstpointer a, gconstpointer b)
{
    const Finding *first = *(Finding *const *)a;
    const Finding *second = *(Finding *const *)b;
    if (first->site.address != second->site.address)
        return first->site.address < second->site.address ? -1 : 1;
    return (int)first->rule - (int)second->rule;
}

// The copies of a subroutine give the same findings.
static bool repeats(const Finding *earlier, const Finding *finding)
{
    return compare_findings(&earlier, &finding) == 0 &&
           g_str_equal(earlier->message, finding->message);
}

static void move_in_order(GPtrArray *from, GPtrArray *to)
{
    g_ptr_array_sort(from, compare_findings);
    const Finding *last = NULL;
    for (uint32_t i = 0; i < from->len; i++) {
        if (last != NULL && repeats(last, from->pdata[i]))
            continue;
        last = from->pdata[i];
        g_ptr_array_add(to, g_steal_pointer(&from->pdata[i]));
    }
}

CheckCounts check_function(Checker *checker, const Function *function, GPtrArray *findings)
{
    g_auto(Graph) graph;
    graph_build(&graph, checker->program, function);
    CheckCounts counts = {.instructions = graph.code.count};
    if (graph.step_count == 0)
        return counts;

    g_autoptr(GPtrArray) found = findings_new();
    gaps_report(&graph, found);
    g_auto(Subject) subject;
    subject_init(&subject, &graph, checker->callees, is_callable(checker, &graph),
                 checker->options.pedantic);
    g_auto(Spacing) spacing;
    spacing_solve(&spacing, &graph, checker->calls, subject.is_callable);
    spacing_report(&spacing, found);
    descriptor_check(&graph, checker->calls, found);
    counts.unlisted_over_waits =
        waits_check(&subject, &spacing, checker->options.over_waits, found);
    move_in_order(found, findings);
    return counts;
}

GPtrArray *check_over_waits(const Program *program, const Function *function)
{
    g_autoptr(Checker) checker =
        checker_new(program, &(CheckOptions){.over_waits = OVER_WAITS_LISTED});
    g_autoptr(GPtrArray) findings = findings_new();
    check_function(checker, function, findings);
    GPtrArray *notes = findings_new();
    for (uint32_t i = 0; i < findings->len; i++)
        if (((const Finding *)findings->pdata[i])->rule == RULE_OVER_WAIT)
            g_ptr_array_add(notes, g_steal_pointer(&findings->pdata[i]));
    return notes;
}
