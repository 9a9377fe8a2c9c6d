// wavesim exec: runs a program with our libamdhip64 in place of AMD's, and reports what that saw.
#include "sim/cli/child.h"
#include "sim/cli/commands.h"
#include "sim/cli/exec_flags.h"
#include "sim/hip/loader/audit.h"
#include "sim/model/error.h"
#include "sim/report/whole_program.h"

#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128, POLL_MICROSECONDS = 20000, PATIENT_POLLS = 100 };

// Beside the program in a build, and beside its folder in an installation.
static char *find_libraries(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (program == NULL)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    static const char *const places[] = {"lib/wavesim", "../lib/wavesim"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *libraries = g_canonicalize_filename(places[i], folder);
        g_autofree char *audit = g_build_filename(libraries, AUDIT_LIBRARY, NULL);
        if (!g_file_test(audit, G_FILE_TEST_EXISTS))
            continue;
        if (strchr(libraries, ':') == NULL)
            return g_steal_pointer(&libraries);
        bad_input(error, "%s: the dynamic loader takes no path with a colon", libraries);
        return NULL;
    }
    unsupported(error, "exec needs ../lib/wavesim/" AUDIT_LIBRARY " beside %s", folder);
    return NULL;
}

static char **environment_for(const ExecSettings *settings, const char *libraries)
{
    const char *others = g_getenv("LD_AUDIT");
    g_autofree char *audit =
        g_strconcat(libraries, "/" AUDIT_LIBRARY, others != NULL ? ":" : NULL, others, NULL);
    g_autofree char *runtime = g_build_filename(libraries, "libamdhip64.so", NULL);
    g_autofree char *text = exec_settings_print(settings);
    char **environment = g_environ_setenv(g_get_environ(), "LD_AUDIT", audit, true);
    environment = g_environ_setenv(environment, LIBRARIES_VARIABLE, libraries, true);
    // Triton looks for the file itself, before it asks the loader.
    environment = g_environ_setenv(environment, "TRITON_LIBHIP_PATH", runtime, true);
    return g_environ_setenv(environment, EXEC_VARIABLE, text, true);
}

// Processes that the program left in the background may have more to report.
static bool wait_for_others(const char *channel)
{
    child_was_interrupted();
    for (uint32_t polls = 1; channel_is_in_use(channel); polls++) {
        if (child_was_interrupted())
            return false;
        if (polls == PATIENT_POLLS)
            g_printerr("wavesim: waiting for the program's other processes that use HIP\n");
        g_usleep(POLL_MICROSECONDS);
    }
    return true;
}

static bool run(const ExecFlags *flags, int *status, Report *report, GError **error)
{
    const char *channel = flags->settings.channel;
    g_autofree char *libraries = find_libraries(error);
    g_auto(GStrv) environment = libraries ? environment_for(&flags->settings, libraries) : NULL;
    if (environment == NULL || !child_run(flags->options.files, environment, status, error))
        return false;
    g_autoptr(GArray) launches = g_array_new(false, false, sizeof(LaunchRecord));
    g_autoptr(GPtrArray) findings = findings_new();
    if (!wait_for_others(channel))
        g_ptr_array_add(findings,
                        finding_unchecked(NULL, "a process that uses HIP is still running"));
    if (!channel_receive(channel, launches, findings, error))
        return false;
    g_autofree char *ending =
        WIFSIGNALED(*status) ? g_strdup_printf("was ended by signal %d (%s)", WTERMSIG(*status),
                                               g_strsignal(WTERMSIG(*status)))
                             : NULL;
    report_add_input(report, flags->options.files[0]);
    whole_program_report(launches, g_steal_pointer(&findings), ending,
                         flags->options.format == OUTPUT_TEXT, report);
    return true;
}

int command_exec(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(ExecFlags) flags = {0};
    if (!exec_flags_parse(&flags, argc, argv, &error))
        return fail(error);
    g_autofree char *temporary = NULL;
    int file = g_file_open_tmp("wavesim-exec-XXXXXX", &temporary, &error);
    if (file < 0)
        return fail(error);
    close(file);
    flags.settings.channel = g_canonicalize_filename(temporary, NULL);

    g_autoptr(Report) report = report_new();
    int status = 0;
    bool has_run = run(&flags, &status, report, &error);
    g_unlink(temporary);
    if (!has_run)
        return fail(error);
    // The program's standard output is its own, unless "-o -" asks for it.
    if (flags.options.output == NULL)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    int verdict = report_deliver(report, &flags.report, &flags.options);
    return verdict != STATUS_CLEAN ? verdict
           : WIFSIGNALED(status)   ? SIGNAL_STATUS + WTERMSIG(status)
                                   : WEXITSTATUS(status);
}
