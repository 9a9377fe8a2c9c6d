#include "tests/monitor/scenario.h"

Test(monitor_hazard_graph, counts_wait_states_across_a_back_edge)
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

Test(monitor_hazard_graph, finds_an_rdna_erratum)
{
    EXPECT("gfx1100", "v_rcp_f32 v2, v0\n"
                      "s_waitcnt_depctr 0xfff ; repair\n"
                      "v_mul_f32 v3, 2.0, v2 ; error alu-hazard");
}

Test(monitor_hazard_graph, takes_each_trip_with_its_own_index)
{
    g_autoptr(Run) run = scenario_verify(
        &(Scenario){"gfx803",
                    "v_mov_b32 v11, 0\n"
                    "s_mov_b32 m0, 0\n"
                    "s_nop 1\n"
                    ".Lloop:\n"
                    "v_movreld_b32 v8, v0\n"
                    "s_nop 1 ; repair\n"
                    "v_mov_b32_dpp v3, v11 row_shr:1 bound_ctrl:0 ; error wait-states\n"
                    "s_add_u32 m0, m0, 1\n"
                    "s_cmp_lt_u32 m0, 6\n"
                    "s_cbranch_scc1 .Lloop",
                    .waves = 2});
    cr_assert_eq(finding_at(run, 0)->count, 2, "the fourth trip of two waves");
}

Test(monitor_hazard_graph, a_skipped_instruction_is_no_wait_state)
{
    EXPECT("gfx900", "v_mov_b32 v4, 0\n"
                     "v_readfirstlane_b32 s10, v4\n"
                     "s_setvskip 1, 0\n"
                     "v_nop\nv_nop\nv_nop\n"
                     "s_setvskip 0, 0\n"
                     "s_nop 1 ; repair\n"
                     "v_readlane_b32 s11, v0, s10 ; error wait-states");
}

Test(monitor_hazard_graph, finds_a_register_past_the_descriptor_once)
{
    EXPECT("gfx900",
           "v_mov_b32 v15, 0\n"
           "v_mov_b32 v16, 0 ; error descriptor\n"
           "v_mov_b32 v17, 0",
           .directives = ".amdhsa_next_free_vgpr 16");
}

Test(monitor_hazard_graph, under_a_baseline_no_error_hides_the_next)
{
    EXPECT("gfx900",
           "v_mov_b32 v4, 0\n"
           "s_nop 1 ; repair\n"
           "v_mov_b32_dpp v2, v4 row_shr:1 bound_ctrl:0 ; error wait-states\n"
           "v_mov_b32_dpp v3, v4 row_shr:1 bound_ctrl:0 ; error wait-states",
           .monitor.assumes_no_repair = true);
}
