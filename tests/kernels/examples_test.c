// Each example's launch file expects values that kernels/expected.py computed on the host.
#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <glob.h>

static void run_each_example(const char *flags)
{
    glob_t files;
    cr_assert_eq(glob("kernels/*/gfx*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        g_autoptr(Outcome) run = run_shell(NULL, "$WAVESIM run %s %s", files.gl_pathv[i], flags);
        cr_expect(run->status == 0 && strstr(run->out, "the expected values") != NULL, "%s: %s%s",
                  files.gl_pathv[i], run->out, run->err);
    }
    globfree(&files);
}

Test(examples, run_cleanly_with_timing_and_checks)
{
    run_each_example("--werror");
}

Test(examples, give_their_results_on_the_fast_paths)
{
    run_each_example("--no-timing --no-check -j 3");
}

Test(examples, give_their_results_on_the_baseline_vector_path)
{
    run_each_example("--no-timing --no-check -j 1 --vectors baseline");
}

Test(examples, give_their_results_on_the_late_schedule)
{
    run_each_example("--no-timing --no-check --schedule late");
}

Test(examples, have_enough_waits)
{
    g_autoptr(Outcome) check = run_shell(NULL, "$WAVESIM check kernels/*/gfx*.s");
    cr_assert_eq(check->status, 0, "%s%s", check->out, check->err);
}
