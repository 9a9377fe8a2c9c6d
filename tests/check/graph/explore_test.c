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

Test(check_graph, what_cannot_be_followed_is_incomplete)
{
    EXPECT("gfx900", "s_cbranch_scc1 .Lbad\n"
                     "s_setpc_b64 s[4:5] ; note incomplete\n"
                     ".Lbad: .long 0xffffffff ; note incomplete");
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
