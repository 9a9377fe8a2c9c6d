#include "sim/cli/child.h"

#include "sim/model/error.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/wait.h>

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static _Atomic pid_t child;
static atomic_bool was_interrupted;

// A terminal sends its signals to the program too.
static void pass_on(int number, siginfo_t *origin, G_GNUC_UNUSED void *context)
{
    was_interrupted = true;
    if (child > 0 && origin->si_code != SI_KERNEL)
        kill(child, number);
}

static int start(char **command, char **environment)
{
    sigset_t ending;
    sigset_t old_mask;
    sigemptyset(&ending);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++)
        sigaddset(&ending, ENDING_SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &ending, &old_mask);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++) {
        struct sigaction old;
        if (sigaction(ENDING_SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(
                ENDING_SIGNALS[i],
                &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART},
                NULL);
    }
    signal(SIGCHLD, SIG_DFL);

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &old_mask);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    pid_t process = 0;
    int failure = posix_spawnp(&process, command[0], NULL, &attributes, command, environment);
    posix_spawnattr_destroy(&attributes);
    child = failure == 0 ? process : 0;
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    return failure;
}

bool child_run(char **command, char **environment, int *status, GError **error)
{
    int failure = start(command, environment);
    if (failure != 0) {
        bool is_here =
            strchr(command[0], '/') == NULL && g_file_test(command[0], G_FILE_TEST_EXISTS);
        return bad_input(error, "cannot run %s: %s%s", command[0], g_strerror(failure),
                         is_here ? "; put ./ before the name of a file in this folder" : "");
    }
    bool has_ended = waitpid(child, status, 0) > 0;
    child = 0;
    return has_ended || bad_input(error, "lost %s: %s", command[0], g_strerror(errno));
}

bool child_was_interrupted(void)
{
    return atomic_exchange(&was_interrupted, false);
}
