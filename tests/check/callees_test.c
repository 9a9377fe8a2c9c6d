#include "tests/check/expect.h"

#define WITH_CALLEE(caller, callee)                    \
    ".type shader,@function\n.type callee,@function\n" \
    "shader: " caller "\ns_endpgm\n"                   \
    "callee: s_waitcnt 0\n" callee "\ns_setpc_b64 s[30:31]"
#define CALL "s_call_b64 s[30:31], callee\n"
#define FREE "s_nop 0\ns_sendmsg sendmsg(MSG_DEALLOC_VGPRS)"
#define SPILL "scratch_store_b32 off, v0, off\n"

Test(check_callees, stores_to_scratch_cross_calls_and_returns)
{
    EXPECT("gfx1100", WITH_CALLEE(CALL FREE " ; error abi-wait", SPILL));
    EXPECT("gfx1100", WITH_CALLEE(SPILL CALL FREE " ; error abi-wait", ""));
    EXPECT("gfx1100", WITH_CALLEE(SPILL CALL FREE, SPILL "s_waitcnt_vscnt null, 0"));
    EXPECT("gfx1100", WITH_CALLEE(CALL FREE, "global_store_b32 v0, v0, s[0:1]"));
    EXPECT("gfx1100", "s_swappc_b64 s[30:31], s[4:5]\n" FREE " ; note undecided\ns_endpgm");
}

Test(check_callees, a_register_that_the_callee_writes_is_not_relied_on)
{
#define TEST_FLAG(verdict)                                                              \
    "s_mov_b32 s36, 0\n" CALL "global_load_dword v2, v1, s[4:5]\ns_cmp_eq_u32 s36, 0\n" \
    "s_cbranch_scc0 .Lhasty\ns_waitcnt vmcnt(0)\n.Lhasty: v_mov_b32 v3, v2" verdict
    EXPECT("gfx900", WITH_CALLEE(TEST_FLAG(""), "s_mov_b32 s37, 1"));
    EXPECT("gfx900", WITH_CALLEE(TEST_FLAG(" ; error missing-wait"), "s_mov_b32 s36, 1"));
}

Test(check_callees, a_mode_that_crosses_a_call_or_return_is_undecided)
{
    EXPECT("gfx900",
           WITH_CALLEE("s_setvskip s4, 0\ns_call_b64 s[30:31], callee ; note undecided", ""));
    EXPECT("gfx900", WITH_CALLEE(CALL, "s_set_gpr_idx_on 1, gpr_idx(DST)") " ; note undecided");
    EXPECT("gfx900", WITH_CALLEE(CALL, "s_set_gpr_idx_on 1, gpr_idx(DST)\ns_set_gpr_idx_off"));
}

Test(check_callees, a_write_back_releases_what_the_callee_stored)
{
#define RELEASE "buffer_wbl2 sc1\nglobal_atomic_add v0, v0, s[0:1]"
    EXPECT("gfx942", WITH_CALLEE(CALL RELEASE, ""));
    EXPECT("gfx942", WITH_CALLEE(CALL RELEASE " ; error write-back-wait",
                                 "global_store_dword v0, v0, s[0:1]\ns_waitcnt vmcnt(0)"));
}
