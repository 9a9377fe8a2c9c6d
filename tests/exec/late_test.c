#include "tests/support/run.h"

#include <criterion/criterion.h>

// Runs late, with a buffer of 100, 101, ... in s[8:9] and its first dword's offset in v4.
static Run *run_late(const char *mcpu, uint32_t block, const char *body)
{
    g_autofree char *text = g_strconcat(
        "s_load_dwordx2 s[8:9], s[0:1], 0\n v_mov_b32 v4, 0\n s_waitcnt lgkmcnt(0)\n", body, NULL);
    g_autofree char *launch =
        g_strdup_printf("{\"grid\": [1], \"block\": [%u], \"lds\": 1024,"
                        " \"args\": [{\"buffer\": \"u32\", \"init\": [100, 101, 102, 103]}]}",
                        block);
    return run_cleanly(&(RunSetup){
        .mcpu = mcpu, .text = text, .launch = launch, .options = {.schedule = SCHEDULE_LATE}});
}

Test(exec_late, a_load_lands_at_the_wait_that_covers_it)
{
    g_autoptr(Run) run = run_late(
        "gfx900", 1,
        "global_load_dword v5, v4, s[8:9]\n global_load_dword v6, v4, s[8:9] offset:4\n"
        "v_mov_b32 v10, v5\n s_waitcnt vmcnt(1)\n v_mov_b32 v11, v5\n v_mov_b32 v12, v6\n");
    cr_assert_eq(run->v[10][0], 0);
    cr_assert_eq(run->v[11][0], 100);
    cr_assert_eq(run->v[12][0], 0);
    cr_assert_eq(run->v[6][0], 101, "the end of the wave waits for everything");
}

Test(exec_late, scalar_loads_land_only_at_a_wait_for_zero)
{
    g_autoptr(Run) run = run_late(
        "gfx900", 1,
        "s_load_dword s10, s[8:9], 0\n s_load_dword s11, s[8:9], 4\n s_waitcnt lgkmcnt(1)\n"
        "s_mov_b32 s12, s10\n s_waitcnt lgkmcnt(0)\n s_mov_b32 s13, s10\n");
    cr_assert_eq(run->s[12], 0);
    cr_assert_eq(run->s[13], 100);
}

Test(exec_late, a_full_counter_waits_by_itself)
{
    g_autoptr(Run) run = run_late("gfx900", 1,
                                  "v_mov_b32 v5, 7\n ds_write_b32 v4, v5\n ds_read_b32 v6, v4\n"
                                  ".rept 14\n ds_read_b32 v7, v4\n .endr\n v_mov_b32 v10, v6\n"
                                  "ds_read_b32 v7, v4\n v_mov_b32 v11, v6\n");
    cr_assert_eq(run->v[10][0], 0);
    cr_assert_eq(run->v[11][0], 7);
}

Test(exec_late, operands_are_captured_at_issue_and_one_address_keeps_its_order)
{
    g_autoptr(Run) run =
        run_late("gfx1030", 1,
                 "v_mov_b32 v5, 7\n global_store_dword v4, v5, s[8:9]\n v_mov_b32 v5, 8\n"
                 "global_load_dword v6, v4, s[8:9]\n s_waitcnt vmcnt(0)\n v_mov_b32 v10, v6\n");
    cr_assert_eq(run->v[10][0], 7);
}

Test(exec_late, one_address_keeps_its_order_between_different_lanes)
{
    // Lanes 0 and 1 store to dwords 0 and 2, and load dwords 1 and 2, in either order.
    const char *const addresses[] = {"v_mad_u32_u24 v6, v0, 4, 4", "v_mad_i32_i24 v6, v0, -4, 8"};
    for (uint32_t i = 0; i < 2; i++) {
        g_autofree char *body = g_strconcat(
            addresses[i],
            "\n v_lshlrev_b32 v5, 3, v0\n v_mov_b32 v7, 7\n global_store_dword v5, v7, s[8:9]\n"
            "global_load_dword v10, v6, s[8:9]\n v_mov_b32 v7, 9\n"
            "global_store_dword v5, v7, s[8:9]\n",
            NULL);
        g_autoptr(Run) run = run_late("gfx900", 2, body);
        cr_assert_eq(run->v[10][i], 101);
        cr_assert_eq(run->v[10][1 - i], 7);
    }
}

Test(exec_late, lgkmcnt_does_not_cover_a_load_to_lds)
{
    g_autoptr(Run) run =
        run_late("gfx942", 1,
                 "s_mov_b32 m0, 0\n s_nop 0\n global_load_lds_dword v4, s[8:9]\n"
                 "ds_read_b32 v10, v4\n s_waitcnt lgkmcnt(0)\n s_waitcnt vmcnt(0)\n"
                 "ds_read_b32 v11, v4\n s_waitcnt lgkmcnt(0)\n");
    cr_assert_eq(run->v[10][0], 0);
    cr_assert_eq(run->v[11][0], 100);
}

