#include "sim/cli/output.h"

#include <string.h>
#include <unistd.h>

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

OutputFile *output_open(const char *path, GError **error)
{
    return is_standard_output(path) ? output_file_borrow(stdout, "standard output")
                                    : output_file_open(path, error);
}

bool output_write(const char *path, const char *bytes, size_t size, GError **error)
{
    g_autoptr(OutputFile) file = output_open(path, error);
    if (!file)
        return false;
    fwrite(bytes, 1, size, file->stream);
    return output_file_commit(file, error);
}

bool output_wants_colour(const char *path)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return is_standard_output(path) && isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
