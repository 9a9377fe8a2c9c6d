// What `llvm-objdump -d` prints, to a program. The code comes from the hexadecimal comments, as
// the text beside them does not always assemble to the same bytes.
#pragma once

#include "sim/model/program.h"

// Assembly that merely kept such comments, among directives, is not a listing.
bool is_objdump_listing(const GPtrArray *lines);

// With 32 or 64, it follows the label of an RDNA function in wavesim's own listings.
#define LISTING_WAVE_SIZE "// wave"

// Fills a program that has only its text.
bool objdump_load(Program *program, const GPtrArray *lines, uint32_t wave_size, GError **error);
