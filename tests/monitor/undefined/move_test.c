#include "tests/monitor/scenario.h"

#define WARNS " ; warning uninitialised"

Test(monitor_undefined, warns_of_an_address_and_of_a_descriptor)
{
    EXPECT("gfx900", "v_mov_b32 v9, 0 ; repair\n"
                     "global_load_dword v2, v9, s[8:9]" WARNS);
    EXPECT("gfx900", "s_mov_b32 s10, 1024 ; repair\n"
                     "s_mov_b32 s11, 0x20000\n"
                     "buffer_load_dword v2, v1, s[8:11], 0 offen" WARNS);
}

Test(monitor_undefined, explains_a_fault)
{
    EXPECT("gfx900", "global_load_dword v2, v1, s[20:21] ; error memory-fault" WARNS);
}

Test(monitor_undefined, lds_before_gfx9_needs_m0)
{
    EXPECT("gfx803", "s_mov_b32 m0, -1 ; repair\n"
                     "ds_write_b32 v1, v0 ; warning lds-address" WARNS);
}

Test(monitor_undefined, follows_lds_that_was_never_written)
{
    g_autoptr(Run) run = scenario_verify(&(Scenario){.mcpu = "gfx900",
                                                     "ds_write_b16 v1, v0 offset:64\n"
                                                     "ds_write_b16 v1, v0 offset:66 ; repair\n"
                                                     "ds_read_b32 v2, v1 offset:64\n"
                                                     "s_waitcnt lgkmcnt(0)\n"
                                                     "global_store_short v1, v2, s[8:9]\n"
                                                     "global_store_dword v1, v2, s[8:9]" WARNS});
    cr_assert_not_null(strstr(finding_at(run, 0)->message, "LDS address 66"));
}

Test(monitor_undefined, an_atomic_does_not_define_its_word)
{
    EXPECT("gfx900", "ds_write_b32 v1, v0 ; repair\n"
                     "ds_add_u32 v1, v0\n"
                     "ds_read_b32 v2, v1\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "global_store_dword v1, v2, s[8:9]" WARNS);
}

Test(monitor_undefined, a_copy_through_lds_or_scratch_keeps_its_origin)
{
    g_autoptr(Run) run = scenario_verify(
        &(Scenario){.mcpu = "gfx1100",
                    "v_mov_b32 v8, 1\n"
                    "scratch_store_b64 off, v[8:9], off\n"
                    "scratch_load_b64 v[4:5], off, off\n"
                    "s_waitcnt vmcnt(0)\n"
                    "ds_store_2addr_b32 v1, v4, v5 offset1:64\n"
                    "ds_load_2addr_b32 v[2:3], v1 offset1:64\n"
                    "s_waitcnt lgkmcnt(0)\n"
                    "global_store_b32 v1, v2, s[8:9]\n"
                    "global_store_b32 v1, v3, s[8:9]" WARNS,
                    ".amdhsa_private_segment_fixed_size 16\n.amdhsa_enable_private_segment 1"});
    cr_assert_not_null(strstr(finding_at(run, 0)->message, "from v9,"));
}

Test(monitor_undefined, a_load_to_lds_defines_it)
{
    EXPECT("gfx942", "s_mov_b32 m0, 0\n"
                     "s_nop 0\n"
                     "global_load_lds_dword v1, s[8:9] ; repair\n"
                     "s_waitcnt vmcnt(0)\n"
                     "ds_read_b32 v2, v1\n"
                     "s_waitcnt lgkmcnt(0)\n"
                     "global_store_dword v1, v2, s[8:9]" WARNS);
}

Test(monitor_undefined, scratch_starts_as_garbage)
{
    g_autoptr(Run) run = scenario_verify(
        &(Scenario){.mcpu = "gfx942",
                    "scratch_store_dword off, v0, off\n"
                    "scratch_store_dword off, v0, off offset:4 ; repair\n"
                    "scratch_load_dword v2, off, off offset:4\n"
                    "s_waitcnt vmcnt(0)\n"
                    "global_store_dword v1, v2, s[8:9] ; warning uninitialised",
                    ".amdhsa_private_segment_fixed_size 8\n.amdhsa_enable_private_segment 1"});
    cr_expect_not_null(strstr(finding_at(run, 0)->message, "scratch offset 4"));
}

static void expect_spare_item_may(const char *lines, bool is_allowed)
{
    g_autofree char *body = g_strconcat("v_and_b32 v2, 0x1ffc, v9\n", lines, NULL);
    g_autofree char *marked = g_strconcat(body, WARNS, NULL);
    EXPECT("gfx900", marked);
    EXPECT("gfx900", marked, .monitor = {.is_whole_program = true, .pedantic = true});
    EXPECT("gfx900", is_allowed ? body : marked, .monitor = {.is_whole_program = true});
}

// LDS has 4 KiB, and the buffer 64.
Test(monitor_undefined, a_whole_program_may_work_on_spare_items_within_bounds)
{
    expect_spare_item_may("global_store_dword v1, v2, s[8:9]", true);
    expect_spare_item_may("v_cmp_eq_u32 vcc, 0, v2\ns_and_saveexec_b64 s[20:21], vcc", true);
    expect_spare_item_may("global_load_dword v3, v2, s[8:9]", true);
    expect_spare_item_may("v_lshrrev_b32 v2, 1, v2\nds_read_u16 v3, v2", true);
    expect_spare_item_may("ds_read_b32 v3, v2", false);
    expect_spare_item_may("v_lshlrev_b32 v2, 4, v2\nglobal_load_dword v3, v2, s[8:9]", false);
    expect_spare_item_may("v_add_u32 v2, 1, v2\nglobal_store_dword v1, v2, s[8:9]", false);
}

Test(monitor_undefined, a_guard_on_a_spare_item_ends_its_twin)
{
    EXPECT("gfx900",
           "v_cmp_gt_u32 vcc, 16, v9\n"
           "s_and_saveexec_b64 s[20:21], vcc\n"
           "v_add_u32 v2, 1, v9\n"
           "global_atomic_add v9, v2, s[8:9]",
           .monitor = {.is_whole_program = true});
}

Test(monitor_undefined, lds_holds_no_spare_items)
{
    EXPECT("gfx900",
           "ds_read_b32 v2, v1\n"
           "s_waitcnt lgkmcnt(0)\n"
           "v_cmp_eq_u32 vcc, 0, v2\n"
           "s_and_saveexec_b64 s[20:21], vcc" WARNS,
           .monitor = {.is_whole_program = true});
}
