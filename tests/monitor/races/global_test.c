#include "tests/monitor/scenario.h"

// Workgroup 1 stores to the buffer and sets a flag; workgroup 0 polls it and loads.
#define MESSAGE(release, store_bits, load_bits, acquire, verdict) \
    "v_mov_b32 v3, 0\n"                                           \
    "v_mov_b32 v4, -1\n"                                          \
    "s_cmp_eq_u32 s2, 0\n"                                        \
    "s_cbranch_scc1 .Lpoll\n"                                     \
    "global_store_dword v1, v4, s[8:9] offset:1024\n" release     \
    "global_store_dword v3, v4, s[8:9] " store_bits "\n"          \
    "s_endpgm\n"                                                  \
    ".Lpoll:\n"                                                   \
    "global_load_dword v2, v3, s[8:9] " load_bits "\n"            \
    "s_waitcnt vmcnt(0)\n"                                        \
    "v_readfirstlane_b32 s10, v2\n"                               \
    "s_cmp_eq_u32 s10, 0\n"                                       \
    "s_cbranch_scc1 .Lpoll\n" acquire "global_load_dword v2, v1, s[8:9] offset:1024" verdict

#define RACE " ; error global-race"
#define BOTH_INVALIDATES "buffer_gl1_inv\nbuffer_gl0_inv\n"

static void expect_link(const char *mcpu, const char *body, const char *words, const char *fix)
{
    g_autoptr(Run) run = scenario_verify(&(Scenario){.mcpu = mcpu, body, .groups = 2});
    const Finding *finding = finding_at(run, 0);
    cr_expect_not_null(strstr(finding->message, words), "%s", finding->message);
    cr_expect_str_eq(finding->fix, fix);
}

Test(monitor_global, names_the_missing_link)
{
    expect_link("gfx1030",
                MESSAGE("s_waitcnt vmcnt(0)\ns_waitcnt_vscnt null, 0 ; repair\n", "", "glc dlc",
                        BOTH_INVALIDATES, RACE),
                "did not wait", "s_waitcnt_vscnt null, 0x0");
    expect_link("gfx900",
                MESSAGE("s_waitcnt vmcnt(0)\n", "", "glc", "buffer_wbinvl1_vol ; repair\n", RACE),
                "no invalidate", "buffer_wbinvl1_vol");
    expect_link("gfx1030",
                MESSAGE("s_waitcnt_vscnt null, 0\n", "", "glc dlc",
                        "buffer_gl1_inv ; repair\nbuffer_gl0_inv\n", RACE),
                "no invalidate of device scope", "buffer_gl1_inv\nbuffer_gl0_inv");
    expect_link("gfx942",
                MESSAGE("buffer_wbl2 sc1 ; repair\ns_waitcnt vmcnt(0)\n", "sc1", "sc1",
                        "buffer_inv sc1\n", RACE),
                "no write-back", "buffer_wbl2 sc1\ns_waitcnt vmcnt(0)");
}

static bool mentions_atomic_stores(const char *mcpu)
{
    const char *body = "v_mov_b32 v2, s2\nglobal_store_dword v1, v2, s[8:9]" RACE;
    g_autoptr(Run) run = scenario_verify(&(Scenario){.mcpu = mcpu, body, .groups = 2});
    return strstr(finding_at(run, 0)->message, "atomicExch") != NULL;
}

Test(monitor_global, two_stores_may_be_atomic_where_no_bit_tells)
{
    cr_expect(mentions_atomic_stores("gfx90a"));
    cr_expect(mentions_atomic_stores("gfx1030"));
    cr_expect_not(mentions_atomic_stores("gfx942"));
}

Test(monitor_global, invalidates_in_the_wrong_order_are_disputed)
{
    EXPECT("gfx1030",
           MESSAGE("s_waitcnt_vscnt null, 0\n", "", "glc dlc", "buffer_gl0_inv\nbuffer_gl1_inv\n",
                   " ; warning global-race"),
           .groups = 2);
}

Test(monitor_global, a_load_that_bypasses_the_caches_needs_no_invalidate)
{
    EXPECT("gfx900", MESSAGE("s_waitcnt vmcnt(0)\n", "", "glc", "", " glc"), .groups = 2);
}

Test(monitor_global, writes_conflict_unless_their_values_agree)
{
    EXPECT("gfx900", "global_store_dword v1, v0, s[8:9]", .groups = 3);
    EXPECT("gfx900", "v_add_u32 v2, s2, v0\nglobal_store_dword v1, v2, s[8:9]" RACE, .groups = 3);
}

Test(monitor_global, a_write_conflicts_with_an_earlier_read)
{
    EXPECT("gfx900",
           "global_load_dword v2, v1, s[8:9]\n"
           "s_cmp_lg_u32 s2, 4\n"
           "s_cbranch_scc1 .Lend\n"
           "global_store_byte v1, v0, s[8:9] offset:3" RACE "\n.Lend:",
           .groups = 5);
}

Test(monitor_global, neighbouring_bytes_do_not_conflict)
{
    EXPECT("gfx900", "v_add_u32 v1, s2, v1\nglobal_store_byte v1, v1, s[8:9]", .groups = 4);
}

#define HAND_OVER(before, after, verdict)                            \
    "global_store_dword v1, v0, s[8:9]\n" before "s_barrier\n" after \
    "v_xor_b32 v2, 256, v1\nglobal_load_dword v3, v2, s[8:9]" verdict

