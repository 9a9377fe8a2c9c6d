// Instructions, registers and waits as text, in LLVM's syntax.
#pragma once

#include "isa/decode.h"

#include <glib.h>

// Each appends to text. An OP_INVALID prints as ".long 0x...".
void print_inst(GString *text, Isa isa, const Inst *inst);
void print_registers(GString *text, Reg first, uint32_t count);

// The same, where the numbers of the AGPRs may be those of high VGPRs.
void print_registers_of(GString *text, const Target *target, Reg first, uint32_t count);

// "mrt0", "pos1" and so on.
void print_export_target(GString *text, const Target *target, uint32_t id);

// The fewest instructions that wait for this, a line each, without a final newline.
void print_wait(GString *text, const Target *target, const Wait *wait);

// "vmcnt", "loadcnt" and so on.
const char *counter_name(const Target *target, Counter counter);
