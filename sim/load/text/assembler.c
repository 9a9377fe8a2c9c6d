#include "sim/load/text/assembler.h"

#include "sim/load/limits.h"
#include "sim/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHOWN_ERRORS = 5, SHOWN_LINES = 30, SHOWN_COLUMNS = 400 };
enum { INPUT, OUTPUT, ERRORS, STREAM_COUNT };

static char *find_assembler(void)
{
    static const char *const names[] = {"llvm-mc-22",
                                        "llvm-mc-23",
                                        "llvm-mc-24",
                                        "llvm-mc-21",
                                        "llvm-mc-20",
                                        "llvm-mc-19",
                                        "/opt/rocm/llvm/bin/llvm-mc",
                                        "llvm-mc",
                                        "llvm-mc-18",
                                        "llvm-mc-17",
                                        "llvm-mc-16",
                                        "llvm-mc-15",
                                        "llvm-mc-14"};
    const char *chosen = g_getenv("WAVESIM_LLVM_MC");
    if (chosen && *chosen)
        return g_strdup(chosen);
    char *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !found; i++)
        found = g_find_program_in_path(names[i]);
    return found;
}

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur > most) {
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    }
}

// Runs in the child. The alarm outlives exec.
static void set_limits(G_GNUC_UNUSED void *context)
{
    lower_limit(RLIMIT_AS, MAX_ASSEMBLER_BYTES);
    lower_limit(RLIMIT_FSIZE, MAX_TEXT_BYTES * 4);
    lower_limit(RLIMIT_CORE, 0);
    signal(SIGALRM, SIG_DFL);
    alarm(MAX_ASSEMBLER_SECONDS);
}