Test(monitor_global, a_barrier_is_enough_only_where_a_workgroup_has_one_cache)
{
    EXPECT("gfx900", HAND_OVER("", "", ""), .waves = 2);
    EXPECT("gfx1030", HAND_OVER("s_waitcnt_vscnt null, 0 ; repair\n", "buffer_gl0_inv\n", RACE),
           .waves = 4);
    EXPECT("gfx1030", HAND_OVER("s_waitcnt_vscnt null, 0\n", "buffer_gl0_inv ; repair\n", RACE),
           .waves = 4);
    EXPECT("gfx1030", HAND_OVER("s_waitcnt_vscnt null, 0\n", "", ""),
           ".amdhsa_workgroup_processor_mode 0", .waves = 4);
}

Test(monitor_global, the_scalar_cache_and_the_vector_cache_do_not_see_each_other)
{
    EXPECT("gfx900", "s_load_dword s10, s[8:9], 0\n"
                     "s_waitcnt lgkmcnt(0) ; repair\n"
                     "global_store_dword v1, v0, s[8:9] ; error scalar-cache-stale");
    EXPECT("gfx900", "s_store_dword s2, s[8:9], 8\n"
                     "s_dcache_wb ; repair\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "buffer_wbinvl1_vol\n"
                     "global_load_dword v2, v1, s[8:9] ; error scalar-cache-stale\n"
                     "s_dcache_wb");
}

Test(monitor_global, a_spent_budget_is_incomplete_and_not_clean)
{
    g_autoptr(Run) run = scenario_run(&(Scenario){.mcpu = "gfx900",
                                                  "v_lshl_add_u32 v1, s2, 8, v1\n"
                                                  "global_store_dword v1, v0, s[8:9]",
                                                  .groups = 256,
                                                  .monitor.memory_budget = 1024});
    cr_assert_eq(finding_at(run, 0)->rule, RULE_INCOMPLETE);
}

#define SWAP_LOOP(then)                                  \
    "v_mov_b32 v4, 0\n"                                  \
    "global_load_dword v3, v4, s[8:9]\n"                 \
    "s_waitcnt vmcnt(0)\n"                               \
    "s_mov_b64 exec, 1\n"                                \
    ".Lagain:\n"                                         \
    "v_add_u32 v2, 1, v3\n"                              \
    "global_atomic_cmpswap v2, v4, v[2:3], s[8:9] glc\n" \
    "s_waitcnt vmcnt(0)\n"                               \
    "v_cmp_ne_u32 vcc, v2, v3\n"                         \
    "v_mov_b32 v3, v2\n"                                 \
    "s_cbranch_vccnz .Lagain\n" then

Test(monitor_global, the_first_guess_of_a_compare_and_swap_loop_may_race)
{
    g_autoptr(Run) run =
        scenario_verify(&(Scenario){.mcpu = "gfx900", SWAP_LOOP(""), .groups = 40});
    cr_expect_eq(run_buffer(run, 0)[0], 40);
    EXPECT("gfx900", SWAP_LOOP("global_load_dword v3, v4, s[8:9]" RACE), .groups = 2);
}

#define STORE_AND(bits, then)                                                                 \
    "s_cmp_eq_u32 s2, 0\n s_cbranch_scc1 1f\n global_store_dword v1, v0, s[8:9]\n s_endpgm\n" \
    "1: global_load_dword v2, v1, s[8:9] " bits "\n s_waitcnt vmcnt(0)\n" then
#define KEEP_IT "global_store_dword v1, v2, s[8:9] offset:1024\n"
#define BRANCH_ON_IT "v_cmp_eq_u32 vcc, 0, v2\n s_cbranch_vccnz 2f\n s_nop 0\n 2:"

Test(monitor_global, a_load_of_data_races_although_it_bypasses_the_caches)
{
    EXPECT("gfx942", STORE_AND("sc1" RACE, KEEP_IT), .groups = 2);
    EXPECT("gfx900", STORE_AND("glc ; note undecided", KEEP_IT), .groups = 2);
    EXPECT("gfx900", STORE_AND("glc", BRANCH_ON_IT), .groups = 2);
}

Test(monitor_global, a_store_that_meets_an_atomic_is_undecided_where_it_may_be_one)
{
#define STORE_AND_ADD(verdict)                                                                \
    "s_cmp_eq_u32 s2, 0\n s_cbranch_scc1 1f\n global_store_dword v1, v0, s[8:9]\n s_endpgm\n" \
    "1: global_atomic_add v1, v0, s[8:9]" verdict
    EXPECT("gfx900", STORE_AND_ADD(" ; note undecided"), .groups = 2);
    EXPECT("gfx942", STORE_AND_ADD(RACE), .groups = 2);
}

// All store a 1 and count themselves, and the last stores a 2. The first may fail to count itself.
#define CROWD(counted, verdict)                                                           \
    "s_mov_b64 exec, 1\n v_mov_b32 v2, 1\n global_store_dword v1, v2, s[8:9] offset:64\n" \
    "s_waitcnt vmcnt(0)\n s_cmp_ge_u32 s2, 200 - " counted "\n s_cbranch_scc0 1f\n"       \
    "global_atomic_add v3, v1, v2, s[8:9] glc\n s_waitcnt vmcnt(0)\n"                     \
    "v_cmp_eq_u32 vcc, " counted " - 1, v3\n s_cbranch_vccz 1f\n v_mov_b32 v2, 2\n"       \
    "global_store_dword v1, v2, s[8:9] offset:64" verdict "\n 1:"

Test(monitor_global, no_writer_is_forgotten_however_many_stored_the_same_value)
{
    EXPECT("gfx900", CROWD("200", ""), .groups = 200);
    EXPECT("gfx900", CROWD("199", RACE), .groups = 200);
}
