// Repairs assembly: adds what check finds missing, and loosens what it finds too strict.
#pragma once

#include "sim/check/check.h"

typedef struct {
    CheckOptions check;
    bool relax;
    // Each is called with context. Every version of the text is assembled and checked afresh.
    Program *(*assemble)(GBytes *text, void *context, GError **error);
    bool (*selects)(const Function *function, void *context);
    void *context;
} FixOptions;

typedef struct {
    GBytes *text;
    uint32_t added_lines, loosened_waits;
    // What check says of the result, at the lines of the original. A finding with a repair that
    // could not be made says why.
    GPtrArray *left;
    uint64_t functions, instructions;
} FixResult;

// Fills a zeroed result. Fails if the text is not assembly.
bool fix_assembly(GBytes *text, const FixOptions *options, FixResult *result, GError **error);
void fix_result_clear(FixResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FixResult, fix_result_clear)
