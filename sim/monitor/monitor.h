// Finds the hazards of one execution, by watching it.
#pragma once

#include "sim/exec/observer.h"
#include "sim/model/finding.h"

// Zeros are the defaults.
typedef struct {
    bool pedantic;          // also warn where the compilers or manuals disagree
    bool assumes_no_repair; // as in HazardOptions
    uint64_t memory_budget; // bytes for the history of global memory; 0 for the default
} MonitorOptions;

typedef struct Monitor Monitor;

Monitor *monitor_new(const MonitorOptions *options);
void monitor_free(Monitor *monitor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Monitor, monitor_free)

// For ExecOptions.observers. Valid as long as the monitor.
Observer monitor_observer(Monitor *monitor);

// Moves the findings since the last call, in the order of their addresses, to the end of
// `findings`. Those launches must be of one program.
void monitor_take_findings(Monitor *monitor, GPtrArray *findings);
