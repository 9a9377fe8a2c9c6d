#include "tests/support/run.h"

#include <criterion/criterion.h>

#define BUFFER_IN_S8 "s_load_dwordx2 s[8:9], s[0:1], 0\n v_mov_b32 v4, 0\n s_waitcnt lgkmcnt(0)\n"

// Each lane draws three tickets from one counter and stores a hash of them.
static const char *const tickets =
    BUFFER_IN_S8 "v_mov_b32 v5, 1\n v_mov_b32 v7, 0\n"
                 ".rept 3\n global_atomic_add v6, v4, v5, s[8:9] glc\n s_waitcnt vmcnt(0)\n"
                 "v_lshl_add_u32 v7, v7, 5, v6\n .endr\n"
                 "v_lshl_add_u32 v8, s2, 7, v0\n v_lshlrev_b32 v8, 2, v8\n"
                 "global_store_dword v8, v7, s[8:9] offset:4\n";

Test(exec_dispatch, threads_never_change_the_order_of_atomics)
{
    enum { ITEMS = 500 * 128 };
    const uint32_t resident = 37;
    RunSetup setup = {.mcpu = "gfx900",
                      .text = tickets,
                      .launch = "{\"grid\": [500], \"block\": [128],"
                                " \"args\": [{\"buffer\": \"u32\", \"count\": 64001}]}",
                      .options = {.resident_groups = resident}};
    g_autoptr(Run) one = run_cleanly(&setup);
    cr_assert_eq(run_buffer(one, 0)[0], 3 * ITEMS);
    setup.threads = 4;
    g_autoptr(Run) four = run_cleanly(&setup);
    cr_assert_arr_eq(run_buffer(one, 0), run_buffer(four, 0), (ITEMS + 1) * sizeof(uint32_t));
    cr_assert_eq(one->result->wave_instructions, four->result->wave_instructions);
}

// Workgroup 0 waits for a flag that workgroup 7 sets.
static Run *spin_on_a_later_group(uint32_t resident, Schedule schedule)
{
    return run_setup(&(RunSetup){
        .mcpu = "gfx900",
        .launch =
            "{\"grid\": [8], \"block\": [64], \"args\": [{\"buffer\": \"u32\", \"count\": 1}]}",
        .options = {.resident_groups = resident, .schedule = schedule},
        .threads = 2,
        .text = BUFFER_IN_S8 "s_cmp_eq_u32 s2, 7\n s_cbranch_scc0 1f\n v_mov_b32 v5, 42\n"
                             "global_store_dword v4, v5, s[8:9]\n s_endpgm\n"
                             "1: global_load_dword v5, v4, s[8:9] glc\n s_waitcnt vmcnt(0)\n"
                             "v_cmp_eq_u32 vcc, 0, v5\n s_cbranch_vccnz 1b\n s_endpgm\n"});
}

Test(exec_dispatch, a_spin_ends_if_the_device_holds_both_workgroups)
{
    for (Schedule schedule = SCHEDULE_PROMPT; schedule <= SCHEDULE_LATE; schedule++) {
        g_autoptr(Run) run = spin_on_a_later_group(8, schedule);
        cr_assert(run->result->completed);
        cr_assert_eq(run->v[5][0], 42);
    }
}

Test(exec_dispatch, a_spin_is_a_deadlock_if_it_does_not)
{
    g_autoptr(Run) run = spin_on_a_later_group(7, SCHEDULE_PROMPT);
    const Finding *finding = run_only_finding(run, RULE_DEADLOCK);
    cr_assert_not_null(strstr(finding->message, "holds 7 workgroups"), "%s", finding->message);
}

Test(exec_dispatch, a_spin_lock_is_no_deadlock)
{
    // Lane 0 of each workgroup holds the lock for long enough that the others are looked at.
    g_autoptr(Run) run = run_cleanly(&(RunSetup){
        .mcpu = "gfx900",
        .launch =
            "{\"grid\": [4], \"block\": [1], \"args\": [{\"buffer\": \"u32\", \"count\": 2}]}",
        .text =
            BUFFER_IN_S8 "v_mov_b32 v5, 1\n"
                         "1: global_atomic_swap v6, v4, v5, s[8:9] glc\n s_waitcnt vmcnt(0)\n"
                         "v_cmp_ne_u32 vcc, 0, v6\n s_cbranch_vccnz 1b\n"
                         "global_load_dword v7, v4, s[8:9] offset:4 glc\n s_mov_b32 s10, 100000\n"
                         "2: s_sub_u32 s10, s10, 1\n s_cbranch_scc0 2b\n"
                         "v_add_u32 v7, 1, v7\n global_store_dword v4, v7, s[8:9] offset:4\n"
                         "global_store_dword v4, v4, s[8:9]\n"});
    cr_assert_eq(run_buffer(run, 0)[1], 4);
}

Test(exec_dispatch, an_endless_loop_stops_at_the_limit_and_shows_the_waves)
{
    g_autoptr(Run) run = run_setup(&(RunSetup){.mcpu = "gfx900",
                                               .text = "s_nop 0\n1: s_branch 1b\n",
                                               .launch = "{\"grid\": [3], \"block\": [128]}",
                                               .options = {.instruction_limit = 1000000}});
    const Finding *finding = run_only_finding(run, RULE_INCOMPLETE);
    const Related *place = &g_array_index(finding->related, Related, 0);
    cr_assert_eq(place->site.line, 2);
    cr_assert_str_eq(place->message, "wave 0 of workgroup 0 stands here, with 5 more");
}

Test(exec_dispatch, an_interrupt_stops_the_run)
{
    atomic_bool interrupted = true;
    g_autoptr(Run) run = run_setup(&(RunSetup){
        .mcpu = "gfx900", .text = "1: s_branch 1b\n", .options = {.interrupted = &interrupted}});
    cr_assert_str_eq(run_only_finding(run, RULE_INCOMPLETE)->message, "interrupted");
}

Test(exec_dispatch, the_first_workgroup_to_fault_is_reported_on_any_thread_count)
{
    for (uint32_t threads = 1; threads <= 4; threads *= 2) {
        g_autoptr(Run) run = run_setup(&(RunSetup){
            .mcpu = "gfx900",
            .launch = "{\"grid\": [99], \"block\": [1],"
                      " \"args\": [{\"buffer\": \"u32\", \"count\": 40}]}",
            .threads = threads,
            .text = BUFFER_IN_S8 "v_lshlrev_b32 v4, 2, s2\n global_store_dword v4, v4, s[8:9]\n"});
        const Finding *finding = run_only_finding(run, RULE_MEMORY_FAULT);
        cr_assert_not_null(strstr(finding->message, "workgroup 40 "), "%s", finding->message);
    }
}