// The second wave stores; after the barrier the first loads.
static uint32_t value_handed_over(const char *mcpu, const char *store, const char *load)
{
    g_autofree char *body = g_strconcat(
        "v_mov_b32 v5, 7\n v_readfirstlane_b32 s10, v0\n s_cmp_eq_u32 s10, 0\n s_cbranch_scc1 1f\n",
        store, "\n s_barrier\n s_barrier\n s_endpgm\n 1: s_barrier\n", load,
        "\n s_waitcnt 0\n s_barrier\n", NULL);
    g_autoptr(Run) run = run_late(mcpu, 128, body);
    return run->v[6][0];
}

Test(exec_late, a_barrier_is_no_wait_for_lds)
{
    const char *load = "ds_read_b32 v6, v4";
    cr_assert_eq(value_handed_over("gfx90a", "ds_write_b32 v4, v5", load), 0);
    cr_assert_eq(value_handed_over("gfx90a", "ds_write_b32 v4, v5\n s_waitcnt lgkmcnt(0)", load),
                 7);
}

Test(exec_late, waves_that_share_a_vector_cache_need_no_wait)
{
    cr_assert_eq(value_handed_over("gfx90a", "global_store_dword v4, v5, s[8:9]",
                                   "global_load_dword v6, v4, s[8:9]"),
                 7);
}

Test(exec_late, a_store_does_not_stay_in_flight_while_another_wave_spins_on_it)
{
    cr_assert_eq(value_handed_over("gfx90a", "ds_write_b32 v4, v5",
                                   "2: ds_read_b32 v6, v4\n s_waitcnt lgkmcnt(0)\n"
                                   "v_cmp_eq_u32 vcc, 0, v6\n s_cbranch_vccnz 2b"),
                 7);
}

Test(exec_late, an_access_overtakes_a_conflicting_one_that_the_same_wait_covers)
{
    g_autoptr(Run) lds =
        run_late("gfx942", 1,
                 "s_mov_b32 m0, 0\n s_nop 0\n global_load_lds_dword v4, s[8:9]\n"
                 "ds_read_b32 v10, v4\n s_waitcnt vmcnt(0)\n s_waitcnt lgkmcnt(0)\n");
    cr_expect_eq(lds->v[10][0], 0);
    g_autoptr(Run) scalar = run_late("gfx900", 1,
                                     "v_mov_b32 v5, 7\n s_load_dword s10, s[8:9], 0\n"
                                     "global_store_dword v4, v5, s[8:9]\n s_waitcnt 0\n");
    cr_expect_eq(scalar->s[10], 7);
}

Test(exec_late, of_two_loads_to_a_register_the_first_wins_unless_they_keep_their_order)
{
    g_autoptr(Run) run =
        run_late("gfx900", 1,
                 "s_load_dword s10, s[8:9], 0\n s_load_dword s10, s[8:9], 4\n"
                 "global_load_dword v5, v4, s[8:9]\n ds_read_b32 v5, v4\n"
                 "global_load_dword v6, v4, s[8:9]\n global_load_dword v6, v4, s[8:9] offset:4\n"
                 "s_waitcnt vmcnt(0)\n s_waitcnt lgkmcnt(0)\n");
    cr_expect_eq(run->s[10], 100);
    cr_expect_eq(run->v[5][0], 100);
    cr_expect_eq(run->v[6][0], 101);
}

// Each wave reads what the other wrote, and the one wait comes too late for both.
Test(exec_late, a_wait_after_the_barrier_helps_no_wave)
{
    g_autoptr(Run) run =
        run_late("gfx90a", 128,
                 "v_lshlrev_b32 v1, 2, v0\n v_xor_b32 v2, 256, v1\n v_mov_b32 v5, 7\n"
                 "ds_write_b32 v1, v5\n s_barrier\n ds_read_b32 v6, v2\n"
                 "s_waitcnt lgkmcnt(0)\n v_mov_b32 v7, 0\n"
                 "global_atomic_add v7, v6, s[8:9]\n");
    cr_expect_lt(run_buffer(run, 0)[0], 100 + 128 * 7);
}

Test(exec_late, a_wave_that_ends_at_once_does_not_get_its_write_in_first)
{
    g_autoptr(Run) run =
        run_late("gfx90a", 128,
                 "v_readfirstlane_b32 s10, v0\n s_cmp_eq_u32 s10, 0\n s_cbranch_scc1 1f\n"
                 "v_mov_b32 v5, 7\n ds_write_b32 v4, v5\n s_barrier\n s_endpgm\n"
                 "1: s_barrier\n ds_read_b32 v6, v4\n s_waitcnt 0\n");
    cr_expect_eq(run->v[6][0], 0);
}

Test(exec_late, gfx6_reads_the_data_of_a_store_at_its_wait)
{
    g_autoptr(Run) run = run_late("gfx600", 1,
                                  "s_mov_b32 s10, 16\n s_mov_b32 s11, 0x27fac\n v_mov_b32 v5, 7\n"
                                  "buffer_store_dword v5, off, s[8:11], 0\n v_mov_b32 v5, 8\n"
                                  "buffer_store_dword v5, off, s[8:11], 0 offset:4\n"
                                  "s_waitcnt expcnt(0)\n v_mov_b32 v5, 9\n");
    cr_expect_eq(run_buffer(run, 0)[0], 8, "the missing wait shows");
    cr_expect_eq(run_buffer(run, 0)[1], 8);
}
