// The inlined calls that LLVM notes beside a line directive, for assembly that lacks their DWARF:
//     .loc 1 4 12 ; get.h:4:12 @[ k.cl:9:3 @[ k.cl:20:5 ] ]
#pragma once

#include "sim/model/program.h"

// Appends the calls of such a comment, for the code from address to end. A file is spelled as among
// `files`, the paths in the program's line table, if one of those ends with its name.
void add_commented_calls(Program *program, const char *comment, uint64_t address, uint64_t end,
                         const GPtrArray *files);
