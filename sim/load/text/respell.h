// Spellings that people and older tools use, and that today's assembler rejects or misreads.
#pragma once

#include "sim/load/text/lines.h"

// Changes an instruction in place, keeping its columns. The statement is that of code.
void respell_instruction(GString *code, const Statement *statement);
