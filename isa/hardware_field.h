// The bits of a hardware register that an s_getreg or s_setreg names.
#pragma once

#include "isa/inst.h"

enum { HARDWARE_REGISTER_MODE = 1, HARDWARE_REGISTER_MEMORY_BASES = 15 };

typedef struct {
    uint8_t id, offset, size;
} HardwareField;

static inline HardwareField inst_hardware_field(const Inst *inst)
{
    return (HardwareField){inst->simm16 & 63, inst->simm16 >> 6 & 31,
                           (uint8_t)((inst->simm16 >> 11) + 1)};
}
