// The static check of some functions, on the caller's thread.
#pragma once

#include "sim/check/check.h"
#include "sim/report/report.h"

// Adds what a set of Function calls to the set, and their findings and counts to the report.
// `checked`, which may be NULL, is a set of those to leave out, and gains the others.
void check_with_callees(const Program *program, GHashTable *functions, GHashTable *checked,
                        const CheckOptions *options, Report *report);
