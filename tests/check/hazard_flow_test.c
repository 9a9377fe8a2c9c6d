#include "tests/check/expect.h"
#include "tests/support/program.h"

#define FUNCTION(name) ".type " name ",@function\n" name ": s_waitcnt 0\n"
#define CALL(name) "s_call_b64 s[30:31], " name "\n"
#define RETURN "s_setpc_b64 s[30:31]\n"
#define END "s_endpgm\n"
#define MFMA "v_mfma_f32_32x32x8_f16 v[8:23], v[2:3], v[2:3], 0\n"
#define READ_RESULT "v_mov_b32 v4, v8"
#define KERNEL(mcpu, body) EXPECT(mcpu, body, .directives = "")

Test(check_hazard_flow, a_threat_returns_to_the_caller)
{
    KERNEL("gfx942", CALL("f") READ_RESULT "; error wait-states: s_nop 9\n" END //
                         FUNCTION("f") MFMA RETURN);
    KERNEL("gfx942", CALL("f") "s_nop 9\n" READ_RESULT "\n" END FUNCTION("f") MFMA RETURN);
}

Test(check_hazard_flow, a_threat_enters_the_callee_and_its_tail_call)
{
    KERNEL("gfx942", MFMA CALL("f") END FUNCTION("f") "s_branch g\n" //
           FUNCTION("g") READ_RESULT "; error wait-states: s_nop 6\n" RETURN);
}

Test(check_hazard_flow, a_threat_passes_through_a_short_callee_to_its_own_call_alone)
{
    KERNEL("gfx942", CALL("f") READ_RESULT "\n" MFMA CALL("f") READ_RESULT
           "; error wait-states: s_nop 7\n" END FUNCTION("f") RETURN);
}

Test(check_hazard_flow, an_mfma_is_undecided_where_the_other_side_is_unseen)
{
    EXPECT("gfx942", FUNCTION("f") MFMA "s_setpc_b64 s[30:31] ; note undecided: s_nop 9\n");
    KERNEL("gfx942", MFMA "s_swappc_b64 s[30:31], s[4:5] ; note undecided: s_nop 9\n" END);
    EXPECT("gfx942", FUNCTION("f") "v_mov_b32 v0, 0\n" RETURN);
}

Test(check_hazard_flow, recursion_ends)
{
    KERNEL("gfx1010", "ds_write_b32 v0, v0\n" CALL("f") END //
                          FUNCTION("f") "s_cbranch_scc0 .Lout\n" CALL("f") ".Lout:\n" RETURN);
}

#define GFX12_FUNCTION(name)                                                        \
    ".type " name ",@function\n" name ": s_wait_loadcnt_dscnt 0\ns_wait_expcnt 0\n" \
    "s_wait_samplecnt 0\ns_wait_bvhcnt 0\ns_wait_kmcnt 0\n"
#define MARK_PAIR "v_mov_b32 v1, s8\n"
#define WRITE_AND_READ "s_mov_b32 s9, 0\ns_mov_b32 s10, s9"

Test(check_hazard_flow, gfx12_remembers_across_calls_what_a_valu_has_read)
{
    KERNEL("gfx1200", MARK_PAIR CALL("f") END GFX12_FUNCTION("f") "s_branch g\n" //
           GFX12_FUNCTION("g") WRITE_AND_READ "; error alu-hazard\n" RETURN);
    KERNEL("gfx1200", CALL("f") WRITE_AND_READ "; error alu-hazard\n" END //
                          GFX12_FUNCTION("f") MARK_PAIR RETURN);
    KERNEL("gfx1200", MARK_PAIR CALL("f") "s_mov_b32 s10, s9 ; error alu-hazard\n" END //
                          GFX12_FUNCTION("f") "s_mov_b32 s9, 0\n" RETURN);
    KERNEL("gfx1200", "v_writelane_b32 v1, s30, 0\n" CALL("f") END GFX12_FUNCTION("f") RETURN);
    KERNEL("gfx1200", CALL("f") END GFX12_FUNCTION("f") WRITE_AND_READ "\n" RETURN);
    EXPECT("gfx1200",
           GFX12_FUNCTION("f") WRITE_AND_READ "; note undecided\ns_wait_alu 0xfffe\n" RETURN);
}

#define WRITE_THEN_EXEC "v_mov_b32 v2, 0\ns_mov_b64 exec, s[4:5]\n" CALL("f") END FUNCTION("f")

Test(check_hazard_flow, a_callee_completes_the_partial_forwarding_that_its_caller_began)
{
    EXPECT("gfx1100",
           WRITE_THEN_EXEC "s_mov_b32 m0, 1\nv_movreld_b32 v7, v0\n"
                           "v_xor_b32 v3, v2, v8 ; error alu-hazard\n" RETURN,
           .directives = "", .wave_size = 64);
    EXPECT("gfx1100",
           WRITE_THEN_EXEC "s_mov_b32 m0, 1\nv_movreld_b32 v7, v0\nv_xor_b32 v3, v2, v7\n" RETURN,
           .directives = "", .wave_size = 64);
}

#define FORWARDED "v_mov_b32 v2, 0\ns_mov_b64 exec, s[4:5]\nv_mov_b32 v3, 0\nv_nop\nv_nop\n"
#define READ_ALL "v_add3_u32 v5, v2, v3, v4"

