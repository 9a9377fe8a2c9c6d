// Version 2 of the baseline. Never regenerate the files in v2/.
#include "tests/support/cli.h"

#include <criterion/criterion.h>

Test(formats_v2, a_baseline_silences_its_finding_in_its_folder_only)
{
    g_autoptr(Outcome) check =
        run_wavesim(NULL, "check", "tests/formats/v2", "--baseline",
                    "tests/formats/v2/baseline.json", "--format", "json", NULL);
    cr_assert_eq(check->status, 1, "%s%s", check->out, check->err);
    cr_expect_geq(json_number_at(check->json, "summary.silenced"), 1);
    cr_expect_str_eq(json_text_at(check->json, "findings.0.file"),
                     "tests/formats/v2/other/kernel.s");
}
