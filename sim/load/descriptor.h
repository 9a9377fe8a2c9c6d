// How a function starts: kernel descriptors and hardware registers, unpacked.
#pragma once

#include "sim/model/program.h"

#define UNNAMED_FUNCTION "code"

enum { KERNEL_DESCRIPTOR_BYTES = 64, KERNEL_HEADER_BYTES = 256 };

// Adds a function that has the start state of code without a descriptor. A wave_size of 0 is
// the target's default.
Function *add_plain_function(Program *program, const char *name, uint64_t address, uint64_t size,
                             uint32_t wave_size);

// Code objects v3 and later have a descriptor; v2 and Mesa an amd_kernel_code_t header. Both
// say, at the same place, how far from them the code starts.
uint64_t descriptor_entry_offset(const uint8_t *bytes);
void descriptor_read(const Target *target, const uint8_t *bytes, Function *function);
void descriptor_read_header(const Target *target, const uint8_t *bytes, Function *function);

// Takes the register counts and the modes from a stage's PGM_RSRC1 register.
void descriptor_apply_rsrc1(const Target *target, uint32_t rsrc1, Function *function);

// What a function's instructions use, for code that has no descriptor to say so.
typedef struct {
    uint16_t vgprs, agprs, sgprs;
    bool uses_lds, uses_scratch;
} CodeNeeds;

CodeNeeds code_needs(const Program *program, const Function *function);

// Takes the register counts, unless the descriptor has its own.
void descriptor_complete(const Target *target, const CodeNeeds *needs, Descriptor *descriptor);
