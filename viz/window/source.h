// Where a view's trace comes from: a trace file, or a run of any other file.
#pragma once

#include "viz/analysis/analysis.h"

typedef struct {
    const char *wavesim; // the program that runs it
    const char *path;
    char **run_flags;       // may be NULL
    bool is_quiet;          // the run's complaint becomes the error, and is not printed
    const char *screenshot; // or NULL. Only the run knows whether that is one of its inputs
} Source;

// run_status is the exit status of the run, or 0 if there was none. If a run that is not quiet
// fails, it has said why, and there is no error.
Analysis *source_open(const Source *source, int *run_status, GError **error);
