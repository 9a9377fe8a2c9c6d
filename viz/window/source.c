#include "viz/window/source.h"

#include "sim/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// The run writes its trace to a pipe, so that nothing is left behind however it ends.
enum { TRACE_DESCRIPTOR = 3, STATUS_BAD_INPUT = 2, LONGEST_COMPLAINT = 600 };

static GStrv run_command(const Source *source)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *trace = g_strdup_printf("--trace=/dev/fd/%d", TRACE_DESCRIPTOR);
    g_strv_builder_add_many(words, source->wavesim, "run", trace, NULL);
    if (source->run_flags)
        g_strv_builder_addv(words, (const char **)source->run_flags);
    if (source->screenshot)
        g_strv_builder_add_many(words, "--for-screenshot", source->screenshot, NULL);
    g_strv_builder_add_many(words, "--", source->path, NULL);
    return g_strv_builder_end(words);
}

static void end_with_viewer(G_GNUC_UNUSED void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GBytes *read_to_end(int descriptor)
{
    GByteArray *bytes = g_byte_array_new();
    uint8_t chunk[1 << 16];
    for (ssize_t size; (size = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (size > 0)
            g_byte_array_append(bytes, chunk, (guint)size);
        else if (errno != EINTR)
            break;
    }
    return g_byte_array_free_to_bytes(bytes);
}

// Returns the trace's bytes. `complaints` is the run's standard error, or -1 for ours.
static GBytes *run(const Source *source, int complaints, int *status, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return NULL;
    g_auto(GStrv) command = run_command(source);
    GPid child;
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command, NULL,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN, end_with_viewer, NULL, -1, -1,
        complaints, &ends[1], &(int){TRACE_DESCRIPTOR}, 1, &child, NULL, NULL, NULL, error);
    close(ends[1]);
    GBytes *content = started ? read_to_end(ends[0]) : NULL;
    close(ends[0]);
    if (started) {
        waitpid(child, status, 0);
        *status = WIFEXITED(*status) ? WEXITSTATUS(*status) : 128 + WTERMSIG(*status);
    }
    return content;
}

static void explain_failure(const Source *source, int complaints, int status, GError **error)
{
    char text[LONGEST_COMPLAINT + 1] = "";
    if (complaints >= 0 && pread(complaints, text, LONGEST_COMPLAINT, 0) > 0)
        bad_input(error, "%s", g_strstrip(text));
    else if (status != STATUS_BAD_INPUT || source->is_quiet)
        bad_input(error, "%s: the run ended with status %d and no trace", source->path, status);
}

static Trace *trace_of_run(const Source *source, int *status, GError **error)
{
    int complaints = source->is_quiet ? memfd_create("complaints", MFD_CLOEXEC) : -1;
    g_autoptr(GBytes) content = run(source, complaints, status, error);
    Trace *trace = NULL;
    if (content && g_bytes_get_size(content) > 0)
        trace = trace_from_bytes(source->path, content, error);
    else if (content)
        explain_failure(source, complaints, *status, error);
    if (complaints >= 0)
        close(complaints);
    return trace;
}

Analysis *source_open(const Source *source, int *run_status, GError **error)
{
    *run_status = 0;
    Trace *trace = NULL;
    if (!trace_is_at(source->path))
        trace = trace_of_run(source, run_status, error);
    else if (source->run_flags)
        bad_input(error, "%s is a trace, so there is no run for %s to change", source->path,
                  source->run_flags[0]);
    else
        trace = trace_read(source->path, error);
    return trace ? analysis_new(trace) : NULL;
}
