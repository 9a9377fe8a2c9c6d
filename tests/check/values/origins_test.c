#include "tests/check/expect.h"

// Waits only for the global half of a FLAT load through v[4:5].
#define LOAD(verdict)              \
    "flat_load_dword v6, v[4:5]\n" \
    "s_waitcnt vmcnt(0)\n"         \
    "v_mov_b32 v7, v6" verdict "\n"
#define WRONG LOAD(" ; error missing-wait: s_waitcnt lgkmcnt(0)")
#define OPEN LOAD(" ; note undecided: s_waitcnt lgkmcnt(0)")
#define ARGUMENT "s_load_dwordx2 s[8:9], s[0:1], 0\ns_waitcnt lgkmcnt(0)\n"
#define APERTURE "s_mov_b64 s[10:11], src_shared_base\n"

Test(check_origins, the_aperture_survives_any_arithmetic)
{
    EXPECT("gfx900", APERTURE "v_mov_b32 v5, s11\nv_cndmask_b32 v5, 0, v5, vcc\n" WRONG);
    EXPECT("gfx900", APERTURE "v_mad_u64_u32 v[4:5], vcc, v0, 4, s[10:11]\n" WRONG);
    EXPECT("gfx900", "s_getreg_b32 s8, hwreg(HW_REG_SH_MEM_BASES, 16, 16)\n"
                     "v_lshlrev_b32_e64 v5, 16, s8\n" WRONG);
    EXPECT("gfx90a", APERTURE "v_accvgpr_write_b32 a0, s11\nv_accvgpr_read_b32 v5, a0\n" WRONG);
}

Test(check_origins, a_spill_keeps_its_own_lane)
{
#define RELOAD(lane)                                                            \
    ARGUMENT APERTURE "v_writelane_b32 v9, s9, 0\nv_writelane_b32 v9, s11, 1\n" \
                      "v_readlane_b32 s12, v9, " lane "\nv_mov_b32 v5, s12\n"
    EXPECT("gfx900", RELOAD("0") LOAD(""), .directives = "");
    EXPECT("gfx900", RELOAD("1") WRONG, .directives = "");
}

Test(check_origins, from_gfx9_only_an_argument_of_the_kernel_is_presumed_global)
{
    EXPECT("gfx900", ARGUMENT "v_mov_b32 v5, s9\n" LOAD(""), .directives = "");
    EXPECT("gfx900", ARGUMENT "v_mov_b32 v5, s9\n" LOAD(" ; warning missing-wait"),
           .directives = "", .pedantic = true);
    EXPECT("gfx900", ARGUMENT "global_load_dwordx2 v[4:5], v0, s[8:9]\ns_waitcnt vmcnt(0)\n" OPEN,
           .directives = "");
    EXPECT("gfx900", "s_waitcnt 0\n" OPEN "s_waitcnt 0\ns_setpc_b64 s[30:31]");
    EXPECT("gfx900", "s_mov_b64 s[10:11], src_private_base\nv_mov_b32 v5, s11\n" LOAD(""));
}

Test(check_origins, lanes_that_a_write_left_out_keep_their_address)
{
    EXPECT("gfx900",
           ARGUMENT APERTURE "v_mov_b32 v5, s11\n"
                             "s_and_saveexec_b64 s[12:13], vcc\n"
                             "v_mov_b32 v5, s9\n" LOAD("") "s_mov_b64 exec, s[12:13]\n" OPEN,
           .directives = "");
}

#define FROM_QUEUE "s_load_dword s8, s[0:1], 0x40\ns_waitcnt lgkmcnt(0)\nv_mov_b32 v9, s8\n"
#define THROUGH_LDS "ds_write_b32 v0, v9\nds_read_b32 v5, v0\ns_waitcnt lgkmcnt(0)\n"

Test(check_origins, before_gfx9_memory_is_suspect_only_once_the_aperture_is_in_it)
{
    EXPECT("gfx803", FROM_QUEUE THROUGH_LDS OPEN, .directives = ".amdhsa_user_sgpr_queue_ptr 1");
    EXPECT("gfx803", FROM_QUEUE THROUGH_LDS LOAD(""), .directives = "");
}

Test(check_origins, before_gfx9_an_argument_is_suspect_only_if_a_caller_has_the_aperture)
{
#define CALLER(offset, load)                                                  \
    ".type caller,@function\n.type callee,@function\n"                        \
    "caller: s_waitcnt 0\ns_load_dword s8, s[6:7], " offset "\ns_waitcnt 0\n" \
    "v_mov_b32 v5, s8\ns_branch callee\n"                                     \
    "callee: s_waitcnt 0\n" load "s_waitcnt 0\ns_setpc_b64 s[30:31]"
    EXPECT("gfx803", CALLER("0x40", OPEN));
    EXPECT("gfx803", CALLER("0x48", LOAD("")));
}

Test(check_origins, gfx8_loads_its_aperture_from_the_queue)
{
    EXPECT("gfx803",
           "s_load_dwordx2 s[8:9], s[0:1], 0x40\n"
           "s_waitcnt lgkmcnt(0)\n"
           "v_mov_b32 v1, s9\n"
           "flat_load_dword v4, v[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "v_mov_b32 v2, v4\n"
           "v_mov_b32 v1, s8\n"
           "flat_load_dword v4, v[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "v_mov_b32 v2, v4 ; error missing-wait",
           .directives = ".amdhsa_user_sgpr_queue_ptr 1");
}
