#include "tests/load/inputs.h"

static const char source[] =
    "__attribute__((always_inline)) static int get(global int *p) { return *p; }\n"
    "__attribute__((always_inline)) static int twice(global int *p) {\n"
    "    return 2 * get(p);\n"
    "}\n"
    "kernel void k(global int *a) {\n"
    "    a[0] = twice(a + 1000);\n"
    "}\n";

#define COMPILE "clang-22 -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 k.cl "

Test(load_inlining, a_finding_names_its_calls_from_dwarf_or_from_comments)
{
    static const char *const commands[] = {
        COMPILE "-g -c -o k",
        COMPILE "-gline-tables-only -gdwarf-4 -o k",
        COMPILE "-gline-tables-only -S -o - | sed 's/@\\[.*//' >k",
        COMPILE "-gline-tables-only -S -o - | sed '/section.*debug_info/,/debug_info_end0:/d' >k",
    };
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "k.cl", source);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        prepare_with_shell(folder, "%s", commands[i]);
        g_autoptr(Outcome) run = run_shell(
            folder, "$WAVESIM run k --grid 1 --block 1 --arg 'i32[1]' --format json --no-timing");
        cr_assert_eq(run->status, 1, "%s: %s", commands[i], run->err);
        const cJSON *finding = json_at(run->json, "findings.0");
        cr_expect_eq(json_number_at(finding, "source_line"), 1);
        // The third is clang's own: it inlines a kernel's body into its entry.
        cr_assert_eq(cJSON_GetArraySize(json_at(finding, "inlined_at")), 3, "%s", commands[i]);
        cr_expect_eq(json_number_at(finding, "inlined_at.0.source_line"), 3);
        cr_expect_eq(json_number_at(finding, "inlined_at.1.source_line"), 6);
        cr_expect_str_eq(json_text_at(finding, "inlined_at.1.source_file"),
                         json_text_at(finding, "source_file"));
    }
}

#define FAULT(comment) ".loc 1 2 1 ; " comment "\nds_read_b32 v1, v0\nv_mov_b32 v2, v1\n"

Test(load_inlining, calls_end_at_the_next_loc_and_copies_are_one_group)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s",
                 ".file 1 \"h.h\"\n" FAULT("h.h:2:1 @[ my dir/k.cl:7:3 @[ k.cl:20 ] ]")
                     FAULT("h.h:2:1 @[ k.cl:9:3 ]") FAULT("h.h:2:1"));
    g_autoptr(Outcome) text = run_shell(folder, "$WAVESIM check a.s --mcpu gfx900");
    EXPECT_MENTIONS(text->out, "inlined at my dir/k.cl:7\n      |   inlined at k.cl:20\n");
    EXPECT_MENTIONS(text->out, "3 errors in 1 group");
    g_autoptr(Outcome) json = run_shell(folder, "$WAVESIM check a.s --mcpu gfx900 --format json");
    cr_expect_eq(json_number_at(json->json, "findings.1.inlined_at.0.source_line"), 9);
    cr_expect_eq(cJSON_GetArraySize(json_at(json->json, "findings.2.inlined_at")), 0);
}
