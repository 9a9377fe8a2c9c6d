// The triggers and cures are those of LLVM 22's GCNHazardRecognizer and of Mesa's ACO.
#include "tests/rules/hazards/cases.h"

#include <criterion/criterion.h>

#define RDNA1 FAMILY(GFX10_1)
#define RDNA2 FAMILY(GFX10_3)

#define LOAD "global_load_dword v1, v0, s[4:5]"
#define STORE "global_store_dword v0, v1, s[4:5]"
#define LDS "ds_read_b32 v2, v0"
#define SCALAR_LOAD "s_load_dword s0, s[4:5], 0"
#define CMPX "v_cmpx_eq_u32 v0, v1"
#define PERMLANE "v_permlane16_b32 v2, v3, s0, s1"
#define BRANCH "\ns_cbranch_scc0 0"
#define NSA "image_sample v0, [v1, v3], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D"
#define LONG_NSA \
    "image_sample_d v0, [v1, v3, v5, v7, v9, v11], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D"
#define VSCNT "s_waitcnt_vscnt null, 0"

Test(hazards_rdna1, each_erratum_is_found_and_each_cure_accepted)
{
    static const Case cases[] = {
        {RDNA1, WRONG, LOAD, "s_mov_b32 s4, 0",
         .cures = {"v_nop", "s_waitcnt_depctr 0xffe3", "s_waitcnt vmcnt(0)"}},
        {RDNA1, WRONG, LOAD "\ns_nop 7\ns_waitcnt lgkmcnt(0)",
         .after = "s_load_dword s5, s[0:1], 0"},
        {RDNA1, WRONG, STORE "\ns_waitcnt vmcnt(0)", "s_mov_b32 s4, 0", .cures = {VSCNT}},
        {RDNA1, WRONG, LDS, "s_mov_b32 exec_lo, -1", .cures = {"s_waitcnt lgkmcnt(0)"}},
        {RDNA1, DISPUTED, LDS, .after = "s_and_saveexec_b32 s0, s1"},
        {RDNA1, SAFE, LOAD, .after = "s_mov_b32 s6, 0"},
        {RDNA2, SAFE, LOAD, .after = "s_mov_b32 s4, 0"},

        {RDNA1, WRONG, SCALAR_LOAD, "v_readfirstlane_b32 s4, v0",
         .cures = {"s_mov_b32 s9, 0", "s_waitcnt lgkmcnt(0)"}},
        {RDNA1, WRONG, SCALAR_LOAD "\ns_nop 0\n" VSCNT "\ns_version 0",
         .after = "v_readfirstlane_b32 s4, v0"},
        {RDNA2, SAFE, SCALAR_LOAD, .after = "v_readfirstlane_b32 s4, v0"},

        {RDNA1, WRONG, "s_mov_b32 s0, exec_lo", CMPX,
         .cures = {"v_cmp_eq_u32 vcc_lo, v0, v1", "s_waitcnt_depctr 0xfffe",
                   "s_waitcnt_depctr 0xff1e"}},
        {RDNA1, DISPUTED, LDS, .after = CMPX},
        {RDNA2, SAFE, "s_mov_b32 s0, exec_lo", .after = CMPX},

        {RDNA1, WRONG, LDS BRANCH, LOAD, .cures = {VSCNT}},
        {RDNA1, WRONG, STORE BRANCH "\ns_waitcnt 0", LDS, .cures = {VSCNT, STORE}},
        {RDNA1, SAFE, LDS, .after = LOAD},
        {RDNA1, SAFE, LDS "\n" STORE BRANCH, .after = LOAD},
        {RDNA2, SAFE, LDS BRANCH, .after = LOAD},

        {RDNA1, WRONG, LONG_NSA, "buffer_load_short_d16 v2, off, s[0:3], 0 offset:2", .states = 1},
        {RDNA1, SAFE, LONG_NSA, .after = "buffer_load_dword v2, off, s[0:3], 0 offset:8"},
        {RDNA1, SAFE, NSA, .after = "buffer_load_short_d16 v2, off, s[0:3], 0 offset:2"},
        {RDNA1, DISPUTED, "v_writelane_b32 v9, s0, 0", NSA, .states = 1},
        {RDNA1 | RDNA2, DISPUTED, "global_atomic_fmax v0, v1, s[4:5]", "s_denorm_mode 0",
         .states = 3, .cures = {"v_nop", "s_waitcnt lgkmcnt(0)"}},

        {RDNA1, WRONG, CMPX "\nv_nop\ns_nop 7", PERMLANE, .cures = {"v_mov_b32 v3, v3"}},
        {RDNA1, WRONG, "v_cmp_eq_u32_e64 exec_lo, v0, v1", .after = PERMLANE},
        {RDNA2, SAFE, CMPX, .after = PERMLANE},

        {RDNA1, WRONG, "s_clause 1\n" LOAD, NSA, .cures = {STORE}},
        {RDNA1, WRONG, "", .after = "s_branch 0x3f"},
        {RDNA1, SAFE, "", .after = "s_branch 0x40"},
        {RDNA1, WRONG, "", .after = "s_inst_prefetch 1"},
        {RDNA1, WRONG, "", .after = "flat_load_dword v0, v[2:3] offset:4"},
        {RDNA1, WARNED, "", .after = "scratch_load_ubyte v0, v1, off offset:-1"},
        {RDNA1, SAFE, "", .after = "scratch_load_dword v0, v1, off offset:-4"},
        {RDNA2, SAFE, "s_inst_prefetch 1\ns_branch 0x3f",
         .after = "flat_load_dword v0, v[2:3] offset:4"},
    };
    EXPECT_CASES(RULE_ALU_HAZARD, &rdna1_table, cases);
}
