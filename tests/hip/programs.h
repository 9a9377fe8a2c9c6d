// Runs the HIP programs of tests/hip/programs/, which make builds, under `wavesim exec`.
#pragma once

#include "tests/support/cli.h"

// Shell words, for a format string.
#define HIPCC "\"${WAVESIM%%/*}/tests/bin/hipcc\" --offload-arch=gfx90a -O1 -gline-tables-only"
#define EXEC "$WAVESIM exec"
#define PROGRAM(name) "\"${WAVESIM%%/*}/tests/hip/" name "\""

// Runs one scenario of a program. The outcome has the program's output, and the report as JSON.
Outcome *run_scenario(const char *program, const char *scenario, const char *flags);

// It must end with status 0 and no finding.
void expect_clean(const char *program, const char *scenario);

// It must have exactly one finding: of this rule, with these words, at the line of the program's
// source that ends with "// here: SCENARIO".
void expect_found(const char *program, const char *scenario, const char *rule, const char *words);
