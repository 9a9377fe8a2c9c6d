#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <string.h>

#define TARGET ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n"
#define FUNCTION(name) ".type " name ",@function\n" name ":\n"
#define FAULT "ds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_waitcnt lgkmcnt(0)\n"
#define FIVE(text) text text text text text
#define ASSEMBLE "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "

static void expect_groups(const Folder *folder, const char *files, uint32_t errors, uint32_t groups)
{
    g_autoptr(Outcome) outcome = run_shell(folder, "$WAVESIM check %s --format json", files);
    cr_assert_eq(outcome->status, 1, "%s", outcome->err);
    cr_expect_eq(json_number_at(outcome->json, "summary.errors"), errors, "%s", outcome->out);
    cr_expect_eq(json_number_at(outcome->json, "summary.groups"), groups, "%s", outcome->out);
}

Test(report_groups, findings_share_a_group_if_one_wait_can_stand_before_them_all)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "one.s",
                 TARGET "ds_read_b32 v1, v0\nds_read_b32 v2, v0\nds_read_b32 v3, v0\n"
                        "v_mov_b32 v4, v1\nv_mov_b32 v4, v2\nv_mov_b32 v4, v3\ns_endpgm\n");
    expect_groups(folder, "one.s", 3, 1);
    folder_write(folder, "five.s", TARGET FIVE(FAULT) "s_endpgm\n");
    expect_groups(folder, "five.s", 5, 5);
}

Test(report_groups, copies_of_a_line_are_one_group_with_or_without_the_source)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET ".rept 5\n" FAULT ".endr\ns_endpgm\n");
    prepare_with_shell(folder, ASSEMBLE "a.s -o a.o");
    expect_groups(folder, "a.s", 5, 1);
    expect_groups(folder, "a.o", 5, 1);
}

Test(report_groups, variants_share_a_group_and_strangers_do_not)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET FUNCTION("tile16") FAULT "v_mul_f32 v2, 2, v2\ns_endpgm\n");
    folder_write(folder, "b.s",
                 TARGET FUNCTION("tile32") "ds_read_b64 v[6:7], v0\nv_mov_b32 v9, v7\n"
                                           "s_waitcnt lgkmcnt(0)\nv_mul_f32 v9, 4, v9\ns_endpgm\n");
    folder_write(folder, "c.s",
                 TARGET FUNCTION("scan") "s_mov_b32 s0, 1\ns_lshl_b32 s0, s0, s1\n"
                                         "v_xor_b32 v0, s0, v0\n" FAULT "v_sqrt_f32 v2, v2\n"
                                         "v_max_f32 v2, v2, v0\nds_write_b32 v0, v2\ns_endpgm\n");
    expect_groups(folder, "a.s b.s", 2, 1);
    expect_groups(folder, "a.s b.s c.s", 3, 2);
}

Test(report_groups, text_shows_a_group_once_and_the_tightest_first)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s",
                 TARGET "ds_read_b32 v1, v0\n.fill 900, 4, 0xbf800000\nv_mov_b32 v2, v1\n"
                        "s_waitcnt lgkmcnt(0)\nds_read_b32 v1, v0\nds_read_b32 v2, v0\n"
                        "s_nop 0\nv_mov_b32 v4, v1\nv_mov_b32 v4, v2\ns_endpgm\n");
    g_autoptr(Outcome) text = run_wavesim(folder, "check", "a.s", NULL);
    cr_expect(g_str_has_prefix(text->out, "a.s:9:1: error"), "%s", text->out);
    const char *group = strstr(text->out, "2 findings in 1 function of 1 file");
    cr_assert_not_null(group, "%s", text->out);
    cr_expect_not_null(strstr(group, "a.s:4:1: error"));
    cr_expect_null(strstr(text->out, "a.s:10:1: error"));
    cr_expect_not_null(strstr(text->out, "3 errors in 2 groups"));

    g_autoptr(Outcome) all = run_wavesim(folder, "check", "a.s", "--ungrouped", NULL);
    cr_expect(g_str_has_prefix(all->out, "a.s:4:1: error") && strstr(all->out, "a.s:10:1: error"));
    g_autoptr(Outcome) cut =
        run_wavesim(folder, "check", "a.s", "--format", "json", "--max-findings", "2", NULL);
    cr_expect_eq(json_number_at(cut->json, "findings.0.group"), 2);
    cr_expect_eq(json_number_at(cut->json, "findings.0.distance"), 901);
    cr_expect_eq(json_number_at(cut->json, "findings.1.group"), 1);
}

Test(report_groups, each_deleted_barrier_is_one_group_in_a_run)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(NULL, "cp kernels/matmul/* %s", folder->path);
    for (uint32_t barrier = 1; barrier <= 2; barrier++) {
        prepare_with_shell(NULL,
                           "awk '!/s_barrier/ || ++n != %u' kernels/matmul/gfx900.s >%s/gfx900.s",
                           barrier, folder->path);
        g_autoptr(Outcome) run =
            run_wavesim(folder, "run", "gfx900.json", "--no-timing", "--format", "json", NULL);
        uint32_t races = 0;
        double group = 0;
        const cJSON *finding;
        cJSON_ArrayForEach(finding, json_at(run->json, "findings"))
        {
            if (strcmp(json_text_at(finding, "rule"), "lds-race") != 0)
                continue;
            group = races++ == 0 ? json_number_at(finding, "group") : group;
            cr_expect_eq(json_number_at(finding, "group"), group);
        }
        cr_expect_gt(races, 1);
    }
}
