// fix, on a text in memory.
#pragma once

#include "sim/check/fix/fix.h"

// Fills a zeroed result, and returns its text. Fails the test if the text does not assemble.
char *fix_text(const char *mcpu, uint32_t wave_size, const char *text, bool relax,
               FixResult *result);
