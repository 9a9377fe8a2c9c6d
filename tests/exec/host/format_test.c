// Well-formed calls are held against the C library's printf in tests/hip. These are the others.
#include "sim/exec/host/format.h"

#include <criterion/criterion.h>

// NULL if it is refused. The message has exactly its size, so that ASan sees a read past it.
static char *formatted(const char *format, const uint64_t *words, size_t count)
{
    size_t start = (strlen(format) / 8 + 1) * 8;
    g_autofree uint8_t *message = g_malloc0(start + 8 * count);
    memcpy(message, format, strlen(format) + 1);
    memcpy(message + start, words, 8 * count);
    GString *text = g_string_new(NULL);
    return g_string_free(text, !format_message(text, message, start + 8 * count));
}

#define FORMATTED(format, ...) \
    formatted(format, (uint64_t[]){__VA_ARGS__}, G_N_ELEMENTS(((uint64_t[]){__VA_ARGS__})))

static void expect_text(char *got, const char *wanted)
{
    cr_expect(g_strcmp0(got, wanted) == 0, "'%s' is not '%s'", got, wanted);
    g_free(got);
}

Test(exec_format, percent_n_takes_its_argument_and_writes_nothing)
{
    expect_text(FORMATTED("a%nb%d%hhn", 16, 7, 16), "ab7");
}

Test(exec_format, the_text_ends_where_the_arguments_or_the_format_do)
{
    expect_text(FORMATTED("%d and %d and more", 1), "1 and ");
    expect_text(FORMATTED("%*.*d", 5), "");
    expect_text(FORMATTED("50%", 1), "50");
    expect_text(FORMATTED("%s", 0x6867666564636261), "abcdefgh");
}

Test(exec_format, an_unknown_conversion_stands_as_it_is)
{
    expect_text(FORMATTED("%2$s %m%d %d", 1, 2, 3), "%2$s %m%d 3");
}

Test(exec_format, repeated_flags_and_negative_stars_are_as_in_c)
{
    expect_text(FORMATTED("%------------++++++++++4d|%.*d", 1, (uint32_t)-5, 2), "+1  |2");
}

Test(exec_format, a_huge_text_is_refused)
{
    expect_text(FORMATTED("%99999999999999999999d", 1), NULL);
    expect_text(FORMATTED("%*d", 0x80000000, 1), NULL);
    expect_text(FORMATTED("%.2000000000f", 1), NULL);
    expect_text(FORMATTED("%.2000000000s", 'a'), "a");
}

Test(exec_format, any_bytes_are_safe)
{
    static const char letters[] = "%%%%**..$-+ #0'19hlLzdsnfcpa\0\0\0\0\xff";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < 20000; i++) {
        size_t size = 8 * (size_t)g_rand_int_range(random, 1, 8);
        g_autofree uint8_t *message = g_malloc(size);
        for (size_t at = 0; at < size; at++)
            message[at] = (uint8_t)letters[g_rand_int_range(random, 0, sizeof letters)];
        g_autoptr(GString) text = g_string_new(NULL);
        cr_assert(!format_message(text, message, size) || text->len <= MAX_PRINTF_BYTES);
    }
}
