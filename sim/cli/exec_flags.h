// The command line of wavesim exec.
#pragma once

#include "sim/cli/reporting.h"
#include "sim/report/channel.h"

typedef struct {
    Options options; // its files are the program and its arguments
    ReportFlags report;
    ExecSettings settings; // without the channel
} ExecFlags;

// Fills zeroed flags.
bool exec_flags_parse(ExecFlags *flags, int argc, char **argv, GError **error);
void exec_flags_clear(ExecFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExecFlags, exec_flags_clear)
