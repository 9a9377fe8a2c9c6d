#include "sim/cli/sudden_end.h"

#include "sim/cli/commands.h"
#include "sim/model/output_file.h"
#include "sim/model/signal_stack.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <signal.h>
#include <unistd.h>

static void end_out_of_memory(void)
{
    static const char message[] = "wavesim: out of memory\n";
    output_file_remove_unfinished();
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(STATUS_INCOMPLETE);
}

// A library whose allocation fails aborts, or uses the null pointer, on the thread that has errno.
static void end_by_signal(int number)
{
    if ((number == SIGABRT || number == SIGSEGV) && errno == ENOMEM)
        end_out_of_memory();
    output_file_remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void end_by_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                              void *context)
{
    // A thread for whose stack there is no room fails with EAGAIN.
    if (errno == ENOMEM || errno == EAGAIN)
        end_out_of_memory();
    g_log_default_handler(domain, level, message, context);
}

static bool ends_the_process(int number)
{
    return number != SIGCHLD && number != SIGCONT && number != SIGURG && number != SIGWINCH &&
           number != SIGTSTP && number != SIGTTIN && number != SIGTTOU;
}

void prepare_for_sudden_end(void)
{
    signal_stack_provide();
    // A file that outgrows its quota is then a failed write, which is reported.
    signal(SIGXFSZ, SIG_IGN);
    // A signal that the caller ignores, as nohup does, is left alone.
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction old;
        if (ends_the_process(number) && sigaction(number, NULL, &old) == 0 &&
            old.sa_handler == SIG_DFL)
            sigaction(number,
                      &(struct sigaction){.sa_handler = end_by_signal,
                                          .sa_flags = SA_ONSTACK | SA_RESTART},
                      NULL);
    }
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, end_by_glib_error, NULL);
    // With plain malloc, cJSON would leave out what it cannot allocate.
    cJSON_InitHooks(&(cJSON_Hooks){g_malloc, g_free});
}
