#include "sim/model/error.h"

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, ErrorCode code, const char *format, va_list arguments)
{
    g_propagate_error(error, g_error_new_valist(WAVESIM_ERROR, code, format, arguments));
}

bool bad_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, ERROR_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool no_match(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, ERROR_NO_MATCH, format, arguments);
    va_end(arguments);
    return false;
}

bool unsupported(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, ERROR_UNSUPPORTED, format, arguments);
    va_end(arguments);
    return false;
}

bool no_memory(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, ERROR_NO_MEMORY, format, arguments);
    va_end(arguments);
    return false;
}
