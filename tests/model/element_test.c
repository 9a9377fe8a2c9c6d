#include "sim/model/element.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>
#include <string.h>

// Source: the OCP's "8-bit Floating Point Specification", and "FP8" in the CDNA3 manual.
Test(model_element, narrow_floats_have_their_published_ranges)
{
    static const struct {
        ElementType type;
        uint32_t largest_bits;
        double largest, smallest;
    } cases[] = {
        {ELEMENT_F16, 0x7bff, 65504, 0x1p-24},  {ELEMENT_BF16, 0x7f7f, 0x1.fep127, 0x1p-133},
        {ELEMENT_FP8, 0x7e, 448, 0x1p-9},       {ELEMENT_BF8, 0x7b, 57344, 0x1p-16},
        {ELEMENT_FP8_FNUZ, 0x7f, 240, 0x1p-10}, {ELEMENT_BF8_FNUZ, 0x7f, 57344, 0x1p-17}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ElementType type = cases[i].type;
        cr_expect(element_value(type, cases[i].largest_bits) == cases[i].largest, "%s",
                  element_name(type));
        cr_expect(element_value(type, 1) == cases[i].smallest, "%s", element_name(type));
        cr_expect_not(isfinite(element_value(type, cases[i].largest_bits + 1)), "%s",
                      element_name(type));
        for (uint32_t bits = 0; bits < cases[i].largest_bits; bits++) {
            double value = (double)element_value(type, bits);
            double midpoint = (value + (double)element_value(type, bits + 1)) / 2;
            cr_assert_eq(element_from_float(type, value), bits);
            cr_assert_eq(element_from_float(type, midpoint), (bits + 1) & ~1U, "ties go to even");
        }
    }
}

Test(model_element, halves_round_as_the_hosts_do)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < 20000; i++) {
        double value = ldexp(g_rand_double_range(random, -2, 2), g_rand_int_range(random, -27, 18));
        _Float16 half = (_Float16)value;
        uint16_t bits;
        memcpy(&bits, &half, sizeof bits);
        cr_assert_eq(element_from_float(ELEMENT_F16, value), bits, "%a", value);
    }
}

Test(model_element, integers_keep_every_bit)
{
    cr_expect(element_value(ELEMENT_I8, 0x180) == -128);
    cr_expect(element_value(ELEMENT_U16, 0xffff) == 65535);
    cr_expect(element_value(ELEMENT_U64, UINT64_MAX) - element_value(ELEMENT_U64, UINT64_MAX - 1) ==
              1);
}
