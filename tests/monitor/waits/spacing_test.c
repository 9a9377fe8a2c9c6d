#include "tests/monitor/scenario.h"

Test(monitor_spacing, counts_wait_states_across_a_back_edge)
{
    g_autoptr(Run) run = scenario_verify(&(Scenario){
        "gfx900",
        "s_mov_b32 s10, 0\n"
        "v_mov_b32 v2, v0\n"
        "s_nop 1\n"
        ".Lloop:\n"
        "s_nop 0 ; repair\n"
        "v_mov_b32_dpp v3, v2 row_shr:1 row_mask:0xf bank_mask:0xf ; error wait-states\n"
        "s_add_u32 s10, s10, 1\n"
        "s_cmp_lt_u32 s10, 5\n"
        "v_mov_b32 v2, s10\n"
        "s_cbranch_scc1 .Lloop",
        .waves = 2});
    cr_assert_eq(finding_at(run, 0)->count, 8, "all trips but the first, in two waves");
}

Test(monitor_spacing, finds_an_rdna_erratum)
{
    EXPECT("gfx1100", "v_rcp_f32 v2, v0\n"
                      "s_waitcnt_depctr 0xfff ; repair\n"
                      "v_mul_f32 v3, 2.0, v2 ; error alu-hazard");
}
