// How a command ends on an error.
#include "sim/cli/commands.h"
#include "sim/model/error.h"
#include "sim/model/names.h"

#include <stdio.h>

static void print_error(const char *message)
{
    g_autofree char *safe = printable(message);
    fprintf(stderr, "wavesim: %s\n", safe);
}

int fail(const GError *error)
{
    print_error(error->message);
    bool is_sound = g_error_matches(error, WAVESIM_ERROR, ERROR_UNSUPPORTED) ||
                    g_error_matches(error, WAVESIM_ERROR, ERROR_NO_MEMORY);
    return is_sound ? STATUS_INCOMPLETE : STATUS_BAD_INPUT;
}

int fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_error(message);
    return STATUS_BAD_INPUT;
}
