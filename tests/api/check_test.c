#include "tests/api/gpu.h"

static wavesim_report *check_text(const char *text, uint32_t flags)
{
    wavesim_report *report;
    MUST(wavesim_check(&(wavesim_source){.path = "k.s", .bytes = text, .size = strlen(text)},
                       "gfx900", flags, &report));
    return report;
}

Test(api_check, gives_each_verdict)
{
    g_autoptr(wavesim_report) wrong =
        check_text("s_load_dword s4, s[0:1], 0\n v_mov_b32 v0, s4\n s_endpgm", 0);
    const wavesim_finding *finding = wavesim_report_finding(wrong, 0);
    cr_expect_eq(wavesim_report_verdict(wrong), WAVESIM_HAZARD);
    cr_expect(strcmp(finding->rule, "missing-wait") == 0 && strcmp(finding->file, "k.s") == 0 &&
              finding->line == 2 && strcmp(finding->fix, "s_waitcnt lgkmcnt(0)") == 0);
    cr_expect_null(wavesim_report_finding(wrong, 1));

    g_autoptr(wavesim_report) unread = check_text("s_nop 0\n .long 0xffffffff\n s_endpgm", 0);
    cr_expect_eq(wavesim_report_verdict(unread), WAVESIM_INCOMPLETE);
    g_autoptr(wavesim_report) strict = check_text(
        "s_load_dword s4, s[0:1], 0\n s_waitcnt lgkmcnt(0)\n s_nop 0\n s_waitcnt lgkmcnt(0)\n"
        "v_mov_b32 v0, s4\n s_endpgm",
        WAVESIM_OVER_WAITS);
    cr_expect_eq(wavesim_report_verdict(strict), WAVESIM_CLEAN);
    cr_expect_str_eq(wavesim_report_finding(strict, 0)->rule, "over-wait");
}

Test(api_check, reads_raw_code_and_files)
{
    const uint32_t words[] = {0xc0020100, 0, 0x7e000204, 0xbf810000}; // as in the text above
    wavesim_source raw = {.bytes = words, .size = sizeof words};
    wavesim_report *report;
    EXPECT_REFUSAL(wavesim_check(&raw, NULL, 0, &report), WAVESIM_BAD_INPUT, "target");
    MUST(wavesim_check(&raw, "gfx900", 0, &report));
    expect_finding(report, "s4");
    MUST(wavesim_check(&(wavesim_source){.path = "kernels/matmul/gfx1100.s"}, NULL, 0, &report));
    expect_finding(report, NULL);
}
