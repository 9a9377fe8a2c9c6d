// Text that people mistake for AMD GPU assembly.
#pragma once

#include <glib.h>
#include <stdbool.h>

// What to tell the user about such a file: "is LLVM IR ...". NULL for any other.
const char *text_foreign_reason(const char *path, const GPtrArray *lines);

// The assembler would take it for a comment, and so assemble both arms of an #if.
bool is_preprocessor_line(const char *line);
