// Checks many files on several threads. The report does not depend on their number.
#pragma once

#include "sim/check/check.h"
#include "sim/cli/check_inputs.h"
#include "sim/load/load.h"
#include "sim/report/report.h"

#include <stdatomic.h>

typedef struct {
    const LoadOptions *load;
    CheckOptions check;
    uint32_t threads;
    uint32_t shard, shard_count; // from 0, and at least 1
    const atomic_bool *interrupted;
} BatchOptions;

// inputs holds Input. A file that cannot be read is incomplete in the report, and its error is
// appended to bad_inputs.
void batch_check(const GArray *inputs, const BatchOptions *options, Report *report,
                 GPtrArray *bad_inputs);
