#include "sim/model/address_space.h"
#include "tests/load/launch/plans.h"

#define MIXED_ARGUMENTS                                                                         \
    "'args': [{'i8': -2}, {'buffer': 'i32', 'count': 4, 'offset': 8}, {'f64': 0.5}, {'local': " \
    "100}, "                                                                                    \
    "{'f32': [1, 2, 3]}, {'struct': [{'i8': 7}, {'i64': '-9007199254740993'}]}]"

static void expect_mixed_layout(const Plan *plan)
{
    cr_expect_eq(argument_at(plan, 0, 1), 0xfe);
    cr_expect_eq(argument_at(plan, 8, 8), buffer_address(0) + 8);
    cr_expect_eq(argument_at(plan, 16, 8), 0x3fe0000000000000);
    cr_expect_eq(argument_at(plan, 24, 4), 16);
    cr_expect_eq(argument_at(plan, 40, 4), 0x40400000);
    cr_expect_eq(argument_at(plan, 48, 1), 7);
    cr_expect_eq((int64_t)argument_at(plan, 56, 8), -9007199254740993);
    cr_expect_eq(launch_at(plan, 0)->lds_bytes, 116);
    cr_expect_eq(g_bytes_get_size(launch_at(plan, 0)->kernarg) % 16, 0);
}

Test(load_arguments, natural_alignment_gives_the_compilers_layout)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    g_autoptr(Plan) described = plan_of(
        folder,
        "'code': 'k.o', 'kernel': 'mixed', 'grid': 1, 'block': 1, 'lds': 16, " MIXED_ARGUMENTS);
    expect_mixed_layout(described);
    g_autoptr(Plan) raw = plan_of(folder, RAW "'lds': 16, " MIXED_ARGUMENTS);
    expect_mixed_layout(raw);
}

Test(load_arguments, one_struct_may_hold_them_all)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    g_autoptr(Plan) plan =
        plan_of(folder, PLAIN "'args': [{'struct': [{'buffer': 'f32', 'count': 1}, {'u32': 3}]}]");
    cr_expect(argument_at(plan, 0, 8) == buffer_address(0) && argument_at(plan, 8, 4) == 3);
    expect_plan_refused(folder, PLAIN "'args': [{'bytes': '00'}]", "2 arguments together are 12");
}

// Their offsets are those of "Code Object V5 Metadata" in LLVM's AMDGPUUsage.
Test(load_arguments, hidden_ones_describe_the_grid)
{
    enum { HIDDEN = 64 };
    g_autoptr(Folder) folder = folder_with_kernels();
    g_autoptr(Plan) plan = plan_of(
        folder,
        "'code': 'k.o', 'kernel': 'mixed', 'global': [70, 9], 'block': [16, 2], " MIXED_ARGUMENTS);
    cr_expect(argument_at(plan, HIDDEN, 4) == 4 && argument_at(plan, HIDDEN + 4, 4) == 4);
    cr_expect(argument_at(plan, HIDDEN + 12, 2) == 16 && argument_at(plan, HIDDEN + 16, 2) == 1);
    cr_expect(argument_at(plan, HIDDEN + 18, 2) == 6 && argument_at(plan, HIDDEN + 20, 2) == 1);
    cr_expect_eq(argument_at(plan, HIDDEN + 64, 2), 2);
    cr_expect_eq(launch_group_count(launch_at(plan, 0)), 25);
}

Test(load_arguments, a_number_may_be_written_in_many_ways)
{
    static const char *const thousands[] = {
        "{'u32': 1e3}",    "{'u32': '0x3e8'}",         "{'i32': '1000'}",
        "{'u32': 1000.0}", "{'bytes': 'e8 03 00 00'}", "{'contents': 'n.bin'}"};
    g_autoptr(Folder) folder = folder_with_kernels();
    folder_write_bytes(folder, "n.bin", (const uint32_t[]){1000}, 4);
    for (size_t i = 0; i < G_N_ELEMENTS(thousands); i++) {
        g_autofree char *members =
            g_strdup_printf(PLAIN "'args': [{'null': true}, %s]", thousands[i]);
        g_autoptr(Plan) plan = plan_of(folder, members);
        cr_expect(argument_at(plan, 0, 8) == 0 && argument_at(plan, 8, 4) == 1000, "%s",
                  thousands[i]);
    }
}

Test(load_arguments, a_wrong_one_is_refused_at_its_place)
{
    static const char *const cases[][2] = {
        {"{'f32': 1}", "args[1]: is 4 bytes of f32, but the kernel takes uint n"},
        {"{'u64': 1}", "is 8 bytes of u64"},
        {"{'null': true}", "is a pointer"},
        {"{'u32': -1}", "args[1].u32: must be from 0 to 4294967295, not -1"},
        {"{'u32': 1.5}", "a whole number"},
        {"{'u32': 'ten'}", "must be a number, not 'ten'"},
        {"{'u64': 9007199254740993}", "write it in quotes"},
        {"{'f16': 1e6}", "too large for f16"},
        {"{'u23': 1}", "did you mean 'u32'?"},
        {"{'bytes': 'abc'}", "pairs of hexadecimal digits"},
        {"7", "must say what it is"},
        {"{'u32': 1}, {'u32': 2}", "takes 2 arguments, but the launch gives 3"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members =
            g_strdup_printf(PLAIN "'args': [{'null': true}, %s]", cases[i][0]);
        expect_plan_refused(folder, members, cases[i][1]);
    }
}

Test(load_arguments, the_command_in_a_refusal_works)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    write_hip_source(folder);
    prepare_with_shell(folder, COMPILE_HIP " --offload-arch=gfx1100 -c -o \"it's hip.o\"");
    const char *const commands[] = {"k.o --kernel plain", "k.o --kernel mixed --grid 2 --block 3",
                                    "k.o --kernel fixed --grid 1",
                                    "\"it's hip.o\" --kernel 'scale<float>'"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) refused = run_shell(folder, "$WAVESIM run %s", commands[i]);
        const char *command = strstr(refused->err, "  wavesim run ");
        cr_assert(refused->status == 2 && command, "%s", refused->err);
        EXPECT_MENTIONS(refused->err, i == 3 ? "2. float: a value of 4 bytes" : "  1. ");
        prepare_with_shell(folder, "$WAVESIM run --no-check %s",
                           command + strlen("  wavesim run "));
    }
}
