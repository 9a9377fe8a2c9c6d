#include "tests/hip/programs.h"

#include <criterion/criterion.h>

static void expect_status(const char *scenario, const char *flags, int status)
{
    g_autoptr(Outcome) outcome = run_scenario("process", scenario, flags);
    cr_expect_eq(outcome->status, status, "%s %s: %s", scenario, flags, outcome->err);
}

Test(hip_kernel_run, a_launch_decides_what_the_code_does_not_show)
{
    expect_status("picks_a_ready_register", "--mcpu gfx1030", 0);
    expect_status("picks_a_pending_register", "--mcpu gfx1030", 1);
    expect_status("picks_a_ready_register", "--mcpu gfx1030 --pedantic", 3);
}
