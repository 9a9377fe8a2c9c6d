#include "tests/hip/programs.h"

#include <criterion/criterion.h>

static void expect_race(const char *scenario, const char *words)
{
    expect_found("streams", scenario, "stream-race", words);
}

Test(hip_stream_races, between_launches)
{
    expect_race("unordered", "copy on stream 2 reads byte 0 of hipMalloc #1 at scenario.h:");
    expect_race("event_too_early", "which store on stream 1 writes");
    expect_race("many_launches", "which store on stream 1 writes");
    expect_race("graph_branches", "store on a side branch of a graph writes");
}

Test(hip_stream_races, with_copies_fills_and_frees)
{
    expect_race("copy_beside_kernel", "hipMemcpy on the null stream reads byte 252");
    expect_race("store_after_copy", "which hipMemcpyAsync on stream 1 reads");
    expect_race("after_early_fill", "which hipMemset on the null stream writes");
    expect_race("free_while_in_use", "hipFreeAsync on stream 1 writes");
}

Test(hip_stream_races, none_where_there_is_an_order_or_no_conflict)
{
    expect_clean("streams", "disjoint_and_shared");
    expect_clean("streams", "each_kind_of_order");
    expect_clean("streams", "graph_with_edge");
    expect_clean("streams", "threads");
}

Test(hip_stream_races, a_finding_stands_once_and_names_its_first_launch)
{
    g_autoptr(Outcome) outcome = run_scenario("streams", "many_launches", "");
    cr_expect_eq(json_number_at(outcome->json, "findings.0.count"), 200);
    cr_expect_eq(json_number_at(outcome->json, "findings.0.launch"), 202);
    cr_expect_str_eq(json_text_at(outcome->json, "run.launches.201.kernel"),
                     "copy(int*, int const*)");
    cr_expect_eq(json_number_at(outcome->json, "run.kernels.1.launches"), 201);
}
