#include "sim/api/handles.h"
#include "sim/model/version.h"

static GPrivate last_message = G_PRIVATE_INIT(g_free);

const char *wavesim_message(void)
{
    const char *message = g_private_get(&last_message);
    return message != NULL ? message : "";
}

const char *wavesim_version(void)
{
    return WAVESIM_VERSION;
}

wavesim_status api_fail(GError *error)
{
    static const wavesim_status statuses[] = {[ERROR_BAD_INPUT] = WAVESIM_BAD_INPUT,
                                              [ERROR_NO_MATCH] = WAVESIM_NOT_FOUND,
                                              [ERROR_UNSUPPORTED] = WAVESIM_UNSUPPORTED,
                                              [ERROR_NO_MEMORY] = WAVESIM_NO_MEMORY};
    wavesim_status status =
        error->domain == WAVESIM_ERROR ? statuses[error->code] : WAVESIM_BAD_INPUT;
    g_private_replace(&last_message, g_strdup(error->message));
    g_error_free(error);
    return status;
}

wavesim_status api_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_private_replace(&last_message, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return WAVESIM_BAD_INPUT;
}

bool api_knows(uint32_t flags, uint32_t known, const uint64_t reserved[4])
{
    return (flags & ~known) == 0 &&
           (reserved == NULL || (reserved[0] | reserved[1] | reserved[2] | reserved[3]) == 0);
}
