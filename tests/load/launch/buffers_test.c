#include "sim/model/address_space.h"
#include "sim/model/finding.h"
#include "tests/load/launch/plans.h"

// As numpy.save writes it.
static void write_npy(const Folder *folder, const char *name, const char *dictionary,
                      const void *data, size_t size)
{
    g_autoptr(GString) file = g_string_new_len("\x93NUMPY\1\0\x76\0", 10);
    g_string_append_printf(file, "%-117s\n", dictionary);
    g_string_append_len(file, data, (gssize)size);
    folder_write_bytes(folder, name, file->str, file->len);
}

static void expect_contents(const Folder *folder, const char *buffer, const void *wanted,
                            size_t size)
{
    g_autofree char *members = g_strdup_printf(RAW "'args': [{%s}]", buffer);
    g_autoptr(Plan) plan = plan_of(folder, members);
    cr_assert_eq(buffer_at(plan, 0)->size, size, "%s", buffer);
    g_autofree void *contents = contents_of(plan, 0);
    cr_expect_arr_eq(contents, wanted, size, "%s", buffer);
}

#define EXPECT_CONTENTS(buffer, Type, ...)                       \
    expect_contents(folder, buffer, (const Type[]){__VA_ARGS__}, \
                    sizeof((const Type[]){__VA_ARGS__}))

Test(load_buffers, contents_come_from_words_numbers_lists_and_files)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    folder_write_bytes(folder, "data/x.bin", (const uint16_t[]){7, 8}, 4);
    write_npy(folder, "x.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 1), }",
              (const double[]){0.5, -3}, 16);
    EXPECT_CONTENTS("'buffer': 'u8', 'count': 3", uint8_t, 0, 0, 0);
    EXPECT_CONTENTS("'buffer': 'f32', 'count': '0x3', 'init': 'iota'", float, 0, 1, 2);
    EXPECT_CONTENTS("'buffer': 'i16', 'count': 3, 'init': -2", int16_t, -2, -2, -2);
    EXPECT_CONTENTS("'buffer': 'i64', 'init': [[1, 2], [3]]", int64_t, 1, 2, 3);
    EXPECT_CONTENTS("'buffer': 'u32', 'count': 3, 'init': [9]", uint32_t, 9, 0, 0);
    EXPECT_CONTENTS("'buffer': 'f16', 'init': [1, -2, 'inf']", uint16_t, 0x3c00, 0xc000, 0x7c00);
    EXPECT_CONTENTS("'buffer': 'bf16', 'init': [1.5]", uint16_t, 0x3fc0);
    EXPECT_CONTENTS("'buffer': 'fp8', 'init': [1, 448]", uint8_t, 0x38, 0x7e);
    EXPECT_CONTENTS("'buffer': 'fp8_fnuz', 'init': [1, 240]", uint8_t, 0x40, 0x7f);
    EXPECT_CONTENTS("'buffer': 'u16', 'file': 'data/x.bin'", uint16_t, 7, 8);
    EXPECT_CONTENTS("'file': 'x.npy'", double, 0.5, -3);
}

Test(load_buffers, random_values_fill_their_range_and_follow_their_seed)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    g_autoptr(Plan) plan =
        plan_of(folder, RAW
                "'args': ["
                "{'buffer': 'i32', 'count': 999, 'init': 'random', 'range': [-2, 3], 'seed': 1},"
                "{'buffer': 'i32', 'count': 999, 'init': 'random', 'range': [-2, 3]},"
                "{'buffer': 'i32', 'count': 999, 'init': 'random', 'range': [-2, 3]}]");
    g_autofree int32_t *first = contents_of(plan, 0);
    g_autofree int32_t *second = contents_of(plan, 1);
    g_autofree int32_t *third = contents_of(plan, 2);
    uint32_t counts[5] = {0};
    for (uint32_t i = 0; i < 999; i++) {
        cr_assert(first[i] >= -2 && first[i] < 3);
        counts[first[i] + 2]++;
    }
    for (uint32_t i = 0; i < 5; i++)
        cr_expect(counts[i] > 150 && counts[i] < 250);
    cr_expect_arr_eq(first, second, 999 * 4, "the default seed is the buffer's number");
    cr_expect_arr_neq(second, third, 999 * 4);
}

