#include "sim/exec/texel.h"
#include "sim/model/float_formats.h"

#include <criterion/criterion.h>
#include <glib.h>

static TexelFormat gcn_format(uint32_t data_format, uint32_t number_format)
{
    return texel_format(target_by_name("gfx900"), data_format | number_format << 4);
}

static void expect_same(TexelFormat a, TexelFormat b)
{
    cr_assert_arr_eq(a.bits, b.bits, sizeof a.bits);
    cr_assert_eq(a.number, b.number);
}

// The codes are those of the format tables in the RDNA2 and RDNA3 manuals.
Test(exec_texel, unified_codes_name_the_same_formats)
{
    const Target *rdna2 = target_by_name("gfx1030");
    const Target *rdna3 = target_by_name("gfx1100");
    expect_same(texel_format(rdna2, 22), gcn_format(4, 7));  // 32_FLOAT
    expect_same(texel_format(rdna2, 36), gcn_format(6, 7));  // 10_11_11_FLOAT
    expect_same(texel_format(rdna2, 77), gcn_format(14, 7)); // 32_32_32_32_FLOAT
    expect_same(texel_format(rdna3, 30), gcn_format(6, 7));
    expect_same(texel_format(rdna3, 42), gcn_format(10, 0)); // 8_8_8_8_UNORM
    expect_same(texel_format(rdna3, 61), gcn_format(14, 4)); // 32_32_32_32_UINT
    cr_assert_eq(texel_format(rdna3, 0).bytes, 0);
}

Test(exec_texel, components_convert_as_their_number_format_says)
{
    const uint32_t element[4] = {0x7f8000ff};
    uint32_t values[4];
    TexelFormat format = gcn_format(10, 0);
    texel_unpack(&format, false, element, values);
    cr_assert_eq(float_of_bits(values[0]), 1.0F);
    cr_assert_eq(float_of_bits(values[2]), 128.0F / 255);
    format = gcn_format(10, 1);
    texel_unpack(&format, true, element, values);
    cr_assert_eq(values[2], 0xbc00, "-128 is -1 in SNORM, here as a half");
    format = gcn_format(10, 5);
    texel_unpack(&format, false, element, values);
    cr_assert_arr_eq(values, ((int32_t[]){-1, 0, -128, 127}), sizeof values);
    format = gcn_format(6, 7);
    texel_unpack(&format, false, (uint32_t[4]){15U << 6 | 16U << 17 | 14U << 27}, values);
    cr_assert_arr_eq(values, ((float[]){1, 2, 0.5F, 0}), sizeof values);
}

// "D16 Instructions" in the manuals.
Test(exec_texel, a_float_is_truncated_to_a_half)
{
    TexelFormat format = gcn_format(4, 7);
    uint32_t values[4];
    texel_unpack(&format, true, (uint32_t[4]){0x3f801fff}, values);
    cr_assert_eq(values[0], 0x3c00);
}

Test(exec_texel, stores_saturate)
{
    TexelFormat format = gcn_format(10, 0);
    uint32_t element[4];
    const uint32_t values[4] = {bits_of_float(2), bits_of_float(-1), bits_of_float(0.2F),
                                0x7fc00000};
    texel_pack(&format, false, values, element);
    cr_assert_eq(element[0], 0x003300ff);
}

Test(exec_texel, packing_undoes_unpacking)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const uint32_t layouts[] = {1, 2, 3, 5, 8, 9, 10, 12};
    const uint32_t numbers[] = {0, 2, 3, 4, 5};
    for (uint32_t trial = 0; trial < 2000; trial++) {
        TexelFormat format = gcn_format(layouts[trial % G_N_ELEMENTS(layouts)],
                                        numbers[trial % G_N_ELEMENTS(numbers)]);
        uint32_t element[4] = {g_rand_int(random), g_rand_int(random)};
        uint32_t values[4];
        uint32_t again[4];
        texel_unpack(&format, false, element, values);
        texel_pack(&format, false, values, again);
        cr_assert_arr_eq(element, again, format.bytes);
    }
}
