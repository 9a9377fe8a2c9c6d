#include "tests/hip/programs.h"

#include <criterion/criterion.h>

static void expect_unwritten(const char *scenario, const char *words)
{
    expect_found("unwritten", scenario, "uninitialised", words);
}

Test(hip_unwritten, reaches_an_address)
{
    expect_unwritten("short_fill", "from byte 64 of hipMalloc #1 at unwritten.hip:7, which was "
                                   "never written, is part of an address");
    expect_unwritten("scalar", "from byte 4 of hipMalloc #1");
    expect_unwritten("counter", "from byte 0 of hipMalloc #1");
    expect_unwritten("lds_address", "is part of an address");
}

Test(hip_unwritten, is_followed_through_launches_and_copies)
{
    expect_unwritten("through_kernel", "from hipMalloc #1 at unwritten.hip:7, which was never "
                                       "written, comes by way of byte 0 of hipMalloc #2");
    expect_unwritten("through_copy", "from hipMalloc #1 at unwritten.hip:7, which was never "
                                     "written, comes by way of byte 40 of hipMalloc #3");
    expect_unwritten("spoilt", "comes by way of byte 20000 of hipMalloc #1");
}

Test(hip_unwritten, is_an_error_only_in_an_address_and_names_both_loads)
{
    g_autoptr(Outcome) address = run_scenario("unwritten", "through_kernel", "");
    cr_expect_eq(address->status, 1);
    cr_expect_not_null(
        strstr(json_text_at(address->json, "findings.0.related.0.function"), "look"));
    cr_expect_not_null(
        strstr(json_text_at(address->json, "findings.0.related.1.function"), "copy"));
    g_autoptr(Outcome) branch = run_scenario("unwritten", "branch", "");
    cr_expect_str_eq(json_text_at(branch->json, "findings.0.severity"), "warning");
    expect_unwritten("branch", "decides which lanes run");
    expect_unwritten("managed_result", "is stored to hipMallocManaged #2");
}

Test(hip_unwritten, reaches_the_host)
{
    expect_unwritten("input", "which a kernel computed from hipMalloc #1");
    expect_unwritten("total", "which a kernel computed from its own bytes");
    expect_unwritten("moved", "which a kernel copied from hipMalloc #1");
}

Test(hip_unwritten, spare_items_are_for_the_pedantic)
{
    expect_clean("unwritten", "spare_items");
    g_autoptr(Outcome) outcome = run_scenario("unwritten", "spare_items", "--pedantic");
    cr_expect_str_eq(json_text_at(outcome->json, "findings.0.rule"), "uninitialised");
}

Test(hip_unwritten, none_in_correct_programs)
{
    expect_clean("unwritten", "written_in_each_way");
    expect_clean("unwritten", "padding");
    expect_clean("unwritten", "bit_fields");
    expect_clean("unwritten", "swapped_bytes");
    expect_clean("unwritten", "partial_tile");
}

static void expect_same_on_threads(const char *scenario, int count)
{
    g_autoptr(Outcome) one = run_scenario("unwritten", scenario, "-j 1");
    g_autoptr(Outcome) many = run_scenario("unwritten", scenario, "-j 4");
    cr_expect_eq(cJSON_GetArraySize(json_at(one->json, "findings")), count, "%s", scenario);
    cr_expect(cJSON_Compare(json_at(one->json, "findings"), json_at(many->json, "findings"), true),
              "%s", scenario);
}

Test(hip_unwritten, threads_and_reruns_change_nothing)
{
    expect_same_on_threads("spread", 1);
    expect_same_on_threads("after_race", 1);
    expect_same_on_threads("defined_before_race", 0);
    expect_unwritten("spread", "from hipMalloc #2 at unwritten.hip:7, which was never written, "
                               "comes by way of byte 4 of hipMalloc #3");
}
