// What sets the high bits of the VGPR fields. Sources: sections 3.3.2.3 and 3.4.3 of the CDNA5
// manual, and LLVM's AMDGPULowerVGPREncoding.
#pragma once

#include "isa/hardware_field.h"

// Both in the order of s_set_vgpr_msb. All zeros is the state at a launch, a call and a return.
typedef struct {
    uint8_t ones, unknown;
} Msbs;

static inline Msbs msbs_join(Msbs a, Msbs b)
{
    uint8_t unknown = a.unknown | b.unknown | (a.ones ^ b.ones);
    return (Msbs){a.ones & (uint8_t)~unknown, unknown};
}

// MODE has the destination's first.
static inline uint8_t msbs_of_mode(uint64_t mode)
{
    uint8_t bits = (uint8_t)(mode >> 12);
    return (uint8_t)(bits >> 2 | bits << 6);
}

// To LLVM, an immediate for MODE supplies them from its own bits 19:12, whatever field is named. To
// the manual only the field counts. They are known where both agree.
static inline Msbs msbs_after(Msbs before, const Inst *inst)
{
    if (inst->op == OP_S_SET_VGPR_MSB)
        return (Msbs){(uint8_t)inst->simm16, 0};
    HardwareField field = inst_hardware_field(inst);
    if ((inst->op != OP_S_SETREG_B32 && inst->op != OP_S_SETREG_IMM32_B32) ||
        field.id != HARDWARE_REGISTER_MODE)
        return before;
    uint8_t written = msbs_of_mode(((UINT64_C(1) << field.size) - 1) << field.offset);
    Msbs after = {before.ones & (uint8_t)~written, before.unknown & (uint8_t)~written};
    if (inst->op == OP_S_SETREG_B32)
        return (Msbs){after.ones, after.unknown | written};
    uint32_t value = (uint32_t)inst->src[0].value;
    after.ones |= msbs_of_mode((uint64_t)value << field.offset) & written;
    return msbs_join(after, (Msbs){msbs_of_mode(value), 0});
}