Test(load_buffers, named_ones_are_shared_and_pointed_to)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    g_autoptr(Plan) plan = plan_of(
        folder,
        "'code': 'k.o', 'grid': 2, "
        "'buffers': {'list': {'buffer': 'u64', 'init': [{'pointer': 'y', 'offset': 4}]}, 'y': "
        "{'buffer': 'f32', 'count': 4}},"
        "'globals': {'table': {'i32': [1, 2]}},"
        "'launches': [{'kernel': 'plain', 'block': 4, 'args': [{'pointer': 'y'}, {'u32': 0}]},"
        "             {'kernel': 'fixed', 'grid': 3, 'args': [{'pointer': 'list'}]}]");
    cr_expect_eq(plan->buffers->len, 2);
    cr_expect_eq(argument_at(plan, 0, 8), buffer_address(1));
    g_autofree uint64_t *list = contents_of(plan, 0);
    cr_expect_eq(list[0], buffer_address(1) + 4);
    cr_expect_eq(launch_at(plan, 0)->global[0], 8);
    const Launch *second = launch_at(plan, 1);
    cr_expect(second->global[0] == 24 && second->block[1] == 4 && second->lds_bytes == 64);
    const Patch *patch = &g_array_index(plan->patches, Patch, 0);
    cr_expect_eq(patch->address, g_array_index(plan->program->variables, Variable, 0).address);
    cr_expect_arr_eq(g_bytes_get_data(patch->bytes, NULL), ((const int32_t[]){1, 2}), 8);
}

static char *verdict(const Folder *folder, const char *expectation, const float values[3])
{
    g_autofree char *members =
        g_strdup_printf(RAW "'args': [{'buffer': 'f32', 'count': 3, %s}]", expectation);
    g_autoptr(Plan) plan = plan_of(folder, members);
    g_autoptr(GPtrArray) findings = findings_new();
    cr_assert(plan_deliver_buffer(plan, 0, (const uint8_t *)values, findings, NULL));
    return g_strdup(findings->len ? ((const Finding *)findings->pdata[0])->message : "");
}

Test(load_buffers, results_are_compared_within_their_tolerance)
{
    static const char *const cases[][2] = {
        {"'expect': [1, 100, 'nan']", ""},
        {"'expect': [1.5, 101, 'nan']", "in 2 of 3 elements: element 0 is 1, not 1.5"},
        {"'expect': [1.5, 101, 'nan'], 'tolerance': 0.5",
         "in 1 of 3 elements: element 1 is 100, not 101"},
        {"'expect': [1.5, 101, 'nan'], 'tolerance': 0.5, 'relative_tolerance': 0.01", ""},
        {"'expect': 1, 'tolerance': 1e9", "element 2 is nan, not 1"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message =
            verdict(folder, cases[i][0], (const float[]){1, 100, __builtin_nanf("")});
        cr_expect(g_str_has_suffix(message, cases[i][1]) && !*message == !*cases[i][1], "%s",
                  message);
    }
}

Test(load_buffers, a_saved_array_is_the_file_that_numpy_writes)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    const float values[] = {1, 2, 3};
    write_npy(folder, "want.npy", "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 1), }",
              values, 12);
    g_autofree char *message = verdict(folder, "'expect': 'want.npy', 'save': 'out.npy'", values);
    cr_expect_str_empty(message);
    prepare_with_shell(folder, "cmp want.npy out.npy");
}

