// One version of the text under repair, assembled and checked.
#pragma once

#include "sim/check/fix/edit_buffer.h"
#include "sim/check/fix/fix.h"
#include "sim/check/fix/layout.h"

typedef struct {
    Program *program;
    CodeLayout *layout;
    GPtrArray *findings; // over-waits too, but none that a comment excuses
    uint64_t functions, instructions;
} Version;

Version *version_new(GBytes *text, const FixOptions *options, GError **error);
void version_free(Version *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Version, version_free)

// The errors, the warnings and what is incomplete.
uint32_t version_faults(const Version *version);

// The edited text and its latest version.
typedef struct {
    const FixOptions *options;
    EditBuffer buffer;
    Version *version;
} Fixer;

// Applies edits, which this sorts, and checks the result. If it does not assemble, or has more than
// most_faults, everything stays as it was; only the former sets the error.
bool fixer_try(Fixer *fixer, GArray *edits, uint32_t most_faults, GError **error);
