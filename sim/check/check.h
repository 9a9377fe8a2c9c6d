// Proves, on every path through a function, that its waits and wait states are enough.
#pragma once

#include "sim/model/finding.h"

// How code with no kernel descriptor is entered.
typedef enum {
    ENTRY_INFERRED, // as a function if it reaches a return
    ENTRY_KERNEL,   // with nothing pending
    ENTRY_FUNCTION  // with a load to any register pending
} EntryKind;

typedef enum { OVER_WAITS_COUNTED, OVER_WAITS_LISTED, OVER_WAITS_IGNORED } OverWaitMode;

// Zeros are the defaults.
typedef struct {
    bool pedantic;
    // Else the check goes on after an error as if it were repaired, unless a comment silences it.
    // A baseline may silence any error, and that must not hide the next.
    bool assumes_no_repair;
    EntryKind entry;
    OverWaitMode over_waits;
} CheckOptions;

typedef struct {
    uint32_t instructions;
    uint32_t unlisted_over_waits;
} CheckCounts;

// Serves one thread. It remembers what it has learnt about the functions that others call.
typedef struct Checker Checker;

Checker *checker_new(const Program *program, const CheckOptions *options);
void checker_free(Checker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checker, checker_free)

// Appends to an array from findings_new, in the order of addresses.
CheckCounts check_function(Checker *checker, const Function *function, GPtrArray *findings);

// Only the RULE_OVER_WAIT notes of a function, in an array from findings_new. Each stands at its
// wait.
GPtrArray *check_over_waits(const Program *program, const Function *function);
