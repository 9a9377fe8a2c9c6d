// The values that run shows beside its findings: sampled registers, a shader's exports, and what
// kernels print.
#pragma once

#include "sim/exec/exec.h"
#include "sim/exec/probe.h"

#include <cjson/cJSON.h>

// Each adds to the "run" object, or to the text if that is not NULL.
void show_samples(const Probe *probe, cJSON *run, GString *text);
void show_exports(const GArray *exports, cJSON *run, GString *text);
void show_output(const Output *output, cJSON *run, GString *text);
