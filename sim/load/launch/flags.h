// Launch flags, as the launch file that says the same.
#pragma once

#include "sim/load/json.h"
#include "sim/load/plan.h"

// kernel and flags may be NULL.
cJSON *flags_to_json(const char *kernel, const LaunchFlags *flags, GError **error);
