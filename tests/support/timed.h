// Times a snippet through the command line.
#pragma once

#include "sim/trace/trace.h"
#include "tests/support/cli.h"

// In the snippet, a buffer's address is in s[4:5], the workgroup in s8 and four times the lane in
// v2. "; " starts a new line, and s_endpgm follows. Zeros are one wave and a buffer of 4 MiB.
typedef struct {
    const char *mcpu, *text;
    const char *flags; // more for `wavesim run`
    uint32_t groups, block, lds;
    bool records;
} TimedSetup;

typedef struct {
    Outcome *outcome;
    const cJSON *run;
    Trace *trace;
    uint32_t *buffer;
} Timed;

// Fails the test unless the run is clean.
Timed *run_timed(const TimedSetup *setup);
void timed_free(Timed *timed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timed, timed_free)

double timed_cycles(const TimedSetup *setup);

// The report of the first instruction that starts with this text.
const cJSON *timed_instruction(const Timed *timed, const char *start);

// A loop of the body, counted in s6. The caller frees it.
char *loop_of(const char *body, uint32_t trips);

// The cycles that one more copy of the setup's text adds to a warm loop.
double timed_period(TimedSetup setup);
