// Which programs of a file reach the visitor, and what to say if none does.
#pragma once

#include "sim/load/load.h"
#include "sim/load/target_id.h"

typedef struct {
    const char *path;
    const LoadOptions *options;
    TargetId mcpu; // no target if the user gave none
    ProgramVisitor visit;
    void *context;
    uint32_t delivered;
    GPtrArray *other_targets, *other_kernels; // char *: passed over
    GError *postponed;                        // why a part of the file was skipped
} Selection;

bool selection_init(Selection *selection, const char *path, const LoadOptions *options,
                    ProgramVisitor visit, void *context, GError **error);
void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

bool selection_wants_target(Selection *selection, const TargetId *id);

// Takes over the reason why a part cannot be loaded, so that the other parts still are.
void selection_postpone(Selection *selection, GError *reason);

// Takes the program over. Returns false if the visitor did.
bool selection_offer(Selection *selection, Program *program, GError **error);

// Fails if nothing was delivered, or something that was wanted is unsupported.
bool selection_finish(Selection *selection, GError **error);

// Appends up to a screenful of symbols, demangled, a line each.
void append_kernel_list(GString *message, const GPtrArray *symbols);

// Says that none of the symbols is the wanted kernel, suggests the nearest, and returns false.
bool refuse_kernel_name(const char *path, const char *wanted, const GPtrArray *symbols,
                        GError **error);
