// AMD's runtime hands each conversion to the C library (rocclr/device/devhcprintf.cpp). Here that
// library gets only a conversion that was built from checked parts.
#include "sim/exec/host/format.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 8, NO_PRECISION = -1 };

typedef struct {
    const uint8_t *next;
    size_t left;
} Arguments;

static bool take_word(Arguments *arguments, uint64_t *word)
{
    if (arguments->left < WORD)
        return false;
    memcpy(word, arguments->next, WORD);
    arguments->next += WORD;
    arguments->left -= WORD;
    return true;
}

static char *take_string(Arguments *arguments)
{
    char *string = g_strndup((const char *)arguments->next,
                             strnlen((const char *)arguments->next, arguments->left));
    size_t size = MIN((strlen(string) / WORD + 1) * WORD, arguments->left);
    arguments->next += size;
    arguments->left -= size;
    return string;
}

typedef struct {
    char flags[8];
    int64_t width, precision;
    uint32_t bits; // of an integer
} Conversion;

static void add_flag(Conversion *conversion, char flag)
{
    if (strchr(conversion->flags, flag) == NULL)
        conversion->flags[strlen(conversion->flags)] = flag;
}

// Digits, or a star that stands for an argument.
static int64_t read_number(const char **at, Arguments *arguments)
{
    int64_t number = 0;
    if (**at == '*') {
        uint64_t word = 0;
        (*at)++;
        take_word(arguments, &word);
        return (int32_t)word;
    }
    for (; g_ascii_isdigit(**at); (*at)++)
        number = MIN(number * 10 + (**at - '0'), INT32_MAX);
    return number;
}

// Reads from after the percent sign, and returns where it stopped: at the letter, if all is well.
static const char *read_conversion(const char *at, Arguments *arguments, Conversion *conversion)
{
    *conversion = (Conversion){.precision = NO_PRECISION, .bits = 32};
    for (; *at != '\0' && strchr("-+ #0'", *at) != NULL; at++)
        add_flag(conversion, *at);
    conversion->width = read_number(&at, arguments);
    if (conversion->width < 0)
        add_flag(conversion, '-');
    conversion->width = llabs(conversion->width);
    if (*at == '.') {
        at++;
        conversion->precision = read_number(&at, arguments);
    }
    size_t halves = MIN(strspn(at, "h"), 2);
    size_t longs = halves > 0 ? 0 : g_str_has_prefix(at, "ll") ? 2 : MIN(strspn(at, "ljztLq"), 1);
    conversion->bits = longs > 0 ? 64 : 32 >> halves;
    return at + halves + longs;
}

static void append_formatted(GString *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#pragma GCC diagnostic ignored "-Wmissing-format-attribute"
    g_string_append_vprintf(text, format, values);
#pragma GCC diagnostic pop
    va_end(values);
}

static void append_value(GString *text, const Conversion *conversion, char letter,
                         Arguments *arguments)
{
    bool is_integer = strchr("diouxX", letter) != NULL;
    char format[16];
    g_snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, is_integer ? "ll" : "",
               letter);
    int width = (int)conversion->width, precision = (int)conversion->precision;
    if (letter == 's') {
        g_autofree char *string = take_string(arguments);
        append_formatted(text, format, width, precision, string);
        return;
    }
    uint64_t word;
    if (!take_word(arguments, &word) || letter == 'n')
        return;
    uint32_t unused = 64 - conversion->bits;
    double real;
    memcpy(&real, &word, sizeof real);
    if (letter == 'd' || letter == 'i')
        append_formatted(text, format, width, precision, (long long)(word << unused) >> unused);
    else if (is_integer)
        append_formatted(text, format, width, precision,
                         (unsigned long long)(word << unused >> unused));
    else if (letter == 'c')
        append_formatted(text, format, width, precision, (int)(uint8_t)word);
    else if (letter == 'p')
        append_formatted(text, format, width, precision, GSIZE_TO_POINTER(word));
    else
        append_formatted(text, format, width, precision, real);
}

// What is no conversion of C's is printed as it stands, and takes an argument.
static bool append_conversion(GString *text, const char *percent, const char *letter,
                              Arguments *arguments)
{
    Conversion conversion;
    if (read_conversion(percent + 1, arguments, &conversion) != letter) {
        g_string_append_len(text, percent, letter + 1 - percent);
        take_word(arguments, &(uint64_t){0});
        return true;
    }
    if (conversion.width > MAX_PRINTF_BYTES ||
        (conversion.precision > MAX_PRINTF_BYTES && *letter != 's'))
        return false;
    if (arguments->left > 0)
        append_value(text, &conversion, *letter, arguments);
    return text->len <= MAX_PRINTF_BYTES;
}

bool format_message(GString *text, const uint8_t *message, size_t size)
{
    Arguments arguments = {message, size};
    g_autofree char *format = take_string(&arguments);
    for (const char *at = format;;) {
        size_t plain = strcspn(at, "%");
        g_string_append_len(text, at, (gssize)plain);
        at += plain;
        if (g_str_has_prefix(at, "%%")) {
            g_string_append_c(text, '%');
            at += 2;
            continue;
        }
        // As with AMD's, the text ends at a conversion that has no letter or no argument.
        const char *letter = strpbrk(at, "diouxXfFeEgGaAcspn");
        if (letter == NULL || arguments.left == 0)
            return text->len <= MAX_PRINTF_BYTES;
        if (!append_conversion(text, at, letter, &arguments))
            return false;
        at = letter + 1;
    }
}
