// Runs what a launch file describes, in a context that is still empty.
#pragma once

#include "sim/context/execution.h"

// Places the program and the buffers, begins the execution, and makes its launches.
bool plan_run(const Plan *plan, Context *context, Execution *execution, GError **error);

// What one of the plan's buffers now holds.
const uint8_t *plan_buffer(const Context *context, uint32_t index);

// Compares and saves the buffers, and fills the report with text or with JSON. The probe may be
// NULL.
bool plan_report(const Plan *plan, Execution *execution, const Probe *probe, bool as_text,
                 Report *report, GError **error);
