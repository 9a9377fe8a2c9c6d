#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <string.h>

static Outcome *compare(const char *b, const char *flags)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.json",
                 "{\"version\": 1, \"run\": {\"cycles\": 1000, \"stalls\": {\"barrier\": 50}}}");
    folder_write(folder, "b.json", b);
    return run_shell(folder, "$WAVESIM compare a.json b.json %s", flags);
}

static const char SLOWER[] =
    "{\"version\": 1, \"run\": {\"cycles\": 1050, \"stalls\": {\"fetch\": 7}}}";

static void expect_status(const char *b, const char *flags, int status, const char *words)
{
    g_autoptr(Outcome) outcome = compare(b, flags);
    cr_expect_eq(outcome->status, status, "%s %s", b, flags);
    cr_expect_not_null(strstr(status < 2 ? outcome->out : outcome->err, words), "%s%s",
                       outcome->out, outcome->err);
}

Test(cli_compare, fails_only_over_the_limit)
{
    expect_status(SLOWER, "", 0, "B takes 5.00% more cycles than A.");
    expect_status(SLOWER, "--max-growth 5", 0, "+5.0%");
    expect_status(SLOWER, "--max-growth 4.9%", 1, "over the limit of 4.9%");
    expect_status("{\"run\": {\"cycles\": 900}}", "--max-growth 0", 0, "10.00% fewer");
}

Test(cli_compare, has_both_sides_in_its_json)
{
    g_autoptr(Outcome) outcome = compare(SLOWER, "--format json");
    cr_assert_eq(json_number_at(outcome->json, "growth_percent"), 5);
    cr_assert_eq(json_number_at(outcome->json, "states.barrier.0"), 50);
    cr_assert_eq(json_number_at(outcome->json, "states.barrier.1"), 0);
    cr_assert_eq(json_number_at(outcome->json, "states.fetch.1"), 7);
}

Test(cli_compare, refuses_what_has_no_cycles_to_compare)
{
    expect_status("{\"code\": \"k.s\"}", "", 2, "b.json: this is not the report of a run");
    expect_status("{\"run\": {\"wave_instructions\": 5}}", "", 2, "--no-timing");
    expect_status("{\"version\": 2, \"run\": {\"cycles\": 5}}", "", 2, "newer");
    expect_status("{\"run\": {\"cycles\": 5, \"completed\": false}}", "", 3, "did not finish");
    expect_status("{\"run\": ", "", 2, "b.json");
    expect_status(SLOWER, "--max-growth soon", 2, "percentage");
}

Test(cli_compare, reads_the_reports_of_real_runs)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) outcome =
        run_shell(NULL,
                  "run() { $WAVESIM run kernels/transpose/gfx900.json --format json \"$@\"; }\n"
                  "run -o '%s/a.json' && run --kernel transpose_padded | $WAVESIM compare "
                  "'%s/a.json' - --format json",
                  folder->path, folder->path);
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    cr_assert_lt(json_number_at(outcome->json, "growth_percent"), 0);
    cr_assert_eq(json_number_at(outcome->json, "totals.bank_conflict_cycles.1"), 0);
    cr_assert_not_null(json_at(outcome->json, "source_lines")->child);
}
