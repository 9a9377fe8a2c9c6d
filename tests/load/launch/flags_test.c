#include "tests/load/launch/plans.h"

static Plan *plan_of_flags(const Folder *folder, const char *name, const LaunchFlags *flags)
{
    g_autofree char *path = folder_path(folder, name);
    g_autoptr(GError) error = NULL;
    Plan *plan = load_plan(path, OPTIONS(.mcpu = "gfx900"), flags, &error);
    cr_assert_not_null(plan, "%s", error ? error->message : "");
    return plan;
}

Test(load_flags, an_argument_says_what_its_json_says)
{
    static const char *const cases[][2] = {
        {"u32=0x10", "{'u32': 16}"},
        {"f32=1,2.5", "{'f32': [1, 2.5]}"},
        {"null", "{'null': true}"},
        {"local=1e3", "{'local': 1000}"},
        {"bytes=01ff", "{'bytes': '01ff'}"},
        {"f16[8]", "{'buffer': 'f16', 'count': 8}"},
        {"i32[]=4,-5", "{'buffer': 'i32', 'init': [4, -5]}"},
        {"f32[4]=random,range=1,2,offset=4",
         "{'buffer': 'f32', 'count': 4, 'init': 'random', 'range': [1, 2], 'offset': 4}"},
        {"{\"struct\": [{\"u8\": 1}, {\"u32\": 2}]}", "{'bytes': '01000000 02000000'}"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members = g_strdup_printf(RAW "'args': [%s]", cases[i][1]);
        g_autoptr(Plan) wanted = plan_of(folder, members);
        g_autoptr(Plan) plan = plan_of_flags(
            folder, "raw.bin", &(LaunchFlags){.arguments = (char *[]){(char *)cases[i][0], NULL}});
        cr_expect(g_bytes_equal(launch_at(plan, 0)->kernarg, launch_at(wanted, 0)->kernarg), "%s",
                  cases[i][0]);
        cr_expect_eq(launch_at(plan, 0)->lds_bytes, launch_at(wanted, 0)->lds_bytes);
        cr_assert_eq(plan->buffers->len, wanted->buffers->len);
        if (plan->buffers->len == 0)
            continue;
        g_autofree void *contents = contents_of(plan, 0);
        g_autofree void *wanted_contents = contents_of(wanted, 0);
        cr_assert_eq(buffer_at(plan, 0)->size, buffer_at(wanted, 0)->size);
        cr_expect_arr_eq(contents, wanted_contents, buffer_at(plan, 0)->size, "%s", cases[i][0]);
    }
}

Test(load_flags, they_override_a_launch_file)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    plan_free(plan_of(folder, RAW "'global': 5, 'block': 2, 'lds': 8, 'warmup': 3"));
    g_autoptr(Plan) plan =
        plan_of_flags(folder, "l.json", &(LaunchFlags){.grid = "3x4", .lds = "0x40"});
    const Launch *launch = launch_at(plan, 0);
    cr_expect(launch->global[0] == 6 && launch->global[1] == 4 && launch->dimensions == 2);
    cr_expect(launch->lds_bytes == 64 && launch->warmup == 3);
}

Test(load_flags, a_mistake_names_its_flag)
{
    static const char *const cases[][2] = {
        {"--grid 0", "--grid: must be from 1"},
        {"--block 1,2,3,4", "--block: must be one to three numbers"},
        {"--grid 1 --global 1", "--global: cannot go with grid"},
        {"--arg 7", "--arg '7' needs a type"},
        {"--arg u8=1 --arg 'f32[x]'", "--arg number 2: count: must be a number, not 'x'"},
        {"--arg x.npy", "x.npy: cannot read"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        EXPECT_REFUSED(run_shell(folder, "$WAVESIM run raw.bin --mcpu gfx900 %s", cases[i][0]), 2,
                       cases[i][1]);
}