Test(load_buffers, mistakes_are_refused_before_the_run)
{
    static const char *const cases[][2] = {
        {"'buffer': 'float', 'count': 1", "cannot be 'float'"},
        {"'buffer': 'f32'", "needs a size"},
        {"'buffer': 'f32', 'cuont': 1", "did you mean 'count'?"},
        {"'buffer': 'f32', 'count': 1, 'init': [1, 2]", "has 2 elements, but \"count\" gives 1"},
        {"'buffer': 'f32', 'count': 1, 'init': 'ones'", "the choices are zero, iota, random"},
        {"'buffer': 'f32', 'count': 1, 'tolerance': 1", "needs \"expect\""},
        {"'buffer': 'f64', 'file': 'raw.bin'", "no whole number of f64"},
        {"'buffer': 'f32', 'file': 'absent'", "absent: cannot read"},
        {"'buffer': 'f32', 'file': 'double.npy'", "holds f64, but the buffer is of f32"},
        {"'file': 'columns.npy'", "Fortran order"},
        {"'file': 'big.npy'", "big-endian"},
        {"'file': 'cut.npy'", "truncated"},
        {"'buffer': 'u8', 'count': 1, 'save': 'raw.bin'", "would overwrite"},
        {"'buffer': 'u8', 'count': 1, 'save': 'absent/out'", "cannot write to"},
        {"'pointer': 'y'", "no buffer before this point is named 'y'"},
    };
    g_autoptr(Folder) folder = folder_with_kernels();
    const double zeros[4] = {0};
    write_npy(folder, "double.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (4,), }",
              zeros, 32);
    write_npy(folder, "columns.npy", "{'descr': '<f8', 'fortran_order': True, 'shape': (2, 2), }",
              zeros, 32);
    write_npy(folder, "big.npy", "{'descr': '>f8', 'fortran_order': False, 'shape': (4,), }", zeros,
              32);
    write_npy(folder, "cut.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (5,), }", zeros,
              32);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members = g_strdup_printf(RAW "'args': [{%s}]", cases[i][0]);
        expect_plan_refused(folder, members, cases[i][1]);
    }
}

Test(load_buffers, archives_and_text_are_not_raw_data)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    folder_write(folder, "list.csv", "1.5,2.5\n3.5,4.5\n");
    folder_write(folder, "words.txt", "two\nrow\n");
    folder_write(folder, "chance.bin", "AB C");
    prepare_with_shell(folder, "gzip -k raw.bin; tar cf raw.tar raw.bin");
    expect_plan_refused(folder, RAW "'args': [{'buffer': 'u8', 'file': 'raw.bin.gz'}]", "gzip");
    expect_plan_refused(folder, RAW "'args': [{'contents': 'raw.tar'}]", "tar archive");
    expect_plan_refused(folder, RAW "'args': [{'buffer': 'u8', 'file': 'list.csv'}]", "is text");
    expect_plan_refused(folder, RAW "'args': [{'buffer': 'f32', 'expect': 'words.txt'}]",
                        "is text");
    folder_write(folder, "marked.csv",
                 "\xef\xbb\xbf"
                 "1,2,3\n");
    folder_write(folder, "latin.csv",
                 "Gr\xf6\xdf"
                 "e;Preis\r\n1,5;2,5\r\n3,5;4,5\r\n5,5;6,5\r\n");
    prepare_with_shell(folder, "iconv -t UTF-16 list.csv -o wide.csv");
    expect_plan_refused(folder, RAW "'args': [{'buffer': 'u8', 'file': 'marked.csv'}]", "is text");
    expect_plan_refused(folder, RAW "'args': [{'buffer': 'f16', 'file': 'latin.csv'}]", "is text");
    expect_plan_refused(folder, RAW "'args': [{'buffer': 'f16', 'file': 'wide.csv'}]", "is text");
    plan_free(plan_of(folder, RAW "'args': [{'buffer': 'u8', 'file': 'words.txt'}, "
                                  "{'buffer': 'f32', 'file': 'chance.bin'}]"));
}

Test(load_buffers, an_array_must_have_the_type_that_the_kernel_points_to)
{
    g_autoptr(Folder) folder = folder_with_kernels();
    prepare_with_shell(folder, "for type in f32 f64 i32; do $WAVESIM run raw.bin --mcpu gfx900 "
                               "--arg \"$type[4],save=$type.npy\"; done");
    expect_plan_refused(folder, PLAIN "'args': [{'file': 'f64.npy'}, {'u32': 0}]", "holds f64");
    expect_plan_refused(folder,
                        PLAIN "'buffers': {'y': {'file': 'i32.npy'}}, "
                              "'args': [{'pointer': 'y'}, {'u32': 0}]",
                        "holds i32");
    expect_plan_refused(folder, PLAIN "'args': [{'buffer': 'f16', 'count': 4}, {'u32': 0}]",
                        "holds f16");
    plan_free(plan_of(folder, PLAIN "'args': [{'file': 'f32.npy'}, {'u32': 0}]"));
    plan_free(plan_of(folder, PLAIN "'args': [{'buffer': 'u32', 'count': 4}, {'u32': 0}]"));
}
