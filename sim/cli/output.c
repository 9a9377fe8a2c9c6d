#include "sim/cli/output.h"

#include <limits.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

static char unfinished[PATH_MAX];

static void remove_unfinished(int number)
{
    unlink(unfinished);
    signal(number, SIG_DFL);
    raise(number);
}

// A signal that the caller ignores, as nohup does, or that a command catches, is left alone.
static void remove_when_killed(const char *temporary)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    g_strlcpy(unfinished, temporary, sizeof unfinished);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            signal(signals[i], remove_unfinished);
    }
}

OutputFile *output_open(const char *path, GError **error)
{
    if (is_standard_output(path))
        return output_file_borrow(stdout, "standard output");
    OutputFile *file = output_file_open(path, error);
    if (file && file->temporary)
        remove_when_killed(file->temporary);
    return file;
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
