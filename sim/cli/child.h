// Runs the user's program, with its own standard streams, until it ends.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `status` is as waitpid gives it. Signals that end a job are passed on to the program, and leave
// wavesim running. False if it cannot be started.
bool child_run(char **command, char **environment, int *status, GError **error);

// Whether such a signal has come since the last call.
bool child_was_interrupted(void);
