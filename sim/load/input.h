// What a file holds, judged by its content.
#pragma once

#include "sim/load/load.h"

typedef enum {
    INPUT_EMPTY,
    INPUT_ELF,
    INPUT_ARCHIVE,
    INPUT_BUNDLE,
    INPUT_JSON,
    INPUT_TEXT,
    INPUT_RAW,
    INPUT_FOREIGN // a known form that wavesim does not read
} InputKind;

InputKind input_kind(GBytes *content);

// What to tell the user about an INPUT_FOREIGN file: "is LLVM bitcode ...". Else NULL.
const char *input_foreign_reason(GBytes *content);

// The text after any byte-order mark.
const char *input_text(GBytes *content, size_t *size);

// load_programs(), on content that is already in memory.
bool load_content(const char *path, GBytes *content, const LoadOptions *options,
                  ProgramVisitor visit, void *context, GError **error);
