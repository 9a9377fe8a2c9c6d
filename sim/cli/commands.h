// The commands, and how they end.
#pragma once

#include <glib.h>

typedef enum {
    STATUS_CLEAN,     // no error finding, and everything was analysed
    STATUS_ERRORS,    // a hazard, a fault, a deadlock or a wrong result
    STATUS_BAD_INPUT, // or bad usage
    STATUS_INCOMPLETE // no error finding, but something could not be analysed or run
} ExitStatus;

// argv[0] is the command's name. Each returns an ExitStatus.
int command_check(int argc, char **argv);
int command_exec(int argc, char **argv);
int command_run(int argc, char **argv);
int command_view(int argc, char **argv);
int command_fix(int argc, char **argv);
int command_disasm(int argc, char **argv);
int command_info(int argc, char **argv);
int command_compare(int argc, char **argv);
int command_device(int argc, char **argv);

// Prints the error to standard error and returns its exit status.
int fail(const GError *error);

// The same for a mistake on the command line.
G_GNUC_PRINTF(1, 2) int fail_usage(const char *format, ...);
