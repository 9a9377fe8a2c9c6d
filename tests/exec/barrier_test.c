#include "tests/support/run.h"

#include <criterion/criterion.h>

static const char *const four_waves = "{\"grid\": [1], \"block\": [128], \"lds\": 512}";

// Each lane writes its id, and reads that of the lane at the other end of the workgroup.
static void expect_exchange(const char *mcpu, const char *barrier)
{
    g_autofree char *text = g_strconcat("v_lshlrev_b32 v4, 2, v0\n ds_store_b32 v4, v0\n", barrier,
                                        "v_xor_b32 v4, 508, v4\n ds_load_b32 v5, v4\n", NULL);
    g_autoptr(Run) run = run_cleanly(&(RunSetup){.mcpu = mcpu, .text = text, .launch = four_waves});
    for (uint32_t lane = 0; lane < 32; lane++)
        cr_assert_eq(run->v[5][lane], 127 - lane);
}

Test(exec_barrier, lines_waves_up)
{
    expect_exchange("gfx1100", "s_barrier\n");
    expect_exchange("gfx1200", "s_barrier_signal -1\n s_nop 0\n s_barrier_wait -1\n");
}

Test(exec_barrier, ended_waves_drop_out)
{
    expect_exchange("gfx1100", "v_cmp_lt_u32 vcc_lo, 31, v0\n s_cbranch_vccz 1f\n s_endpgm\n"
                               "1: s_barrier\n");
}

Test(exec_barrier, a_wait_without_a_signal_is_a_deadlock)
{
    g_autoptr(Run) run = run_setup(&(RunSetup){
        .mcpu = "gfx1200", .text = "s_nop 0\ns_barrier_wait -1\ns_endpgm\n", .launch = four_waves});
    cr_assert_eq(run_only_finding(run, RULE_DEADLOCK)->site.line, 2);
}

Test(exec_barrier, a_spin_on_a_wave_behind_the_barrier_is_a_deadlock)
{
    g_autoptr(Run) run = run_setup(&(RunSetup){
        .mcpu = "gfx1100",
        .launch = four_waves,
        .text = "v_mov_b32 v4, 0\n v_cmp_lt_u32 vcc_lo, 31, v0\n s_cbranch_vccnz 2f\n"
                "1: ds_load_b32 v5, v4\n s_waitcnt lgkmcnt(0)\n v_cmp_eq_u32 vcc_lo, 0, v5\n"
                "s_cbranch_vccnz 1b\n"
                "2: s_barrier\n ds_store_b32 v4, v0\n"});
    const Finding *finding = run_only_finding(run, RULE_DEADLOCK);
    cr_assert_eq(finding->site.line, 8);
    cr_assert_eq(finding->related->len, 2);
}

// RDNA4 manual, 2.3: the barrier instructions of a workgroup of one wave are s_nop.
Test(exec_barrier, the_only_wave_is_not_told_that_it_is_first)
{
    const char *text = "s_cmp_lg_u32 0, 0\n s_barrier_signal_isfirst -1\n s_barrier_wait -1";
    g_autoptr(Run) alone = run_cleanly(&(RunSetup){.mcpu = "gfx1200", .text = text});
    g_autoptr(Run) first =
        run_cleanly(&(RunSetup){.mcpu = "gfx1200", .text = text, .launch = "{\"block\": 64}"});
    cr_expect_eq(alone->s[REG_SCC], 0);
    cr_expect_eq(first->s[REG_SCC], 1);
}
