// LLVM's assembler and disassembler, as the judge of the decoder.
#pragma once

#include "tests/support/encodings.h"

typedef struct {
    char *text; // as LLVM prints the instruction, with single spaces
    Encoded encoded;
} Sample;

// Each gives a Sample for every instruction that LLVM accepts: of lines of text, or of Encoded.
GArray *llvm_assemble(Isa isa, const GString *lines);
GArray *llvm_disassemble(Isa isa, const GArray *encodings);
