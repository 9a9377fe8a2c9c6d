// Each idiom stands beside the nearest program that is wrong.
#include "tests/check/expect.h"

Test(check_paths, a_join_keeps_the_smaller_count)
{
    EXPECT("gfx900", "global_load_dword v1, v0, s[0:1]\n"
                     "s_cbranch_scc1 .Lskip\n"
                     "global_load_dword v2, v0, s[0:1]\n"
                     ".Lskip: global_load_dword v3, v0, s[0:1]\n"
                     "s_waitcnt vmcnt(2)\n"
                     "v_mov_b32 v4, v1 ; error missing-wait: s_waitcnt vmcnt(1)");
}

Test(check_paths, a_loop_carries_its_loads)
{
    EXPECT("gfx900", ".Lloop: s_waitcnt vmcnt(1)\n"
                     "v_mov_b32 v4, v1\n"
                     "global_load_dword v1, v0, s[0:1]\n"
                     "v_mov_b32 v4, v2 ; error missing-wait: s_waitcnt vmcnt(1)\n"
                     "global_load_dword v2, v0, s[0:1]\n"
                     "s_cbranch_scc1 .Lloop");
}

Test(check_paths, the_same_condition_goes_the_same_way)
{
    EXPECT("gfx900", "s_cmp_eq_u32 s4, 1\n"
                     "s_cbranch_scc1 .La\n"
                     "ds_read_b32 v1, v0\n"
                     ".La: s_cmp_lg_u32 1, s4\n"
                     "s_cbranch_scc0 .Lb\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     ".Lb: v_mov_b32 v2, v1");
    EXPECT("gfx900", "s_cmp_eq_u32 s4, 1\n"
                     "s_cbranch_scc1 .La\n"
                     "ds_read_b32 v1, v0\n"
                     ".La: s_add_u32 s4, s4, s5\n"
                     "s_cmp_eq_u32 s4, 1\n"
                     "s_cbranch_scc1 .Lb\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     ".Lb: v_mov_b32 v2, v1 ; error missing-wait");
}

Test(check_paths, one_bound_implies_another)
{
    EXPECT("gfx900", "s_cmp_gt_u32 s4, 5\n"
                     "s_cbranch_scc0 .La\n"
                     "ds_read_b32 v1, v0\n"
                     ".La: s_sub_u32 s4, s4, 2\n"
                     "s_cmp_le_u32 s4, 3\n"
                     "s_cbranch_scc1 .Lb\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     ".Lb: v_mov_b32 v2, v1");
    EXPECT("gfx900", "s_cmp_gt_u32 s4, 5\n"
                     "s_cbranch_scc0 .La\n"
                     "ds_read_b32 v1, v0\n"
                     ".La: s_cmp_le_i32 s4, 3\n"
                     "s_cbranch_scc1 .Lb\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     ".Lb: v_mov_b32 v2, v1 ; error missing-wait");
}

Test(check_paths, a_flag_records_the_way_taken)
{
    EXPECT("gfx900", "s_mov_b64 s[6:7], -1\n"
                     "s_cbranch_scc1 .La\n"
                     "ds_read_b32 v1, v0\n"
                     "s_mov_b64 s[6:7], 0\n"
                     ".La: s_andn2_b64 vcc, exec, s[6:7]\n"
                     "s_cbranch_vccnz .Lend\n"
                     "v_mov_b32 v1, 0\n"
                     ".Lend: s_endpgm");
    EXPECT("gfx1030", "s_cmp_lt_i32 s4, s5\n"
                      "s_cselect_b32 s6, -1, 0\n"
                      "s_cbranch_scc1 .La\n"
                      "ds_read_b32 v1, v0\n"
                      ".La: s_and_b32 vcc_lo, exec_lo, s6\n"
                      "s_cbranch_vccz .Lb\n"
                      "v_mov_b32 v1, 0\n"
                      "s_endpgm\n"
                      ".Lb: v_mov_b32 v1, 0 ; error missing-wait");
}

Test(check_paths, a_condition_of_one_trip_says_nothing_of_the_next)
{
    EXPECT("gfx900", ".Lloop: v_readfirstlane_b32 s4, v0\n"
                     "s_cmp_eq_u32 s4, 0\n"
                     "s_cbranch_scc1 .Luse\n"
                     "ds_read_b32 v1, v0\n"
                     "s_branch .Lloop\n"
                     ".Luse: v_mov_b32 v2, v1 ; error missing-wait");
}

Test(check_paths, the_other_side_of_a_branch_has_other_lanes_before_gfx11)
{
    EXPECT("gfx900", "v_cmp_lt_u32 vcc, 3, v0\n"
                     "s_and_saveexec_b64 s[4:5], vcc\n"
                     "global_load_dword v1, v0, s[0:1]\n"
                     "s_xor_b64 exec, exec, s[4:5]\n"
                     "v_mov_b32 v1, 0\n"
                     "s_mov_b64 exec, s[4:5]\n"
                     "v_mov_b32 v2, v1 ; error missing-wait");
    EXPECT("gfx1100", "v_cmp_lt_u32 vcc_lo, 3, v0\n"
                      "s_and_saveexec_b32 s4, vcc_lo\n"
                      "global_load_b32 v1, v0, s[0:1]\n"
                      "s_xor_b32 exec_lo, exec_lo, s4\n"
                      "v_mov_b32 v1, 0 ; error missing-wait");
    EXPECT("gfx900", "s_mov_b64 exec, 0xf\n"
                     "global_load_dword v1, v0, s[0:1]\n"
                     "s_mov_b64 exec, 0x30\n"
                     "v_mov_b32 v1, 0\n"
                     "v_readlane_b32 s4, v1, 0 ; error missing-wait");
}

Test(check_paths, nested_branches_keep_their_lanes_apart)
{
    EXPECT("gfx1030", ".rept 8\n"
                      "v_cmpx_lt_u32 3, v0\n"
                      ".endr\n"
                      "s_mov_b32 s4, exec_lo\n"
                      "v_cmpx_lt_u32 9, v0\n"
                      "global_load_dword v1, v0, s[0:1]\n"
                      "s_andn2_b32 exec_lo, s4, exec_lo\n"
                      "v_cmpx_lt_u32 5, v0\n"
                      "v_mov_b32 v1, 0");
}

Test(check_paths, a_load_with_no_lanes_writes_nothing)
{
    EXPECT("gfx900", "s_and_saveexec_b64 s[4:5], vcc\n"
                     "global_load_dword v1, v0, s[0:1]\n"
                     "s_cbranch_execz .Lskip\n"
                     "s_waitcnt vmcnt(0)\n"
                     ".Lskip: s_mov_b64 exec, s[4:5]\n"
                     "v_mov_b32 v2, v1");
    EXPECT("gfx900", "global_load_dword v1, v0, s[0:1]\n"
                     "s_and_saveexec_b64 s[4:5], vcc\n"
                     "s_cbranch_execz .Lskip\n"
                     "s_waitcnt vmcnt(0)\n"
                     ".Lskip: s_mov_b64 exec, s[4:5]\n"
                     "v_mov_b32 v2, v1 ; error missing-wait");
}

Test(check_paths, each_trip_of_a_waterfall_loop_has_its_own_lanes)
{
    EXPECT("gfx1200", ".Lloop: v_cmp_eq_u32 vcc_lo, 1, v0\n"
                      "s_and_saveexec_b32 s4, vcc_lo\n"
                      "global_load_b32 v1, v0, s[0:1]\n"
                      "s_xor_b32 exec_lo, exec_lo, s4\n"
                      "s_cbranch_execnz .Lloop");
    EXPECT("gfx1200", ".Lloop: v_cmp_eq_u32 vcc_lo, 1, v0\n"
                      "s_and_saveexec_b32 s4, vcc_lo\n"
                      "global_load_b32 v1, v0, s[0:1] ; error missing-wait\n"
                      "s_mov_b32 exec_lo, s4\n"
                      "s_cbranch_execnz .Lloop");
}

// The loop takes `step` at a time, and each of its four parts leaves one register in flight.
static char *unrolled_loop(uint32_t step, uint32_t skew)
{
    GString *text = g_string_new("s_max_i32 s6, s6, 1\ns_mov_b32 s7, 0\n.Lloop:\n");
    for (uint32_t part = 0; part < 4; part++)
        g_string_append_printf(text,
                               "global_load_dword v%u, v0, s[0:1]\ns_waitcnt vmcnt(1)\n"
                               "s_addk_i32 s7, %u\ns_cmp_lt_i32 s7, s6\ns_cbranch_scc0 .Ltail\n",
                               4 + part, step);
    g_string_append_printf(text,
                           "s_branch .Lloop\n.Ltail: s_add_u32 s8, s6, %u\ns_lshr_b32 s8, s8, %d\n"
                           "s_and_b32 s8, s8, 3\n",
                           step - 1, __builtin_ctz(step));
    for (uint32_t trips = 0; trips < 4; trips++)
        g_string_append_printf(text,
                               "s_cmp_eq_u32 s8, %u\ns_cbranch_scc0 .L%u\nv_mov_b32 v2, v%u%s\n"
                               "s_endpgm\n.L%u:\n",
                               trips, trips, 4 + (trips + skew) % 4,
                               skew == 3 ? " ; error missing-wait" : "", trips);
    return g_string_free(g_string_append(text, "s_endpgm"), FALSE);
}

Test(check_paths, the_trip_count_picks_the_tail)
{
    for (uint32_t step = 1; step <= 64; step *= 8) {
        for (uint32_t skew = 0; skew < 4; skew++) {
            g_autofree char *text = unrolled_loop(step, skew);
            EXPECT("gfx900", text);
        }
    }
}
