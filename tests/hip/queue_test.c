#include "tests/hip/programs.h"

#include <criterion/criterion.h>

Test(hip_queue, a_host_function_or_a_value_holds_back_what_follows, .timeout = 120)
{
    expect_clean("streams", "callback_holds_its_stream");
    expect_clean("streams", "values");
}

Test(hip_queue, a_kernel_that_waits_for_the_host_is_incomplete_and_no_deadlock)
{
    expect_found("streams", "kernel_waits_for_host", "incomplete",
                 "the host or another stream might");
}

Test(hip_queue, a_broken_capture_runs_nothing)
{
    expect_clean("streams", "capture_errors");
}

Test(hip_queue, events_measure_the_simulated_time_of_the_kernels_that_are_timed)
{
    g_autoptr(Outcome) outcome = run_scenario("streams", "elapsed", "--kernel count");
    cr_expect_float_eq(g_ascii_strtod(outcome->out, NULL),
                       json_number_at(outcome->json, "run.launches.0.time_ns"), 2);
    cr_expect_gt(json_number_at(outcome->json, "run.launches.0.cycles"), 1000);
    cr_expect_null(json_at(outcome->json, "run.launches.1.cycles"));
}
