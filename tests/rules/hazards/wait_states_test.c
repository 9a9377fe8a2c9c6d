// The counts are those of "Manually Inserted Wait States" in the Vega and CDNA manuals, and for
// gfx6 to gfx8 those that LLVM 22 inserts.
#include "sim/model/listing.h"
#include "tests/rules/hazards/cases.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

#define SGPR_WRITE "v_readfirstlane_b32 s4, v0"
#define VCC_WRITE "v_cmp_eq_u32 vcc, v0, v1"
#define EXEC_WRITE "v_cmpx_eq_u32_e64 s[8:9], v0, v1"
#define VGPR_WRITE "v_mov_b32 v1, 0"
#define M0_WRITE "s_mov_b32 m0, s0"
#define SET_MODE "s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0"
#define BUFFER_LOAD "buffer_load_dword v2, off, s[4:7], 0"
#define WIDE_STORE "buffer_store_dwordx4 v[0:3], off, s[4:7], "
#define BEFORE_94X FAMILIES(GFX6, GFX90A)

// Only a kernel's descriptor sets this row off; its test is below.
static HazardTable without_shift_bug(void)
{
    HazardTable table = wait_state_table;
    table.rule_count--;
    return table;
}

Test(hazards_wait_states, each_row_needs_exactly_its_states)
{
    static const Case cases[] = {
        {GFX8_9, WRONG, SGPR_WRITE, BUFFER_LOAD, .states = 5},
        {GFX9_UP, WRONG, SGPR_WRITE, "global_load_dword v2, v0, s[4:5]", .states = 5},
        {GFX6_7, DISPUTED, SGPR_WRITE, BUFFER_LOAD, .states = 5},
        {GCN, SAFE, "v_readfirstlane_b32 s8, v0", .after = BUFFER_LOAD},
        {FAMILIES(GFX10_1, GFX11_5), SAFE, SGPR_WRITE, .after = BUFFER_LOAD},
        {GFX8_9, DISPUTED, EXEC_WRITE, BUFFER_LOAD, .states = 5},
        {FAMILY(GFX6), WRONG, SGPR_WRITE, "s_load_dword s0, s[4:5], 0", .states = 4},
        {FAMILIES(GFX7, GFX950), SAFE, SGPR_WRITE, .after = "s_load_dword s0, s[4:5], 0"},
        {FAMILY(GFX6), WRONG, "s_mov_b32 s7, 0", "s_buffer_load_dword s0, s[4:7], 0", .states = 4},
        {FAMILY(GFX6), DISPUTED, "s_mov_b32 s8, 0", "s_buffer_load_dword s0, s[4:7], s8",
         .states = 4},
        {FAMILY(GFX6), SAFE, "s_mov_b32 s4, 0", .after = "s_load_dword s0, s[4:5], 0"},
        {GCN, WRONG, SGPR_WRITE, "v_readlane_b32 s0, v1, s4", .states = 4},
        {GCN, WRONG, VCC_WRITE, "v_writelane_b32 v1, 0, vcc_lo", .states = 4},
        {GCN, WRONG, VCC_WRITE, "v_div_fmas_f32 v2, v3, v4, v5", .states = 4},
        {GCN, WRONG, "v_div_scale_f32 v0, vcc, v1, v1, v2", "v_div_fmas_f32 v2, v3, v4, v5",
         .states = 4},
        {GCN, SAFE, "s_mov_b64 vcc, 0", .after = "v_div_fmas_f32 v2, v3, v4, v5"},
        {GFX8_9, WRONG, VGPR_WRITE, "v_mov_b32_dpp v2, v1 row_shl:1", .states = 2},
        {GFX8_9, DISPUTED, VGPR_WRITE, "v_add_f32_dpp v2, v3, v1 row_shl:1", .states = 2},
        {GFX8_9, WRONG, EXEC_WRITE, "v_mov_b32_dpp v2, v1 row_shl:1", .states = 5},
        {GFX8_9, SAFE, "s_mov_b64 exec, -1", .after = "v_mov_b32_dpp v2, v1 row_shl:1"},
        {GCN, WRONG, VCC_WRITE, "v_mov_b32 v2, src_vccz", .states = 5},
        {GCN, WRONG, EXEC_WRITE, "v_mov_b32 v2, src_execz", .states = 5},

        {GCN, WRONG, SET_MODE, "s_getreg_b32 s1, hwreg(HW_REG_MODE)", .states = 2},
        {GCN, SAFE, SET_MODE, .after = "s_getreg_b32 s1, hwreg(HW_REG_STATUS)"},
        {GFX8_9, WRONG, SET_MODE, SET_MODE, .states = 2},
        {GFX6_7, WRONG, SET_MODE, SET_MODE, .states = 1},
        {FAMILIES(GFX10_1, GFX10_3), DISPUTED, SET_MODE, SET_MODE, .states = 1},
        {GFX8_9, WRONG, "s_setreg_b32 hwreg(HW_REG_TRAPSTS), s0", "s_rfe_b64 s[2:3]", .states = 1},
        {GCN, WRONG, "s_setreg_b32 hwreg(HW_REG_MODE, 28, 1), s0", VGPR_WRITE, .states = 2},
        {GCN, SAFE, SET_MODE, .after = VGPR_WRITE},
        {GCN, WRONG, "s_setvskip s0, 0", "s_getreg_b32 s1, hwreg(HW_REG_MODE)", .states = 2},

        {FAMILIES(GFX7, GFX90A), WRONG, WIDE_STORE "0", VGPR_WRITE, .states = 1},
        {FAMILIES(GFX7, GFX90A), WRONG, "flat_atomic_cmpswap_x2 v[4:5], v[0:3]", "v_mov_b32 v3, 0",
         .states = 1},
        {GFX94X, WRONG, "global_store_dwordx3 v[4:5], v[0:2], off", VGPR_WRITE, .states = 2},
        {GFX94X, WRONG, WIDE_STORE "s8", VGPR_WRITE, .states = 1},
        {BEFORE_94X, SAFE, WIDE_STORE "s8", .after = VGPR_WRITE},
        {FAMILY(GFX6), SAFE, WIDE_STORE "0", .after = VGPR_WRITE},
        {FAMILIES(GFX7, GFX950), SAFE, "flat_store_dwordx2 v[4:5], v[0:1]", .after = VGPR_WRITE},
        {FAMILIES(GFX7, GFX950), SAFE, "flat_store_dwordx4 v[0:1], v[4:7]", .after = VGPR_WRITE},
        {FAMILIES(GFX7, GFX9), SAFE, "image_store v[0:3], v4, s[0:7] dmask:0xf unorm",
         .after = VGPR_WRITE},

        {GFX8_9, WRONG, M0_WRITE, "s_sendmsg sendmsg(MSG_INTERRUPT)", .states = 1},
        {FAMILIES(GFX8, GFX908), WRONG, M0_WRITE, "ds_write_b32 v0, v1 gds", .states = 1},
        {GFX6_7, DISPUTED, M0_WRITE, "s_ttracedata", .states = 1},
        {GFX9_UP, WRONG, M0_WRITE, "s_movrels_b32 s1, s2", .states = 1},
        {GFX9_UP, DISPUTED, M0_WRITE, "buffer_load_dword off, s[4:7], 0 lds", .states = 1},
        {FAMILY(GFX9), WRONG, M0_WRITE, "buffer_store_lds_dword s[4:7], 0 lds", .states = 1},
        {FAMILY(GFX9), WRONG, M0_WRITE, "global_load_dword v[2:3], off lds", .states = 1},
        {GFX94X, WRONG, M0_WRITE, "global_load_lds_dword v[2:3], off", .states = 1},
        {GFX9_UP, WRONG, M0_WRITE, "ds_write_addtid_b32 v1", .states = 1},
        {FAMILY(GFX9), WRONG, M0_WRITE, "v_interp_p1_f32 v1, v0, attr0.x", .states = 1},
        {GCN, SAFE, M0_WRITE, .after = "ds_write_b32 v0, v1"},
        {FAMILY(GFX6), DISPUTED, "v_interp_p1_f32 v1, v0, attr0.x", "v_readfirstlane_b32 s0, v1",
         .states = 1},

        {GFX94X, WRONG, SGPR_WRITE, "v_mov_b32 v1, s4", .states = 2},
        {BEFORE_94X, SAFE, SGPR_WRITE, .after = "v_mov_b32 v1, s4"},
        {GFX94X, WRONG, EXEC_WRITE, "v_mov_b32 v1, exec_lo", .states = 2},
        {GFX94X, SAFE, EXEC_WRITE, .after = VGPR_WRITE},
        {GFX94X, SAFE, VCC_WRITE, .after = "v_addc_co_u32 v2, vcc, v3, v4, vcc"},
        {GFX94X, DISPUTED, VCC_WRITE, "v_cndmask_b32 v2, v3, v4, vcc", .states = 2},
        {GFX94X, WRONG, EXEC_WRITE, "v_readfirstlane_b32 s0, v2", .states = 4},
        {GFX94X, DISPUTED, EXEC_WRITE "\ns_mov_b64 exec, -1", "v_readfirstlane_b32 s0, v2",
         .states = 3},
        {GFX94X, WRONG, VGPR_WRITE, "v_readlane_b32 s0, v1, 0", .states = 1},
        {GFX94X, WRONG, "v_rcp_f32 v1, v0", "v_add_f32 v2, v1, v1", .states = 1},
        {GFX94X, SAFE, "v_rcp_f32 v1, v0", .after = "v_sqrt_f32 v2, v1"},
        {GFX94X, WRONG, "v_mov_b32_sdwa v1, v0 dst_sel:WORD_1", "v_mov_b32 v2, v1", .states = 1},
        {GFX94X, DISPUTED, "v_mov_b32_sdwa v1, v0 dst_sel:WORD_0", "v_mov_b32 v2, v1", .states = 1},
        {GFX94X, SAFE, "v_mov_b32_sdwa v1, v0 src0_sel:WORD_1", .after = "v_mov_b32 v2, v1"},
        {GFX94X, WRONG, "v_fma_f16 v1, v2, v3, v4 op_sel:[0,0,0,1]", VGPR_WRITE, .states = 1},
        {GFX94X, WRONG, "v_cvt_pk_fp8_f32 v1, v2, v3 op_sel:[0,0,1]", "v_mov_b32 v2, v1",
         .states = 1},
        {FAMILY(GFX950), SAFE, "v_cvt_scalef32_pk_fp4_f32 v1, v2, v3, 1.0", .after = VGPR_WRITE},
        {FAMILY(GFX950), WRONG, "v_cvt_scalef32_pk_fp4_f32 v1, v2, v3, 1.0 op_sel:[0,0,1,0]",
         VGPR_WRITE, .states = 1},
        {FAMILY(GFX950), WRONG, "v_cvt_scalef32_sr_pk_fp4_f16 v1, v2, v3, 1.0", VGPR_WRITE,
         .states = 1},
        {GFX9_UP, WARNED, "", .after = "scratch_load_dword v0, off, s2 offset:-4"},
        {GFX9_UP, SAFE, "", .after = "scratch_load_dword v0, v1, off offset:-4"},
        {FAMILY(GFX950), WRONG, EXEC_WRITE, "v_permlane32_swap_b32 v2, v3", .states = 4},
        {FAMILY(GFX950), WRONG, VGPR_WRITE, "v_permlane16_swap_b32 v1, v3", .states = 2},

        // What counts as a wait state. Before Vega, s_nop takes only three bits.
        {GFX8_9, SAFE, VGPR_WRITE "\ns_waitcnt 0\ns_cbranch_scc0 0",
         .after = "v_mov_b32_dpp v2, v1 row_shl:1"},
        {FAMILY(GFX8), WRONG, VGPR_WRITE "\ns_nop 8", "v_mov_b32_dpp v2, v1 row_shl:1",
         .states = 1},
        {GFX9_UP, SAFE, SGPR_WRITE "\ns_nop 8", .after = BUFFER_LOAD},
    };
    HazardTable table = without_shift_bug();
    EXPECT_CASES(RULE_WAIT_STATES, &table, cases);
}

static bool shift_is_wrong(const char *mcpu, uint32_t amount, uint32_t vgprs)
{
    g_autofree char *body = g_strdup_printf("v_lshlrev_b64 v[0:1], v%u, v[2:3]\ns_endpgm", amount);
    g_autofree char *directives =
        g_strdup_printf(".amdhsa_next_free_vgpr %u\n.amdhsa_accum_offset %u", vgprs, vgprs);
    g_autoptr(Program) program = assemble_kernel(mcpu, 0, body, directives);
    g_autoptr(Listing) listing = listing_new(program, first_function(program));
    Hazard hazard;
    return first_hazard(program, listing->insts, listing->count, true, &hazard);
}

Test(hazards_wait_states, gfx90a_misreads_a_shift_amount_in_the_last_allocated_register)
{
    cr_expect(shift_is_wrong("gfx90a", 7, 8));
    cr_expect(!shift_is_wrong("gfx90a", 6, 8));
    cr_expect(!shift_is_wrong("gfx90a", 7, 16));
    cr_expect(!shift_is_wrong("gfx942", 7, 8));
}
