// Functions, shader parts and the scalar cache, as LLVM's AMDGPUUsage and llc have them.
#include "tests/check/expect.h"

Test(check_boundaries, a_function_waits_on_entry)
{
    EXPECT("gfx900", "s_nop 0\n"
                     "v_mov_b32 v0, v1 ; error abi-wait: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\n"
                     "v_mov_b32 v2, v3\n"
                     "s_setpc_b64 s[30:31]");
    EXPECT("gfx1200", "s_wait_loadcnt_dscnt 0\n"
                      "s_wait_expcnt 0\n"
                      "s_wait_bvhcnt 0\n"
                      "s_wait_kmcnt 0\n"
                      "v_mov_b32 v0, v1 ; error abi-wait\n"
                      "s_setpc_b64 s[30:31]");
}

Test(check_boundaries, the_entry_flag_overrides_the_guess)
{
    EXPECT("gfx900",
           "v_mov_b32 v0, v1\n"
           "s_setpc_b64 s[30:31]",
           .entry = ENTRY_KERNEL);
    EXPECT("gfx900",
           "v_mov_b32 v0, v1 ; error abi-wait\n"
           "s_endpgm",
           .entry = ENTRY_FUNCTION);
}

Test(check_boundaries, a_return_leaves_only_stores_with_their_own_counter)
{
    EXPECT("gfx900", "s_waitcnt 0\n"
                     "global_store_dword v[0:1], v2, off\n"
                     "s_setpc_b64 s[30:31] ; error abi-wait: s_waitcnt vmcnt(0)");
    EXPECT("gfx1030", "s_waitcnt 0\n"
                      "global_store_dword v[0:1], v2, off\n"
                      "s_setpc_b64 s[30:31]");
}

Test(check_boundaries, a_callee_waits_for_its_caller)
{
    EXPECT("gfx900", ".type f,@function\n"
                     ".type g,@function\n"
                     "f: s_waitcnt 0\n"
                     "global_load_dword v0, v[0:1], off\n"
                     "s_load_dwordx2 s[4:5], s[0:1], 0\n"
                     "s_swappc_b64 s[30:31], s[4:5] ; error missing-wait: s_waitcnt lgkmcnt(0)\n"
                     "v_mov_b32 v1, v0\n"
                     "global_load_dword v0, v[0:1], off\n"
                     "s_branch g\n"
                     "g: s_waitcnt 0\n"
                     "s_setpc_b64 s[30:31]");
}

Test(check_boundaries, a_function_that_never_returns_is_known_by_its_callers)
{
    EXPECT("gfx900", ".type f,@function\n"
                     ".type g,@function\n"
                     "f: s_call_b64 s[30:31], g\n"
                     "s_endpgm\n"
                     "g: v_mov_b32 v0, v1 ; error abi-wait\n"
                     "s_endpgm");
}

Test(check_boundaries, a_shader_part_ends_with_no_register_pending)
{
    EXPECT("gfx1030", "global_load_dword v0, v0, s[0:1] ; error abi-wait: s_waitcnt vmcnt(0)\n"
                      "; return to shader part epilog");
    EXPECT("gfx900", "global_store_dword v0, v0, s[0:1]\n"
                     "; return to shader part epilog");
    EXPECT("gfx1030", "global_load_dword v0, v0, s[0:1]");
}

Test(check_boundaries, every_exit_after_a_scalar_store_flushes)
{
    EXPECT("gfx803", "s_dcache_wb\n"
                     "s_cbranch_scc1 .Lclean\n"
                     "s_store_dword s4, s[0:1], 0\n"
                     "s_cbranch_vccz .Ldirty\n"
                     "s_dcache_wb\n"
                     ".Lclean: s_endpgm\n"
                     ".Ldirty: s_endpgm ; error scalar-cache-dirty: s_dcache_wb");
    EXPECT("gfx900", "s_store_dword s4, s[0:1], 0 glc\n"
                     "s_endpgm");
}

Test(check_boundaries, a_callee_passes_on_what_it_does_to_the_scalar_cache)
{
    EXPECT("gfx900", ".type k,@function\n"
                     ".type stores,@function\n"
                     ".type flushes,@function\n"
                     "k: s_call_b64 s[30:31], stores\n"
                     "s_cbranch_scc1 .Ldirty\n"
                     "s_call_b64 s[30:31], flushes\n"
                     "s_endpgm\n"
                     ".Ldirty: s_endpgm ; error scalar-cache-dirty\n"
                     "stores: s_waitcnt 0\n"
                     "s_store_dword s4, s[0:1], 0\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "s_setpc_b64 s[30:31]\n"
                     "flushes: s_waitcnt 0\n"
                     "s_dcache_wb\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "s_setpc_b64 s[30:31]");
}
