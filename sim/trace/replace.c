#include "sim/trace/replace.h"

#include "sim/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static bool cannot_write(const char *path, const char *reason, GError **error)
{
    g_set_error(error, WAVESIM_ERROR, ERROR_BAD_INPUT, "%s: cannot write: %s", path, reason);
    return false;
}

// Returns an errno.
static int fill(int descriptor, FileWriter write, const void *content)
{
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        return ENOMEM;
    }
    errno = 0;
    bool written = write(file, content) && fflush(file) == 0 && !ferror(file);
    int cause = errno ? errno : EIO;
    if (fclose(file) != 0 && written)
        return errno;
    return written ? 0 : cause;
}

bool replace_file(const char *path, FileWriter write, const void *content, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return cannot_write(path, "it is not a regular file", error);
    g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return cannot_write(path, g_strerror(errno), error);
    int cause = fill(descriptor, write, content);
    if (cause == 0 && g_rename(temporary, path) != 0)
        cause = errno;
    if (cause == 0)
        return true;
    g_unlink(temporary);
    return cannot_write(path, g_strerror(cause), error);
}