Test(check_hazard_flow, a_later_write_excuses_partial_forwarding_only_on_every_path)
{
    EXPECT("gfx1100", FORWARDED "v_mov_b32 v4, 0\ns_cbranch_scc0 .La\n.La: " READ_ALL "\n" END,
           .wave_size = 64);
    EXPECT("gfx1100", FORWARDED "s_cbranch_scc0 .La\n.La: v_mov_b32 v4, 0\n" READ_ALL "\n" END,
           .wave_size = 64);
    EXPECT("gfx1100",
           FORWARDED "s_cbranch_scc0 .La\nv_mov_b32 v4, 0\n.La: " READ_ALL
                     " ; error alu-hazard\n" END,
           .wave_size = 64);
}

#define DPP(source) "v_mov_b32_dpp v2, " source " row_shr:1"

#define INDEXED_WRITE "s_nop 0\nv_movreld_b32 v8, v0\n"

Test(check_hazard_flow, m0_selects_the_register)
{
    EXPECT("gfx803", "s_mov_b32 m0, 1\n" INDEXED_WRITE DPP("v9") "; error wait-states\n" END);
    EXPECT("gfx803", "s_mov_b32 m0, 1\n" INDEXED_WRITE DPP("v8") "\n" END);
    EXPECT("gfx900", "s_set_gpr_idx_on 2, gpr_idx(DST)\nv_mov_b32 v8, 0\ns_set_gpr_idx_off\n" //
           DPP("v10") "; error wait-states\n" END);
    EXPECT("gfx1100", "s_mov_b32 m0, 3\nv_rcp_f32 v11, v0\n"
                      "v_movrels_b32 v1, v8 ; error alu-hazard\n" END);
}

Test(check_hazard_flow, an_unknown_index_is_undecided_as_far_as_it_reaches)
{
    EXPECT("gfx803", "s_mov_b32 m0, s2\n" INDEXED_WRITE DPP("v200") "; note undecided\n" END);
    EXPECT("gfx803", "s_mov_b32 m0, s2\n" INDEXED_WRITE DPP("v7") "\n" END);
    EXPECT("gfx803", "s_and_b32 m0, s2, 3\n" INDEXED_WRITE DPP("v11") "; note undecided\n" END);
    EXPECT("gfx803", "s_and_b32 m0, s2, 3\n" INDEXED_WRITE DPP("v12") "\n" END);
    EXPECT("gfx803", "s_mov_b32 m0, s2\n" INDEXED_WRITE "s_nop 1\n" DPP("v9") "\n" END);
}

#define SKIPPING(switch)                                                                          \
    "v_readfirstlane_b32 s10, v4\ns_setvskip " switch ", 0\nv_nop\nv_nop\n"                       \
                                                      "s_setvskip 0, 0\nv_readlane_b32 s11, v0, " \
                                                      "s10"

Test(check_hazard_flow, a_skipped_instruction_is_no_wait_state)
{
    EXPECT("gfx900", SKIPPING("0") "\n" END);
    EXPECT("gfx900", SKIPPING("1") "; error wait-states: s_nop 1\n" END);
    EXPECT("gfx900", SKIPPING("s2") "; note undecided\n" END);
    EXPECT("gfx900", "s_setvskip s2, 0\nv_mov_b32 v1, 0\nv_nop\nv_nop\n" DPP("v1") "\n" END);
}

Test(check_hazard_flow, a_silenced_error_does_not_hide_the_next)
{
    EXPECT("gfx900", "v_mov_b32 v1, 0\n" DPP("v1") "; error wait-states\n" DPP("v1") "\n" END);
    g_autoptr(Program) program = assemble_program(
        "gfx900", 0,
        "v_mov_b32 v1, 0\n" DPP("v1") "; wavesim: ignore wait-states\n" DPP("v1") "\n" END);
    g_autoptr(GPtrArray) findings = check_program(program, &(CheckOptions){0});
    cr_assert_eq(findings->len, 2);
    cr_expect(!((Finding *)findings->pdata[1])->is_excused);
}

Test(check_hazard_flow, under_a_baseline_no_error_hides_the_next)
{
    g_autoptr(Program) program =
        assemble_program("gfx900", 0, "v_mov_b32 v1, 0\n" DPP("v1") "\n" DPP("v1") "\n" END);
    g_autoptr(GPtrArray) findings =
        check_program(program, &(CheckOptions){.assumes_no_repair = true});
    cr_expect_eq(findings->len, 2);
}

Test(check_hazard_flow, generic_code_keeps_the_rules_of_every_member)
{
    const char *text = "v_mfma_f32_16x16x16_f16 v[8:11], v[2:3], v[2:3], 0\ns_nop 6\n" READ_RESULT;
    g_autofree char *wrong = g_strconcat(text, "; error wait-states: s_nop 0\n" END, NULL);
    g_autofree char *right = g_strconcat(text, "\n" END, NULL);
    EXPECT("gfx9-4-generic", wrong);
    EXPECT("gfx942", right);
    EXPECT("gfx11-generic", "exp mrt0 v0, v0, v0, v0 done\ns_endpgm ; warning alu-hazard");
}
