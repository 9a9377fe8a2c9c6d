// Runs the HIP programs of tests/hip/programs/, which make builds, under `wavesim exec`.
#pragma once

#include "tests/support/cli.h"

#define HIPCC "hipcc --offload-arch=gfx90a -O1 -gline-tables-only"

// Shell words. A sanitizer's runtime must be loaded before the program, which was built without it.
#define EXEC "$WAVESIM_WITH_RUNTIME $WAVESIM exec"
#define PROGRAM(name) "\"${WAVESIM%%/*}/tests/hip/" name "\""

// Runs one scenario of a program, with the report as JSON on standard output after the program's
// own.
Outcome *run_scenario(const char *program, const char *scenario, const char *flags);

// It must end with status 0 and no finding.
void expect_clean(const char *program, const char *scenario);

// It must have exactly one finding: of this rule, with these words, at the line of the program's
// source that ends with "// here: SCENARIO".
void expect_found(const char *program, const char *scenario, const char *rule, const char *words);
