#include "tests/check/expect.h"
#include "tests/support/program.h"

#define TWO_LOADS "global_load_dword v2, v1, s[4:5]\nglobal_load_dword v3, v1, s[4:5]\n"

static GPtrArray *check_text(const char *text, bool assumes_no_repair)
{
    g_autoptr(Program) program = assemble_program("gfx900", 64, text);
    return check_program(program, &(CheckOptions){.assumes_no_repair = assumes_no_repair,
                                                  .over_waits = OVER_WAITS_IGNORED});
}

static const Finding *finding_at(const GPtrArray *findings, uint32_t index)
{
    cr_assert_lt(index, findings->len);
    return findings->pdata[index];
}

Test(check_alarms, a_silenced_error_is_not_taken_as_repaired)
{
    g_autoptr(GPtrArray) findings = check_text(
        TWO_LOADS "v_mov_b32 v9, v3 ; wavesim: ignore missing-wait\nv_mov_b32 v9, v2", false);
    cr_expect(finding_at(findings, 0)->is_excused);
    cr_expect(!finding_at(findings, 1)->is_excused);
}

Test(check_alarms, nor_is_any_that_a_baseline_may_hold)
{
    const char *text = TWO_LOADS "v_mov_b32 v9, v3\nv_mov_b32 v9, v2";
    g_autoptr(GPtrArray) repaired = check_text(text, false);
    g_autoptr(GPtrArray) unrepaired = check_text(text, true);
    cr_expect_eq(repaired->len, 1);
    cr_expect_eq(unrepaired->len, 2);
}

Test(check_alarms, the_rule_behind_an_undecided_finding_silences_it_there_only)
{
    g_autoptr(GPtrArray) findings = check_text(
        "ds_write_b32 v0, v0\ns_barrier ; wavesim: ignore barrier-wait\ns_barrier", false);
    cr_expect(finding_at(findings, 0)->is_excused);
    cr_expect(!finding_at(findings, 1)->is_excused);
    cr_expect_eq(finding_at(findings, 1)->rule, RULE_UNDECIDED);
}

Test(check_alarms, distance_follows_the_shortest_way_around_a_loop)
{
    g_autoptr(GPtrArray) findings = check_text(".Lloop: v_mov_b32 v9, v2\n"
                                               "s_nop 0\n"
                                               "ds_read_b32 v2, v0\n"
                                               "s_cbranch_scc0 .Lnear\n"
                                               "s_nop 0\ns_nop 0\n"
                                               ".Lnear: s_cbranch_vccz .Lloop",
                                               false);
    cr_expect_eq(finding_at(findings, 0)->distance, 3);
}
