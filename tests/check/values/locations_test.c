// A load to LDS writes at M0 + offset + 4 * lane, or 16 * lane for three and four dwords.
#include "tests/check/expect.h"

Test(check_locations, a_constant_address_is_inside_or_outside)
{
    EXPECT("gfx942",
           "v_mov_b32 v1, 0\n"
           "s_mov_b32 m0, 0x100\n"
           "s_nop 0\n"
           "global_load_lds_dword v0, s[0:1] offset:256\n"
           "ds_read_b32 v2, v1 offset:508\n"
           "ds_read_b32 v3, v1 offset:768\n"
           "ds_read_b64 v[4:5], v1 offset:508 ; error lds-load-pending: s_waitcnt vmcnt(0)");
}

Test(check_locations, three_dwords_leave_the_fourth_alone)
{
    EXPECT("gfx950", "v_lshlrev_b32 v1, 4, v0\n"
                     "s_mov_b32 m0, 0\n"
                     "s_nop 0\n"
                     "global_load_lds_dwordx3 v0, s[0:1]\n"
                     "ds_write_b32 v1, v0 offset:12\n"
                     "ds_write2_b32 v1, v0, v0 offset0:3 offset1:6 ; error lds-load-pending");
}

Test(check_locations, each_wave_has_its_own_part)
{
    EXPECT("gfx942", "v_lshlrev_b32 v1, 2, v0\n"
                     "s_nop 0\n"
                     "v_readfirstlane_b32 s4, v1\n"
                     "s_mov_b32 m0, s4\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v1, s[0:1]\n"
                     "global_load_lds_dword v1, s[0:1] offset:256\n"
                     "s_waitcnt vmcnt(1)\n"
                     "ds_read_b32 v2, v1\n"
                     "v_xor_b32 v1, 0x100, v1\n"
                     "ds_read_b32 v3, v1 ; error lds-load-pending: s_waitcnt vmcnt(0)");
}

Test(check_locations, an_unknown_base_cancels_out)
{
    EXPECT("gfx942", "v_mbcnt_lo_u32_b32 v1, -1, 0\n"
                     "v_mbcnt_hi_u32_b32 v1, -1, v1\n"
                     "v_lshl_add_u32 v1, v1, 2, s4\n"
                     "s_add_u32 m0, s4, 256\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "ds_read_b32 v2, v1\n"
                     "ds_read_b32 v3, v1 offset:4 ; error lds-load-pending");
}

Test(check_locations, inactive_lanes_leave_holes)
{
    EXPECT("gfx942", "v_mov_b32 v1, 0\n"
                     "s_mov_b32 m0, 0\n"
                     "s_and_b64 exec, exec, 15\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "ds_read_b32 v2, v1 offset:16\n"
                     "ds_read_b32 v3, v1 offset:12 ; error lds-load-pending");
}

Test(check_locations, what_cannot_be_decided_is_said_once_for_each_load)
{
    EXPECT("gfx942", "s_mov_b32 m0, s4\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "ds_read_b32 v2, v1 ; note undecided: s_waitcnt vmcnt(0)\n"
                     "ds_read_b32 v4, v1\n"
                     "global_load_lds_dword v0, s[0:1] offset:256\n"
                     "ds_read_b32 v3, v1 ; note undecided: s_waitcnt vmcnt(0)");
}

Test(check_locations, a_mask_from_the_work_item_id_is_followed)
{
#define LOAD_BELOW_16(offset, verdict)   \
    "v_lshlrev_b32 v1, 2, v0\n"          \
    "v_cmp_gt_u32 vcc, 16, v0\n"         \
    "s_mov_b32 m0, 0\n"                  \
    "s_and_saveexec_b64 s[8:9], vcc\n"   \
    "global_load_lds_dword v1, s[0:1]\n" \
    "s_mov_b64 exec, s[8:9]\n"           \
    "ds_read_b32 v2, v1 offset:" offset verdict
    EXPECT("gfx942", LOAD_BELOW_16("60", " ; error lds-load-pending"));
    EXPECT("gfx942", LOAD_BELOW_16("64", ""));
}

