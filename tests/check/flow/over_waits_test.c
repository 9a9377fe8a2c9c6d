// Which waits get a note, and which never may.
#include "tests/check/expect.h"
#include "tests/support/program.h"

Test(check_over_waits, the_note_has_the_loosest_count)
{
    EXPECT("gfx900",
           "global_load_dword v1, v0, s[0:1]\n"
           "global_load_dword v2, v0, s[0:1]\n"
           "global_load_dword v3, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0) lgkmcnt(0) ; note over-wait: s_waitcnt vmcnt(1)\n"
           "v_add_u32 v4, v1, v2\n"
           "s_waitcnt vmcnt(0)\n"
           "v_add_u32 v4, v4, v3\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, a_wait_that_nothing_needs_can_go)
{
    EXPECT("gfx1030",
           "global_load_dword v1, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "v_mov_b32 v2, v1\n"
           "s_waitcnt vmcnt(0) ; note over-wait:\n"
           "global_store_dword v0, v2, s[0:1]\n"
           "s_waitcnt_vscnt null, 0 ; note over-wait:\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, of_two_that_would_do_one_stays)
{
    EXPECT("gfx900",
           "ds_read_b32 v1, v0\n"
           "s_waitcnt lgkmcnt(0) ; note over-wait:\n"
           "v_mov_b32 v2, 0\n"
           "s_waitcnt lgkmcnt(0)\n"
           "v_mov_b32 v2, v1\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, a_count_that_cannot_stall_is_not_worth_a_note)
{
    EXPECT("gfx900",
           "ds_read_b32 v1, v0\n"
           "s_waitcnt vmcnt(0) lgkmcnt(0)\n"
           "v_mov_b32 v2, v1\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, every_path_has_its_say)
{
    EXPECT("gfx900",
           "global_load_dword v1, v0, s[0:1]\n"
           "global_load_dword v2, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "v_mov_b32 v3, v1\n"
           "s_cbranch_scc1 .Lend\n"
           "v_mov_b32 v3, v2\n"
           ".Lend: s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, a_wait_state_is_kept)
{
    EXPECT("gfx900",
           "v_mov_b32 v1, 0\n"
           "s_waitcnt vmcnt(0) ; note over-wait: s_nop 0\n"
           "s_nop 0\n"
           "v_mov_b32_dpp v2, v1 row_shr:1\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, a_wait_that_cures_an_erratum_is_kept)
{
    EXPECT("gfx1010",
           "ds_write_b32 v0, v0\n"
           "s_waitcnt lgkmcnt(0)\n"
           "s_branch .Lnext\n"
           ".Lnext: s_waitcnt_vscnt null, 0\n"
           "global_store_dword v0, v0, s[0:1]\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, a_release_is_never_loosened)
{
    EXPECT("gfx900",
           "ds_write_b32 v0, v1\n"
           "s_waitcnt lgkmcnt(0)\n"
           "s_cmp_eq_u32 s0, 0\n"
           "s_waitcnt lgkmcnt(0)\n"
           "s_barrier\n"
           "s_endpgm",
           .over_waits = true);
    EXPECT("gfx900",
           "ds_write_b32 v0, v1\n"
           "s_waitcnt lgkmcnt(0)\n"
           "ds_add_u32 v2, v3\n"
           "s_endpgm",
           .over_waits = true);
    EXPECT("gfx900",
           "global_store_dword v0, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "global_store_dword v0, v1, s[2:3]\n"
           "global_load_dword v2, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "global_store_dword v0, v1, s[2:3]\n"
           "s_endpgm",
           .over_waits = true);
    EXPECT("gfx1100",
           "global_store_b32 v0, v0, s[0:1]\n"
           "ds_load_b32 v1, v0\n"
           "s_waitcnt lgkmcnt(0)\n"
           "s_waitcnt vmcnt(0)\n"
           "s_waitcnt_vscnt null, 0\n"
           "s_barrier\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, an_acquire_is_never_loosened)
{
    EXPECT("gfx900",
           "global_load_dword v1, v0, s[2:3] glc\n"
           "s_waitcnt vmcnt(0)\n"
           "global_load_dword v2, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0)\n"
           "buffer_wbinvl1_vol\n"
           "ds_read_b32 v3, v0\n"
           "s_waitcnt lgkmcnt(0)\n"
           "global_load_dword v4, v0, s[0:1]\n"
           "s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, a_flat_access_of_a_function_may_be_to_lds)
{
    EXPECT("gfx900",
           "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\n"
           "flat_load_dword v2, v[0:1]\n"
           "flat_load_dword v3, v[0:1]\n"
           "s_waitcnt vmcnt(0) lgkmcnt(0)\n"
           "v_mov_b32 v0, v2\n"
           "s_waitcnt vmcnt(0) lgkmcnt(0) ; note over-wait:\n"
           "s_waitcnt vmcnt(0) lgkmcnt(0)\n"
           "s_setpc_b64 s[30:31]",
           .over_waits = true);
}

Test(check_over_waits, a_function_that_always_traps_keeps_its_entry_wait)
{
    g_autofree char *kernel = kernel_text("gfx900", 0, "s_endpgm", NULL);
    g_autofree char *text = g_strconcat(
        kernel, ".text\n.type f,@function\nf: s_waitcnt 0\nv_mov_b32 v0, 0\ns_trap 2", NULL);
    EXPECT("gfx900", text, .over_waits = true);
}

Test(check_over_waits, unseen_code_may_need_anything)
{
    EXPECT("gfx900",
           "global_load_dword v1, v0, s[0:1]\n"
           "s_waitcnt vmcnt(0)",
           .over_waits = true);
}

Test(check_over_waits, a_load_to_lds_is_needed_unless_it_is_elsewhere)
{
    EXPECT("gfx942",
           "v_mov_b32 v1, 0\n"
           "s_mov_b32 m0, 0\n"
           "s_nop 0\n"
           "global_load_lds_dword v0, s[0:1]\n"
           "global_load_lds_dword v0, s[0:1] offset:256\n"
           "s_waitcnt vmcnt(0) ; note over-wait: s_waitcnt vmcnt(1)\n"
           "ds_read_b32 v2, v1\n"
           "s_endpgm",
           .over_waits = true);
    EXPECT("gfx942",
           "global_load_lds_dword v0, s[0:1]\n"
           "global_load_lds_dword v0, s[0:1] offset:256\n"
           "s_waitcnt vmcnt(0)\n"
           "ds_read_b32 v2, v1\n"
           "s_endpgm",
           .over_waits = true);
}

// From LLVM pull request 179572.
#define PIPELINE(wait)                          \
    "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\n" \
    "global_load_lds_dword v[0:1], off\n"       \
    "; asyncmark\n"                             \
    "global_load_lds_dword v[0:1], off\n"       \
    "; asyncmark\n"                             \
    "global_load_lds_dword v[0:1], off\n"       \
    "; wait_asyncmark(1)\n" wait "\n"           \
    "ds_read_b32 v0, v2\n"
#define RETURN(wait) wait "\ns_setpc_b64 s[30:31]"

Test(check_over_waits, marks_say_what_a_wait_is_for)
{
    EXPECT("gfx942", PIPELINE("s_waitcnt vmcnt(2)") RETURN("s_waitcnt vmcnt(0) lgkmcnt(0)"),
           .over_waits = true);
    EXPECT("gfx942",
           PIPELINE("s_waitcnt vmcnt(3) ; error async-mark: s_waitcnt vmcnt(2)")
               RETURN("s_waitcnt vmcnt(0) lgkmcnt(0)"),
           .over_waits = true);
}

Test(check_over_waits, a_later_wait_takes_over_the_rest)
{
    g_autoptr(GPtrArray) notes = check_example(
        &(Example){"gfx942", PIPELINE("s_waitcnt vmcnt(0)") RETURN("s_waitcnt lgkmcnt(0)"),
                   .over_waits = true});
    cr_assert_eq(notes->len, 1);
    const Finding *note = notes->pdata[0];
    cr_expect_eq(note->site.line, 8);
    cr_expect_str_eq(note->fix, "s_waitcnt vmcnt(2)");
    cr_assert_eq(note->related->len, 1);
    const Related *taker = &g_array_index(note->related, Related, 0);
    cr_expect_eq(taker->site.line, 10);
    cr_expect_str_eq(taker->fix, "s_waitcnt vmcnt(0) lgkmcnt(0)");
}

Test(check_over_waits, a_wait_stays_that_only_the_feasible_path_needs)
{
    EXPECT("gfx900",
           "global_load_dword v1, v0, s[0:1]\n"
           "s_cmp_eq_u32 s4, 0\n"
           "s_cbranch_scc1 .La\n"
           "global_load_dword v2, v0, s[0:1]\n"
           ".La: s_waitcnt vmcnt(1)\n"
           "s_cbranch_scc1 .Lb\n"
           "v_mov_b32 v3, v1\n"
           ".Lb: s_endpgm",
           .over_waits = true);
}

Test(check_over_waits, waits_stay_past_the_loads_to_lds_that_the_cheap_pass_tells_apart)
{
    g_autoptr(GString) text = g_string_new("v_lshlrev_b32 v1, 2, v0\n");
    for (uint32_t i = 0; i < 300; i++) {
        g_string_append_printf(
            text, "s_mov_b32 m0, %u\ns_nop 0\nglobal_load_lds_dword v1, s[0:1]\n", i % 64 * 256);
        if (i >= 4)
            g_string_append_printf(text,
                                   "s_waitcnt vmcnt(4)\nds_read_b32 v2, v1 offset:%u\n"
                                   "s_waitcnt lgkmcnt(0)\nv_mov_b32 v3, v2\n",
                                   (i - 4) % 64 * 256);
    }
    g_string_append(text, "s_endpgm");
    EXPECT("gfx942", text->str, .over_waits = true);
}
