#include "tests/check/expect.h"

static void expect_related(const Finding *finding, uint32_t index, uint32_t line, const char *text)
{
    cr_assert_gt(finding->related->len, index);
    const Related *related = &g_array_index(finding->related, Related, index);
    cr_expect_eq(related->site.line, line);
    cr_expect_str_eq(related->message, text);
}

Test(check_explain, a_finding_tells_the_trip_the_branch_and_the_wait)
{
    g_autoptr(GPtrArray) findings = check_example(&(Example){"gfx900",
                                                             ".Lloop: s_waitcnt lgkmcnt(2)\n"
                                                             "v_mov_b32 v4, v13\n"
                                                             "ds_read_b64 v[12:13], v0\n"
                                                             "s_cbranch_vccz .Lskip\n"
                                                             "ds_write_b32 v0, v0\n"
                                                             ".Lskip: ds_write_b32 v0, v0\n"
                                                             "s_cbranch_scc1 .Lloop",
                                                             .wave_size = 64});
    cr_assert_eq(findings->len, 1);
    const Finding *finding = findings->pdata[0];
    cr_expect_eq(finding->site.line, 2);
    cr_expect_str_eq(finding->message, "v13 is read while its load may still be in flight");
    expect_related(finding, 0, 3, "loaded here, on the previous trip of the loop at line 1");
    expect_related(finding, 1, 4, "on the path that takes this branch");
    expect_related(finding, 2, 1, "lgkmcnt(2) leaves it pending; s_waitcnt lgkmcnt(1) is enough");
}