Test(check_locations, only_a_wait_before_the_barrier_covers_another_waves_load)
{
#define EXCHANGE(before, partner, verdict)                    \
    "v_lshlrev_b32 v1, 2, v0\n"                               \
    "v_xor_b32 v3, " partner ", v1\n"                         \
    "v_readfirstlane_b32 s4, v1\n"                            \
    "s_mov_b32 m0, s4\n"                                      \
    "s_nop 0\n"                                               \
    "global_load_lds_dword v1, s[0:1]\n" before "s_barrier\n" \
    "s_waitcnt vmcnt(0)\n"                                    \
    "ds_read_b32 v2, v3" verdict
    EXPECT("gfx942", EXCHANGE("", "256", " ; error lds-load-pending: s_waitcnt vmcnt(0)"));
    EXPECT("gfx942", EXCHANGE("", "s5", " ; note undecided: s_waitcnt vmcnt(0)"));
    EXPECT("gfx942", EXCHANGE("", "4", ""));
    EXPECT("gfx942", EXCHANGE("s_waitcnt vmcnt(0)\n", "256", ""));
}

Test(check_locations, marks_speak_only_for_the_loads_that_they_pass)
{
#define OPEN_LOAD "s_mov_b32 m0, s4\ns_nop 0\nglobal_load_lds_dword v0, s[0:1]\n"
    EXPECT("gfx942", OPEN_LOAD "; asyncmark\nds_read_b32 v2, v1 ; note undecided");
    EXPECT("gfx942", OPEN_LOAD "; asyncmark\n; wait_asyncmark(0)\ns_waitcnt vmcnt(0)\n" OPEN_LOAD
                               "ds_read_b32 v2, v1 ; note undecided");
    EXPECT("gfx942",
           OPEN_LOAD "; asyncmark\n" OPEN_LOAD "; asyncmark\n" OPEN_LOAD
                     "; wait_asyncmark(1)\ns_waitcnt vmcnt(2)\nds_read_b32 v2, v1\ns_endpgm",
           .over_waits = true);
}

Test(check_locations, two_buffers_take_turns)
{
    EXPECT("gfx942", "v_lshlrev_b32 v1, 2, v0\n"
                     "s_mov_b32 m0, 0\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     ".Lloop: s_xor_b32 m0, m0, 256\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "s_waitcnt vmcnt(1)\n"
                     "ds_read_b32 v2, v1\n"
                     "v_xor_b32 v1, 256, v1\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "s_sub_u32 s4, s4, 1\n"
                     "s_cbranch_scc0 .Lloop");
    EXPECT("gfx942", "v_lshlrev_b32 v1, 2, v0\n"
                     "s_mov_b32 m0, 0\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     ".Lloop: s_xor_b32 m0, m0, 256\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "s_waitcnt vmcnt(1)\n"
                     "ds_read_b32 v2, v1 ; error lds-load-pending\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "s_sub_u32 s4, s4, 1\n"
                     "s_cbranch_scc0 .Lloop");
}

Test(check_locations, a_refill_over_a_read_is_disputed)
{
    EXPECT("gfx942",
           "v_mov_b32 v1, 0\n"
           "s_mov_b32 m0, 0\n"
           "ds_read_b32 v2, v1\n"
           "global_load_lds_dword v0, s[0:1] offset:256\n"
           "global_load_lds_dword v0, s[0:1] ; warning lds-load-pending: s_waitcnt lgkmcnt(0)",
           .pedantic = true);
}

Test(check_locations, marks_are_checked_around_a_loop)
{
    EXPECT("gfx942", "global_load_lds_dword v0, s[0:1]\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "; asyncmark\n"
                     ".Lloop:\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "; asyncmark\n"
                     "; wait_asyncmark(1)\n"
                     "s_waitcnt vmcnt(2)\n"
                     "ds_read_b32 v2, v1\n"
                     "s_cbranch_scc0 .Lloop");
    EXPECT("gfx942", "; asyncmark\n"
                     ".Lloop:\n"
                     "global_load_lds_dword v0, s[0:1]\n"
                     "; asyncmark\n"
                     "; wait_asyncmark(1)\n"
                     "s_waitcnt vmcnt(2) ; error async-mark: s_waitcnt vmcnt(1)\n"
                     "ds_read_b32 v2, v1\n"
                     "s_cbranch_scc0 .Lloop");
}

Test(check_locations, too_few_marks_ask_for_nothing)
{
    EXPECT("gfx942", "global_load_lds_dword v0, s[0:1]\n"
                     "; asyncmark\n"
                     "; wait_asyncmark(1)\n"
                     "ds_read_b32 v2, v1\n"
                     "; wait_asyncmark(0)\n"
                     "ds_read_b32 v3, v1 ; error async-mark: s_waitcnt vmcnt(0)");
}
