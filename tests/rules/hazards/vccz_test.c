// The triggers and cures are those of LLVM's SIInsertWaitcnts.
#include "tests/rules/hazards/cases.h"

#include <criterion/criterion.h>

#define LOAD "s_load_dword s0, s[4:5], 0\n"
#define COMPARE "v_cmp_eq_u32 vcc, v0, v1\n"
#define WAIT "s_waitcnt lgkmcnt(0)\n"
#define REWRITE "s_mov_b64 vcc, vcc\n"
#define BRANCH "s_cbranch_vccz 0"

Test(hazards_vccz, a_branch_needs_a_whole_write_of_vcc_after_what_spoils_vccz)
{
    static const Case cases[] = {
        {GFX6_7, WRONG, COMPARE LOAD, BRANCH, .cures = {WAIT REWRITE, WAIT COMPARE}},
        {GFX6_7, WRONG, COMPARE LOAD WAIT, "s_cbranch_vccnz 0", .cures = {REWRITE}},
        {GFX6_7, WRONG, LOAD COMPARE WAIT, BRANCH, .cures = {REWRITE}},
        {GFX6_7, WRONG, LOAD REWRITE, .after = BRANCH},
        {GFX6_7, SAFE, LOAD, .after = "s_cbranch_scc0 0"},
        {GFX8_9, SAFE, COMPARE LOAD, .after = BRANCH},
        {GCN, WRONG, "s_mov_b32 vcc_lo, 0\ns_mov_b32 vcc_hi, 0", BRANCH,
         .cures = {REWRITE, COMPARE}},
        {GCN, WRONG, "v_readlane_b32 vcc_hi, v0, 0", .after = BRANCH},
        {FAMILIES(GFX10_1, GFX12), SAFE, "s_mov_b32 vcc_lo, 0", BRANCH, .wave_size = 64},
    };
    EXPECT_CASES(RULE_STALE_VCCZ, &vccz_table, cases);
}
