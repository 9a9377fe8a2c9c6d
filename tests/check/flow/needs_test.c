// The expected counts follow from "Data dependency resolution" in AMD's ISA manuals.
#include "tests/check/expect.h"

Test(check_needs, a_count_covers_all_but_that_many_younger_loads)
{
    EXPECT("gfx900", "global_load_dword v1, v0, s[0:1]\n"
                     "global_load_dword v2, v0, s[0:1]\n"
                     "global_load_dword v3, v0, s[0:1]\n"
                     "s_waitcnt vmcnt(2)\n"
                     "v_mov_b32 v4, v1\n"
                     "v_mov_b32 v4, v2 ; error missing-wait: s_waitcnt vmcnt(1)\n"
                     "v_mov_b32 v5, v2\n"
                     "v_mov_b32 v3, 0 ; error missing-wait: s_waitcnt vmcnt(0)");
}

Test(check_needs, one_finding_names_every_counter)
{
    EXPECT("gfx1200", "s_load_b32 s4, s[0:1], 0\n"
                      "global_load_b32 v1, v0, s[0:1]\n"
                      "ds_load_b32 v2, v0\n"
                      "v_add3_u32 v3, v1, v2, s4 ; error missing-wait: s_wait_loadcnt_dscnt 0x0 / "
                      "s_wait_kmcnt 0x0");
}

Test(check_needs, samples_have_their_own_counter_on_gfx12)
{
    EXPECT("gfx1200", "image_sample v1, v0, s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_1D\n"
                      "s_wait_loadcnt 0\n"
                      "v_mov_b32 v2, v1 ; error missing-wait: s_wait_samplecnt 0x0");
}

Test(check_needs, scalar_loads_return_in_any_order)
{
    EXPECT("gfx900", "s_load_dword s4, s[0:1], 0\n"
                     "s_load_dword s5, s[0:1], 4\n"
                     "s_waitcnt lgkmcnt(1)\n"
                     "s_mov_b32 s6, s4 ; error missing-wait: s_waitcnt lgkmcnt(0)");
    EXPECT("gfx900", "ds_read_b32 v1, v0\n"
                     "s_load_dword s5, s[0:1], 4\n"
                     "ds_read_b32 v2, v0\n"
                     "s_waitcnt lgkmcnt(1)\n"
                     "v_mov_b32 v3, v1");
}

Test(check_needs, stores_count_with_loads_only_before_gfx10)
{
    EXPECT("gfx900", "global_load_dword v1, v0, s[0:1]\n"
                     "global_store_dword v0, v0, s[0:1]\n"
                     "s_waitcnt vmcnt(1)\n"
                     "v_mov_b32 v2, v1");
    EXPECT("gfx1010", "global_load_dword v1, v0, s[0:1]\n"
                      "global_store_dword v0, v0, s[0:1]\n"
                      "s_waitcnt vmcnt(1)\n"
                      "v_mov_b32 v2, v1 ; error missing-wait");
}

Test(check_needs, a_full_counter_retires_the_oldest)
{
    EXPECT("gfx900", "ds_read_b32 v1, v0\n"
                     ".rept 15\n"
                     "ds_write_b32 v0, v0\n"
                     ".endr\n"
                     "v_mov_b32 v2, v1");
    EXPECT("gfx900", "ds_read_b32 v1, v0\n"
                     ".rept 14\n"
                     "ds_write_b32 v0, v0\n"
                     ".endr\n"
                     "v_mov_b32 v2, v1 ; error missing-wait: s_waitcnt lgkmcnt(14)");
}

Test(check_needs, halves_are_independent_only_for_loads_of_one_kind)
{
    EXPECT("gfx1100", "global_load_d16_b16 v1, v0, s[0:1]\n"
                      "global_load_d16_hi_b16 v1, v0, s[0:1]\n"
                      "ds_load_u16_d16 v1, v0 ; error missing-wait: s_waitcnt vmcnt(0)");
    EXPECT("gfx900", "global_load_short_d16_hi v1, v0, s[0:1]\n"
                     "v_add_f16 v2, v1, v1");
    EXPECT("gfx900",
           "global_load_short_d16_hi v1, v0, s[0:1]\n"
           "v_add_f16 v2, v1, v1 ; warning missing-wait\n"
           "v_add_f16 v3, v1, v1",
           .pedantic = true);
}

