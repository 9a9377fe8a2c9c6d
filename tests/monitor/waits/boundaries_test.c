#include "tests/monitor/scenario.h"

Test(monitor_boundaries, a_scalar_store_needs_a_later_write_back)
{
    EXPECT("gfx803", "s_dcache_wb\n"
                     "s_store_dword s2, s[8:9], 0\n"
                     "s_dcache_wb ; repair\n"
                     "s_endpgm ; error scalar-cache-dirty");
}

Test(monitor_boundaries, a_flag_must_not_overtake_the_write_back)
{
    EXPECT("gfx942",
           "global_store_dword v1, v0, s[8:9]\n"
           "s_waitcnt vmcnt(0)\n"
           "buffer_wbl2 sc0 sc1\n"
           "s_waitcnt vmcnt(0) ; repair\n"
           "global_store_dword v1, v0, s[8:9] offset:256 sc0 sc1 ; error write-back-wait");
}

Test(monitor_boundaries, a_write_back_of_nothing_needs_no_wait)
{
    EXPECT("gfx942", "buffer_wbl2 sc1\n"
                     "global_atomic_add v1, v0, s[8:9]");
}

Test(monitor_boundaries, scratch_is_not_freed_under_a_store)
{
    EXPECT("gfx1100",
           "scratch_store_b32 off, v0, off\n"
           "s_waitcnt_vscnt null, 0 ; repair\n"
           "global_store_b32 v1, v0, s[8:9]\n"
           "s_nop 0\n"
           "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) ; error abi-wait",
           ".amdhsa_private_segment_fixed_size 16\n.amdhsa_enable_private_segment 1");
}

Test(monitor_boundaries, a_spill_that_was_read_back_is_complete)
{
    EXPECT("gfx1100",
           "scratch_store_b32 off, v0, off\n"
           "scratch_store_b32 off, v0, off offset:4\n"
           "scratch_load_b32 v2, off, off\n"
           "scratch_load_b32 v3, off, off offset:4 ; repair\n"
           "s_waitcnt vmcnt(0)\n"
           "s_nop 0\n"
           "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) ; error abi-wait",
           ".amdhsa_private_segment_fixed_size 16\n.amdhsa_enable_private_segment 1");
}

Test(monitor_boundaries, a_later_store_of_another_wave_is_not_this_ones_to_release)
{
    EXPECT("gfx942",
           "buffer_wbl2 sc1\n"
           "global_atomic_add v1, v0, s[8:9]\n"
           "global_store_dword v1, v0, s[8:9] offset:2048",
           .waves = 4);
}

Test(monitor_boundaries, a_system_store_on_gfx12_wants_loads_retired)
{
    EXPECT("gfx1200",
           "global_load_b32 v2, v1, s[8:9]\n"
           "s_wait_loadcnt 0 ; repair\n"
           "global_store_b32 v1, v0, s[8:9] offset:1024 scope:SCOPE_SYS ; warning missing-wait");
}

#define CALL_WITH_PENDING_LOAD(declaration, verdict) \
    "s_call_b64 s[30:31], f\n"                       \
    "s_endpgm\n" declaration "f:\n"                  \
    "global_load_dword v2, v1, s[8:9]\n"             \
    "s_waitcnt vmcnt(0) ; repair\n"                  \
    "s_setpc_b64 s[30:31]" verdict "\n.text"

Test(monitor_boundaries, a_function_returns_with_nothing_pending)
{
    EXPECT("gfx900",
           CALL_WITH_PENDING_LOAD(".section .text.f\n.type f,@function\n", " ; error abi-wait"));
}

Test(monitor_boundaries, a_subroutine_of_a_kernel_may_leave_loads_pending)
{
    EXPECT("gfx900", CALL_WITH_PENDING_LOAD("", ""));
}
