// run's debugging aids: --print, --log and --wave.
#pragma once

#include "sim/exec/probe.h"

typedef struct {
    char **prints;
    char *wave;
    gboolean log;
} ProbeFlags;

// NULL, with an error, if the flags name a line, register or wave that the plan does not have.
Probe *probe_from_flags(const ProbeFlags *flags, const Plan *plan, GError **error);
