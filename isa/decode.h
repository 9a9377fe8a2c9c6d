// Bytes to Inst. The decoder allocates nothing.
#pragma once

#include "isa/inst.h"

// All that decides what bytes mean.
typedef struct {
    const Target *target;
    uint32_t wave_size;
} Isa;

typedef enum {
    DECODE_OK,
    DECODE_TRUNCATED,
    DECODE_UNKNOWN_OPCODE,
    DECODE_BAD_OPERAND // a reserved code, or registers past the end of their file
} DecodeStatus;

// On failure inst is an OP_INVALID of at most four bytes, with its address and first word.
DecodeStatus decode(Isa isa, const uint8_t *bytes, size_t available, uint64_t address, Inst *inst);

// The same where MODE gives the VGPR fields high bits. `msbs` is as s_set_vgpr_msb has them.
DecodeStatus decode_with_msbs(Isa isa, uint8_t msbs, const uint8_t *bytes, size_t available,
                              uint64_t address, Inst *inst);
