#include "sim/cli/output.h"

#include <string.h>
#include <unistd.h>

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

FileUses *command_files(void)
{
    static FileUses *uses;
    if (!uses)
        uses = file_uses_new();
    return uses;
}

void output_declare(const char *path, const char *flag)
{
    if (!is_standard_output(path))
        file_uses_write(command_files(), path, flag);
}

OutputFile *output_open(const char *path, GError **error)
{
    return is_standard_output(path) ? output_file_borrow(stdout, "standard output")
                                    : output_file_open(path, error);
}

bool output_commit(OutputFile *file, GError **error)
{
    return file_uses_check(command_files(), error) && output_file_commit(file, error);
}

bool output_write(const char *path, const char *bytes, size_t size, GError **error)
{
    g_autoptr(OutputFile) file = output_open(path, error);
    if (!file)
        return false;
    fwrite(bytes, 1, size, file->stream);
    return output_commit(file, error);
}

bool output_wants_colour(const char *path)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return is_standard_output(path) && isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
