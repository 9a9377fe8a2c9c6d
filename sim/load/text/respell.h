// Spellings that people and older tools use, and that today's assembler rejects or misreads.
#pragma once

#include "isa/target.h"
#include "sim/load/text/lines.h"

// Changes an instruction in place, keeping its columns. The statement is that of code.
void respell_instruction(GString *code, const Statement *statement);

// Bolder changes, for an instruction that the assembler has rejected for this reason, or in which
// it took this name for an undefined symbol.
void respell_rejected(GString *code, const char *reason, const Target *target);
void respell_symbol(GString *code, const char *symbol);

// LLVM prints the name after .amdhsa_kernel without the quotes that it may need.
void respell_kernel_name(GString *code, const Statement *statement);
