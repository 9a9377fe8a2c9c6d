// Text that people mistake for AMD GPU assembly.
#pragma once

#include <glib.h>

// What to tell the user about such a file: "is LLVM IR ...". NULL for any other.
const char *text_foreign_reason(const char *path, const GPtrArray *lines);