// The first wait is as early LLVM wrote it.
Test(check_needs, a_wait_may_count_flat_among_lds_accesses_but_none_is_proposed)
{
#define READ_THEN_FLAT "ds_read_b32 v1, v0\nflat_load_dword v2, v[4:5]\n"
    EXPECT("gfx803", READ_THEN_FLAT "s_waitcnt lgkmcnt(1)\nv_mov_b32 v3, v1", .over_waits = true);
    EXPECT("gfx803", READ_THEN_FLAT "s_waitcnt lgkmcnt(0)\nv_mov_b32 v3, v1", .over_waits = true);
    EXPECT("gfx803",
           READ_THEN_FLAT "s_waitcnt lgkmcnt(1)\n"
                          "v_mov_b32 v3, v1 ; warning missing-wait: s_waitcnt lgkmcnt(0)",
           .pedantic = true);
    EXPECT("gfx803", READ_THEN_FLAT "s_waitcnt lgkmcnt(2)\n"
                                    "v_mov_b32 v3, v1 ; error missing-wait: s_waitcnt lgkmcnt(0)");
    EXPECT("gfx803", "ds_read_b32 v1, v0\n"
                     "s_cbranch_scc1 .Ljoin\n"
                     "flat_load_dword v2, v[4:5]\n"
                     ".Ljoin: s_waitcnt lgkmcnt(1)\n"
                     "v_mov_b32 v3, v1 ; error missing-wait");
}

Test(check_needs, a_gfx6_store_holds_its_data_until_either_counter_says)
{
    EXPECT("gfx600", "buffer_store_dword v1, off, s[0:3], 0\n"
                     "v_mov_b32 v1, 0 ; error missing-wait: s_waitcnt expcnt(0)\n"
                     "buffer_store_dword v1, off, s[0:3], 0\n"
                     "buffer_load_dword v2, off, s[0:3], 0\n"
                     "s_waitcnt vmcnt(1)\n"
                     "v_mov_b32 v1, 0");
}

Test(check_needs, exports_hold_their_sources_and_exec)
{
    EXPECT("gfx1030", "exp pos0 v0, v1, v2, v3\n"
                      "exp param0 v4, v4, v4, v4\n"
                      "v_mov_b32 v5, v0\n"
                      "s_waitcnt expcnt(1)\n"
                      "v_mov_b32 v0, 0 ; error missing-wait: s_waitcnt expcnt(0)\n"
                      "exp param1 v4, v4, v4, v4\n"
                      "s_mov_b32 exec_lo, 1 ; error missing-wait");
}

Test(check_needs, an_interpolation_has_a_wait_of_its_own)
{
    EXPECT("gfx1100", "lds_param_load v1, attr0.x\n"
                      "lds_param_load v2, attr0.y\n"
                      "v_interp_p10_f32 v3, v1, v0, v1 wait_exp:1\n"
                      "v_interp_p10_f32 v4, v2, v0, v2 wait_exp:1 ; error missing-wait");
}

Test(check_needs, passing_a_barrier_settles_isfirst)
{
    EXPECT("gfx1200", "s_barrier_signal_isfirst -1\n"
                      "s_barrier_wait -1\n"
                      "s_cselect_b32 s0, 1, 0\n"
                      "s_barrier_signal_isfirst -1\n"
                      "s_cselect_b32 s0, 1, 0 ; error missing-wait: s_wait_kmcnt 0x0");
}

Test(check_needs, a_constant_index_picks_its_register)
{
    EXPECT("gfx803", "buffer_load_dword v6, off, s[0:3], 0\n"
                     "s_mov_b32 m0, 1\n"
                     "v_movrels_b32 v0, v4\n"
                     "s_mov_b32 m0, 2\n"
                     "v_movrels_b32 v0, v4 ; error missing-wait");
    EXPECT("gfx900", "global_load_dword v9, v0, s[0:1]\n"
                     "s_set_gpr_idx_on 1, gpr_idx(DST)\n"
                     "v_mov_b32 v2, v8\n"
                     "s_set_gpr_idx_mode gpr_idx(SRC0)\n"
                     "v_mov_b32 v2, v8 ; error missing-wait\n"
                     "s_set_gpr_idx_off\n"
                     "global_load_dword v9, v0, s[0:1]\n"
                     "v_mov_b32 v2, v8");
}

Test(check_needs, an_open_index_is_undecided_as_far_as_it_reaches)
{
    EXPECT("gfx803", "buffer_load_dword v6, off, s[0:3], 0\n"
                     "s_and_b32 m0, s4, 1\n"
                     "v_movrels_b32 v0, v4\n"
                     "s_mov_b32 m0, s4\n"
                     "v_movrels_b32 v0, v7\n"
                     "v_movrels_b32 v0, v4 ; note undecided: s_waitcnt vmcnt(0)");
    EXPECT("gfx1030", "s_load_dword s9, s[0:1], 0\n"
                      "s_mov_b32 m0, s4\n"
                      "s_movreld_b32 s8, 0 ; note undecided: s_waitcnt lgkmcnt(0)");
}

