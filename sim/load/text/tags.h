// The tags of assembled source to the program's line rows and marks.
#pragma once

#include "sim/load/elf/relocate.h"
#include "sim/load/text/mend.h"

// markers holds a Reference for each tag that was assembled. Instructions that lie in no function
// get one, of this wave size, so that none goes unchecked. Adds a Rejection for each operand that
// is an undefined symbol. Fails if a line that was taken out lies in no function.
bool apply_tags(Program *program, const Source *source, const GArray *markers, uint32_t wave_size,
                GArray *rejections);
