// What users stored in version 1 of each format must keep opening. Never regenerate the files in
// v1/: a new version gets a folder of its own.
#include "sim/trace/trace.h"
#include "tests/support/cli.h"

#include <criterion/criterion.h>

#define V1 "tests/formats/v1/"

Test(formats_v1, a_launch_runs_on_a_printed_device)
{
    g_autoptr(Outcome) run = run_wavesim(NULL, "run", V1 "launch.json", "--device",
                                         V1 "device.json", "--format", "json", NULL);
    cr_assert_eq(run->status, 1, "%s", run->err);
    cr_expect_str_eq(json_text_at(run->json, "findings.0.rule"), "missing-wait");
    cr_expect_eq(json_number_at(run->json, "summary.errors"), 1);
    cr_expect_eq(json_number_at(run->json, "run.device.clock_mhz"), 1500);
}

Test(formats_v1, a_baseline_silences_its_finding)
{
    g_autoptr(Outcome) check = run_wavesim(NULL, "check", V1 "kernel.s", "--baseline",
                                           V1 "baseline.json", "--format", "json", NULL);
    cr_assert_eq(check->status, 0, "%s%s", check->out, check->err);
    cr_expect_eq(json_number_at(check->json, "summary.silenced"), 1);
}

Test(formats_v1, a_report_can_be_compared)
{
    g_autoptr(Outcome) compare =
        run_wavesim(NULL, "compare", V1 "report.json", V1 "report.json", "--format", "json", NULL);
    cr_assert_eq(compare->status, 0, "%s", compare->err);
    cr_expect_eq(json_number_at(compare->json, "totals.cycles.0"), 2084);
}

Test(formats_v1, a_trace_opens_whole)
{
    g_autoptr(Trace) trace = trace_read(V1 "run.wtrace", NULL);
    cr_assert_not_null(trace);
    cr_assert(trace->code->len == 9 && trace->findings->len == 1 &&
              trace->timeline->waves->len == 1);
    const TraceFinding *finding = trace_finding(trace, 0);
    cr_expect_str_eq(finding->rule, "missing-wait");
    cr_expect_str_eq(trace_inst(trace, finding->inst)->text, "v_add_u32_e32 v2, v2, v3");
    const WaveHistory *wave = trace_wave(trace, 0);
    uint64_t cycles = 0;
    for (uint32_t i = 0; i < wave->issues->len; i++)
        cycles += issue_cycles(wave_issue(wave, i));
    cr_expect_eq(cycles, 2084);
}