Test(check_needs, a_skipped_load_does_not_count)
{
#define AFTER_SKIP(condition, verdict)   \
    "global_load_dword v2, v1, s[4:5]\n" \
    "s_setvskip " condition ", 0\n"      \
    "global_load_dword v3, v1, s[4:5]\n" \
    "s_setvskip 0, 0\n"                  \
    "s_waitcnt vmcnt(1)\n"               \
    "v_mov_b32 v4, v2" verdict
    EXPECT("gfx900", AFTER_SKIP("0", ""));
    EXPECT("gfx900", AFTER_SKIP("1", " ; error missing-wait: s_waitcnt vmcnt(0)"));
    EXPECT("gfx900", AFTER_SKIP("s6", " ; note undecided: s_waitcnt vmcnt(0)"));
}

Test(check_needs, an_msaa_load_may_return_with_the_samples)
{
    EXPECT("gfx1100", "image_msaa_load v[4:7], v[0:2], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D_MSAA\n"
                      "buffer_load_b32 v4, off, s[0:3], 0 ; warning missing-wait");
    EXPECT("gfx1100", "image_msaa_load v[4:7], v[0:2], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D_MSAA\n"
                      "image_sample v4, v0, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_1D");
}

Test(check_needs, waits_that_only_llvm_makes_are_warnings)
{
    EXPECT("gfx1030", "global_load_dword v1, v0, s[0:1]\n"
                      "buffer_gl0_inv\n"
                      "global_load_dword v2, v0, s[0:1] glc\n"
                      "buffer_gl0_inv ; warning missing-wait: s_waitcnt vmcnt(0)");
    EXPECT("gfx803", "buffer_store_dword v0, off, s[0:3], 0\n"
                     "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)\n"
                     "s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP) ; warning missing-wait");
    EXPECT("gfx900",
           "ds_add_u32 v0, v1 gds\n"
           "ds_gws_barrier v0 gds ; warning missing-wait: s_waitcnt lgkmcnt(0)",
           .pedantic = true);
}

Test(check_needs, a_system_store_on_gfx12_wants_all_but_lds_retired)
{
    EXPECT("gfx1200", "ds_load_b32 v3, v0\n"
                      "s_sendmsg sendmsg(MSG_INTERRUPT)\n"
                      "global_store_b32 v0, v0, s[0:1] scope:SCOPE_SYS\n"
                      "global_store_b32 v0, v0, s[0:1] scope:SCOPE_DEV\n"
                      "global_store_b32 v0, v0, s[0:1] scope:SCOPE_SYS"
                      " ; warning missing-wait: s_wait_storecnt 0x0");
}

Test(check_needs, an_lds_write_should_retire_before_a_barrier)
{
    EXPECT("gfx90a", "ds_read_b32 v1, v0\n"
                     "s_barrier\n"
                     "ds_write_b32 v0, v0\n"
                     "ds_read_b32 v2, v0\n"
                     "s_barrier ; note undecided: s_waitcnt lgkmcnt(1)\n"
                     "s_barrier");
    EXPECT("gfx90a",
           "ds_read_b32 v1, v0\n"
           "s_barrier ; warning barrier-wait",
           .pedantic = true);
    EXPECT("gfx1200", "ds_store_b32 v0, v0\n"
                      "s_barrier_signal -1 ; note undecided: s_wait_dscnt 0x0\n"
                      "s_barrier_wait -1");
}

Test(check_needs, within_a_cu_lds_need_only_have_taken_the_write)
{
    EXPECT("gfx1030",
           "ds_write_b32 v0, v0\n"
           "s_waitcnt_depctr 0xffe3\n"
           "s_barrier",
           .directives = ".amdhsa_workgroup_processor_mode 0");
    EXPECT("gfx1030",
           "ds_write_b32 v0, v0\n"
           "s_waitcnt_depctr 0xffe3\n"
           "s_barrier ; note undecided",
           .directives = ".amdhsa_workgroup_processor_mode 1");
}

