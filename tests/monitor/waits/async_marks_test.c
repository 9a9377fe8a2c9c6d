#include "tests/monitor/scenario.h"

#define LOAD_TO_LDS(m0) "s_mov_b32 m0, " m0 "\ns_nop 0\nglobal_load_lds_dword v1, s[8:9]\n"
#define THREE_LOADS \
    LOAD_TO_LDS("0") "; asyncmark\n" LOAD_TO_LDS("256") "; asyncmark\n" LOAD_TO_LDS("512")

Test(monitor_async_marks, the_wait_must_cover_what_the_mark_asks_for)
{
    EXPECT("gfx942", THREE_LOADS "; wait_asyncmark(1)\ns_waitcnt vmcnt(2)");
    g_autoptr(Run) run = scenario_verify(
        &(Scenario){.mcpu = "gfx942",
                    THREE_LOADS "; wait_asyncmark(1)\ns_waitcnt vmcnt(3) ; error async-mark"});
    cr_assert_str_eq(finding_at(run, 0)->fix, "s_waitcnt vmcnt(2)");
}

Test(monitor_async_marks, fewer_marks_need_no_wait)
{
    EXPECT("gfx942", THREE_LOADS "; wait_asyncmark(2)\ns_nop 0");
}

Test(monitor_async_marks, a_back_edge_passes_over_a_mark_above_its_label)
{
    EXPECT("gfx942", "s_mov_b32 s10, 0\n" LOAD_TO_LDS("0") "; asyncmark\n"
                                                           ".Lloop:\n" LOAD_TO_LDS(
                                                               "256") "; asyncmark\n"
                                                                      "; wait_asyncmark(2)\n"
                                                                      "s_waitcnt vmcnt(2)\n"
                                                                      "s_add_u32 s10, s10, 1\n"
                                                                      "s_cmp_lt_u32 s10, 4\n"
                                                                      "s_cbranch_scc1 .Lloop");
}
