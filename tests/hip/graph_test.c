#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_graph, a_capture_keeps_its_thread_from_allocating)
{
    expect_clean("graphs", "capture_forbids_allocation");
}

Test(hip_graph, its_memory_has_one_address_until_the_last_copy_is_gone)
{
    expect_clean("graphs", "graph_memory");
}

Test(hip_graph, a_node_changes_only_as_amds_runtime_allows)
{
    expect_clean("graphs", "bad_changes");
    expect_clean("graphs", "node_attributes");
}

Test(hip_graph, a_user_object_stays_until_the_last_launch_has_ended, .timeout = 120)
{
    expect_clean("graphs", "user_object_outlives_a_launch");
}

Test(hip_graph, its_edges_are_in_the_dot_file)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) outcome =
        run_shell(folder, EXEC " -- " PROGRAM("graphs") " dot_file >edge && test -s edge && "
                                                        "grep -Fxf edge graph.dot");
    cr_expect_eq(outcome->status, 0, "%s", outcome->err);
}