Test(check_needs, a_write_back_must_retire_before_the_flag)
{
    EXPECT("gfx942",
           "global_store_dword v0, v0, s[2:3]\n"
           "buffer_wbl2 sc1\n"
           "s_waitcnt lgkmcnt(0)\n"
           "global_store_dword v0, v0, s[0:1] sc1 ; error write-back-wait: s_waitcnt vmcnt(0)");
    EXPECT("gfx1200",
           "global_store_b32 v0, v0, s[0:1]\n"
           "global_wb scope:SCOPE_SYS\n"
           "global_inv scope:SCOPE_SYS\n"
           "s_wait_loadcnt 0\n"
           "global_atomic_add_u32 v0, v0, s[0:1] ; error write-back-wait: s_wait_storecnt 0x0");
}

Test(check_needs, a_fence_before_any_store_releases_only_a_callers)
{
    EXPECT("gfx942", "buffer_wbl2 sc1\n"
                     "buffer_inv sc1\n"
                     "global_store_dword v0, v0, s[0:1]");
    EXPECT("gfx942",
           "s_waitcnt 0\n"
           "buffer_wbl2 sc1\n"
           "buffer_inv sc1\n"
           "global_store_dword v0, v0, s[0:1] ; error write-back-wait",
           .entry = ENTRY_FUNCTION);
}

Test(check_needs, a_write_back_releases_only_what_no_earlier_one_has)
{
#define SECOND_RELEASE(scope, verdict)    \
    "global_store_dword v0, v0, s[2:3]\n" \
    "buffer_wbl2 sc1\n"                   \
    "s_waitcnt vmcnt(0)\n"                \
    "global_atomic_add v0, v0, s[0:1]\n"  \
    "buffer_wbl2 " scope "\n"             \
    "global_atomic_add v0, v0, s[0:1]" verdict
    EXPECT("gfx942", SECOND_RELEASE("sc1", ""));
    EXPECT("gfx942", SECOND_RELEASE("sc0 sc1", " ; error write-back-wait"));
    EXPECT("gfx942", "s_cbranch_scc1 .Lrelease\n"
                     "global_store_dword v0, v0, s[2:3]\n"
                     "s_barrier\n"
                     "s_endpgm\n"
                     ".Lrelease: s_barrier\n"
                     "buffer_wbl2 sc1\n"
                     "global_atomic_add v0, v0, s[0:1] ; error write-back-wait");
}

Test(check_needs, only_a_load_of_its_own_address_completes_a_spill)
{
#define SPILL_AND(load, verdict)                         \
    "scratch_store_b32 off, v0, s2 offset:8\n" load "\n" \
    "s_nop 0\n"                                          \
    "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)" verdict "\n"  \
    "s_endpgm"
    EXPECT("gfx1100",
           SPILL_AND("scratch_load_b64 v[2:3], off, s2 offset:4\ns_waitcnt vmcnt(0)", ""));
    EXPECT("gfx1100", SPILL_AND("scratch_load_b32 v1, off, s2 offset:8", " ; error abi-wait"));
    EXPECT("gfx1100", SPILL_AND("scratch_load_b32 v1, off, s2 offset:4\ns_waitcnt vmcnt(0)",
                                " ; error abi-wait"));
    EXPECT("gfx1100",
           SPILL_AND("scratch_load_b32 v1, off, s3\ns_waitcnt vmcnt(0)", " ; note undecided"));
#define IN_SOME_LANES "s_and_saveexec_b32 s4, s5\n"
#define RELOAD "scratch_load_b32 v1, off, s2 offset:8\ns_waitcnt vmcnt(0)"
    EXPECT("gfx1100", SPILL_AND(IN_SOME_LANES RELOAD, " ; note undecided"));
    EXPECT("gfx1100", IN_SOME_LANES SPILL_AND("s_or_b32 exec_lo, exec_lo, s4\n" RELOAD, ""));
    EXPECT("gfx1100", "flat_store_b32 v[0:1], v0\n"
                      "s_nop 0\n"
                      "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) ; note undecided\n"
                      "s_endpgm");
}

Test(check_needs, scratch_is_not_freed_under_a_store)
{
    EXPECT("gfx1100",
           "scratch_store_b32 off, v0, off\n"
           "global_store_b32 v0, v0, s[0:1]\n"
           "s_nop 0\n"
           "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) ; error abi-wait: s_waitcnt_vscnt null, 0x1\n"
           "s_endpgm");
    EXPECT("gfx1100", "scratch_store_b32 off, v0, off\n"
                      "scratch_load_b32 v1, off, off\n"
                      "s_waitcnt vmcnt(0)\n"
                      "s_nop 0\n"
                      "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)\n"
                      "s_endpgm");
}
