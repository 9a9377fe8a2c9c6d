// Jumps that no branch target shows.
#include "tests/check/expect.h"

Test(check_graph, a_long_branch_is_followed)
{
    EXPECT("gfx900", "ds_read_b32 v1, v0\n"
                     "s_getpc_b64 s[4:5]\n"
                     ".Lhere: s_add_u32 s4, s4, .Lfar-.Lhere\n"
                     "s_addc_u32 s5, s5, 0\n"
                     "s_setpc_b64 s[4:5]\n"
                     ".long 0xffffffff\n"
                     ".Lfar: v_mov_b32 v2, v1 ; error missing-wait");
}

Test(check_graph, a_subroutine_returns_to_its_own_caller)
{
    EXPECT("gfx900", "s_call_b64 s[4:5], .Lsubroutine\n"
                     "v_mov_b32 v2, v1\n"
                     "ds_read_b32 v1, v0\n"
                     "s_call_b64 s[4:5], .Lsubroutine\n"
                     "v_mov_b32 v2, v1 ; error missing-wait\n"
                     "s_endpgm\n"
                     ".Lsubroutine: s_setpc_b64 s[4:5]");
}

Test(check_graph, so_does_one_that_getpc_calls)
{
    EXPECT("gfx803",
           "s_getpc_b64 s[8:9]\n"
           "s_branch .Lsubroutine\n"
           "v_mov_b32 v2, v1\n"
           "ds_read_b32 v1, v0\n"
           "s_getpc_b64 s[8:9]\n"
           "s_branch .Lsubroutine\n"
           "v_mov_b32 v2, v1 ; error missing-wait\n"
           "s_endpgm\n"
           ".Lsubroutine: s_add_u32 s8, s8, 4\n"
           "s_addc_u32 s9, s9, 0\n"
           "s_setpc_b64 s[8:9]",
           .directives = "");
}

Test(check_graph, a_jump_through_an_older_address_does_not_end_a_subroutine)
{
    EXPECT("gfx900",
           "s_getpc_b64 s[8:9]\n"
           ".Lhere: s_add_u32 s8, s8, .Lone-.Lhere\n"
           "s_cbranch_vccz .Lcalls\n"
           "s_add_u32 s8, s8, .Lother-.Lone\n"
           ".Lcalls: s_call_b64 s[4:5], .Lsubroutine\n"
           "v_mov_b32 v2, v1\n"
           "ds_read_b32 v1, v0\n"
           "s_call_b64 s[4:5], .Lsubroutine\n"
           "v_mov_b32 v2, v1 ; error missing-wait\n"
           "s_endpgm\n"
           ".Lsubroutine: s_setpc_b64 s[8:9]\n"
           ".Lone: s_nop 0\n"
           ".Lother: s_setpc_b64 s[4:5]",
           .directives = "");
}

Test(check_graph, the_carry_of_a_return_address_decides_the_branch_that_it_returns_to)
{
    EXPECT("gfx803",
           "s_getpc_b64 s[8:9]\n"
           "s_cbranch_scc1 .Lsubroutine\n"
           "s_endpgm\n"
           ".Lsubroutine: v_mov_b32 v2, v1\n"
           "ds_read_b32 v1, v0\n"
           "s_add_u32 s8, s8, 0\n"
           "s_addc_u32 s9, s9, 0\n"
           "s_setpc_b64 s[8:9]",
           .directives = "");
}

Test(check_graph, what_cannot_be_followed_is_never_clean)
{
    EXPECT("gfx900", "s_cbranch_scc1 .Lbad\n"
                     "s_setpc_b64 s[4:5] ; note undecided\n"
                     ".Lbad: .long 0xffffffff ; note incomplete");
    EXPECT("gfx900", "s_waitcnt 0\n"
                     "s_getpc_b64 s[8:9]\n"
                     "s_add_u32 s8, s8, s4\n"
                     "s_setpc_b64 s[8:9] ; note undecided");
}

Test(check_graph, a_tail_call_or_chain_call_may_go_anywhere)
{
    EXPECT("gfx900", "s_waitcnt 0\nglobal_load_dword v0, v[0:1], off\ns_setpc_b64 s[4:5]");
    EXPECT("gfx1100", "global_load_b32 v8, v[0:1], off\ns_mov_b32 exec_lo, -1\ns_setpc_b64 s[4:5]");
    EXPECT("gfx900", "s_waitcnt 0\n"
                     "v_writelane_b32 v40, s4, 0\n"
                     "global_load_dword v0, v[0:1], off\n"
                     "v_readlane_b32 s16, v40, 0\n"
                     "s_setpc_b64 s[16:17]");
    EXPECT("gfx900", "s_waitcnt 0\n"
                     "v_writelane_b32 v40, s30, 0\n"
                     "global_load_dword v0, v[0:1], off\n"
                     "v_readlane_b32 s16, v40, 0\n"
                     "s_setpc_b64 s[16:17] ; error abi-wait");
}

Test(check_graph, a_computed_jump_goes_to_the_code_that_nothing_else_reaches)
{
    EXPECT("gfx900", "global_load_dword v2, v0, s[0:1]\n"
                     "s_getpc_b64 s[8:9]\n"
                     "s_add_u32 s8, s8, s4\n"
                     "s_setpc_b64 s[8:9]\n"
                     "s_branch .Lcareful\n"
                     "s_branch .Lhasty\n"
                     ".Lcareful: s_waitcnt vmcnt(0)\n"
                     ".Lhasty: v_mov_b32 v3, v2 ; error missing-wait\n"
                     "s_endpgm");
}

Test(check_graph, code_after_the_end_is_checked_as_an_entry_and_data_is_not)
{
    EXPECT("gfx900", "s_endpgm\n"
                     ".p2align 6\n"
                     "ds_read_b32 v1, v0\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "s_endpgm\n"
                     "ds_read_b32 v1, v0\n"
                     "v_mov_b32 v2, v1 ; note undecided: s_waitcnt lgkmcnt(0)\n"
                     "s_endpgm\n"
                     ".long 0xd86c0000, 0x01000000, 0x7e040301");
    EXPECT("gfx900", "s_branch .Lend\n"
                     "ds_read_b32 v1, v0\n"
                     "v_mov_b32 v2, v1\n"
                     ".Lend: s_endpgm");
}

Test(check_graph, preloaded_arguments_move_the_entry)
{
    EXPECT("gfx942",
           "s_endpgm\n"
           ".p2align 8\n"
           "global_load_dword v2, v0, s[2:3]\n"
           "v_mov_b32 v3, v2 ; error missing-wait\n"
           "s_endpgm",
           .directives = ".amdhsa_user_sgpr_kernarg_preload_length 2");
}

Test(check_graph, wait_states_are_counted_on_the_shortest_path)
{
    EXPECT("gfx900", "v_mov_b32 v1, 0\n"
                     "s_cbranch_scc1 .Lnear\n"
                     "s_nop 7\n"
                     ".Lnear: v_mov_b32_dpp v2, v1 row_shr:1 ; error wait-states: s_nop 0");
}

Test(check_graph, a_trap_returns_only_to_code_of_its_own)
{
    EXPECT("gfx900", "ds_read_b32 v1, v0\n"
                     "s_trap 2\n"
                     "v_mov_b32 v2, v1 ; error missing-wait");
    EXPECT("gfx900", "s_cbranch_scc1 .Lother\n"
                     "ds_read_b32 v1, v0\n"
                     "s_trap 2\n"
                     ".Lother: v_mov_b32 v2, v1");
}