static bool fill(int descriptor, const GString *text)
{
    for (size_t done = 0; done < text->len;) {
        ssize_t count = pwrite(descriptor, text->str + done, text->len - done, (off_t)done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static GBytes *contents(int descriptor, GError **error)
{
    g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(descriptor, FALSE, error);
    return mapping ? g_mapped_file_get_bytes(mapping) : NULL;
}

// The line that a message stands at, or 0. rest gets what follows the number.
static uint32_t line_of_message(const char *message, char **rest)
{
    static const char name[] = "<stdin>:";
    return g_str_has_prefix(message, name)
               ? (uint32_t)g_ascii_strtoull(message + strlen(name), rest, 10)
               : 0;
}

// An error in a macro is followed by a note at each call, the outermost last.
static void note_rejection(GArray *rejections, const char *message)
{
    const char *reason = strstr(message, "error: ");
    if (reason) {
        Rejection rejection = {.line = line_of_message(message, NULL),
                               .reason = g_strconcat("this line does not assemble: ",
                                                     reason + strlen("error: "), NULL)};
        g_array_append_val(rejections, rejection);
    } else if (rejections->len > 0 && strstr(message, "note: while in macro instantiation")) {
        g_array_index(rejections, Rejection, rejections->len - 1).line =
            line_of_message(message, NULL);
    }
}

// The assembler knows only lines of the prepared text.
static void append_complaint(GString *text, const char *line, const Source *source)
{
    char *rest = NULL;
    uint32_t number = line_of_message(line, &rest);
    if (text->len > 0)
        g_string_append_c(text, '\n');
    if (number > 0 && source->origins->len > 0) {
        Origin origin =
            g_array_index(source->origins, Origin, MIN(number, source->origins->len) - 1);
        g_string_append_printf(text, "%s:%u", origin.file, origin.line);
        line = rest;
    }
    g_string_append(text, line);
}

static void collect_complaints(const char *path, const Source *source, GBytes *output,
                               Assembled *result)
{
    size_t size;
    const char *bytes = g_bytes_get_data(output, &size);
    GString *text = g_string_new(NULL);
    result->rejections = rejections_new();
    uint32_t shown = 0;
    bool is_warning = false;
    for (size_t at = 0; at < size;) {
        const char *end = memchr(bytes + at, '\n', size - at);
        size_t length = end ? (size_t)(end - bytes) - at : size - at;
        g_autofree char *line = g_strndup(bytes + at, MIN(length, SHOWN_COLUMNS));
        at += length + 1;
        if (g_str_has_prefix(line, "PLEASE submit"))
            break;
        bool is_error = strstr(line, "error: ");
        if (!is_warning || is_error)
            note_rejection(result->rejections, line);
        is_warning = !is_error && (is_warning || strstr(line, "warning: "));
        if (!is_warning && result->rejections->len <= SHOWN_ERRORS && shown++ < SHOWN_LINES)
            append_complaint(text, line, source);
    }
    if (result->rejections->len > SHOWN_ERRORS)
        g_string_append_printf(text, "\n... and %u more errors",
                               result->rejections->len - SHOWN_ERRORS);
    if (!g_str_has_prefix(text->str, path)) {
        g_string_prepend(text, text->len ? ": the assembler failed:\n" : ": the assembler failed");
        g_string_prepend(text, path);
    }
    result->complaints = g_string_free(text, FALSE);
}

static bool run_to_end(const char *path, char *const *flags, const int *streams, int *status,
                       GError **error)
{
    g_autofree char *program = find_assembler();
    if (!program)
        return bad_input(error,
                         "%s: assembly needs llvm-mc: install LLVM 22 (Debian's llvm-22), or set "
                         "WAVESIM_LLVM_MC",
                         path);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "-filetype=obj", "-o", "-", NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "LLVM_DISABLE_SYMBOLIZATION", "1", TRUE);
    // What a client preloads, such as a sanitizer, need not fit within the limits.
    environment = g_environ_unsetenv(environment, "LD_PRELOAD");
    GPid child;
    if (!g_spawn_async_with_fds(NULL, command, environment,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_limits, NULL,
                                &child, streams[INPUT], streams[OUTPUT], streams[ERRORS], error)) {
        g_prefix_error(error, "%s: cannot start the assembler: ", path);
        return false;
    }
    while (waitpid(child, status, 0) < 0) {
        if (errno != EINTR)
            return bad_input(error, "%s: lost the assembler: %s", path, g_strerror(errno));
    }
    if (WIFSIGNALED(*status) && WTERMSIG(*status) == SIGALRM)
        return bad_input(error, "%s: the assembler passed its limit of %d seconds", path,
                         MAX_ASSEMBLER_SECONDS);
    return true;
}

static bool run_with_streams(const char *path, const Source *source, char *const *flags,
                             const int *streams, Assembled *result, GError **error)
{
    if (streams[INPUT] < 0 || streams[OUTPUT] < 0 || streams[ERRORS] < 0 ||
        !fill(streams[INPUT], source->text))
        return bad_input(error, "%s: cannot pass it to the assembler: %s", path, g_strerror(errno));
    int status = 0;
    if (!run_to_end(path, flags, streams, &status, error))
        return false;
    if (status == 0)
        return (result->object = contents(streams[OUTPUT], error)) != NULL;
    g_autoptr(GBytes) output = contents(streams[ERRORS], error);
    if (!output)
        return false;
    collect_complaints(path, source, output, result);
    if (WIFSIGNALED(status))
        return bad_input(error,
                         "%s\n%s: the assembler stopped (%s); its limits are 4 GiB of memory and 1 "
                         "GiB of output",
                         result->complaints, path, g_strsignal(WTERMSIG(status)));
    return true;
}

// If the process has a standard stream closed, a new file takes its number, and the child would
// lose it while its own streams are set up.
static int open_stream(void)
{
    int low = memfd_create("wavesim-assembler", MFD_CLOEXEC);
    if (low < 0 || low > STDERR_FILENO)
        return low;
    int high = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(low);
    return high;
}

bool assembler_run(const char *path, const Source *source, char *const *flags, Assembled *result,
                   GError **error)
{
    int streams[STREAM_COUNT];
    for (size_t i = 0; i < STREAM_COUNT; i++)
        streams[i] = open_stream();
    bool has_verdict = run_with_streams(path, source, flags, streams, result, error);
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        if (streams[i] >= 0)
            close(streams[i]);
    }
    return has_verdict;
}

void assembled_clear(Assembled *result)
{
    g_bytes_unref(result->object);
    g_free(result->complaints);
    g_clear_pointer(&result->rejections, g_array_unref);
    *result = (Assembled){0};
}
