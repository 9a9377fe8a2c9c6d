// One operand of a decoded instruction.
#pragma once

#include "isa/reg.h"

typedef enum {
    OPERAND_NONE,     // also "off"
    OPERAND_REGISTER, // null too: it reads as zero and drops what is written
    OPERAND_CONSTANT, // inline, literal, or the immediate of SOPK
    OPERAND_SPECIAL
} OperandKind;

typedef enum {
    SPECIAL_VCCZ,
    SPECIAL_EXECZ,
    SPECIAL_SCC,
    SPECIAL_SHARED_BASE,
    SPECIAL_SHARED_LIMIT,
    SPECIAL_PRIVATE_BASE,
    SPECIAL_PRIVATE_LIMIT,
    SPECIAL_POPS_EXITING_WAVE_ID,
    SPECIAL_LDS_DIRECT,
    SPECIAL_FLAT_SCRATCH_BASE_LO,
    SPECIAL_FLAT_SCRATCH_BASE_HI
} Special;

// How the instruction interprets an operand, which decides what its modifiers and constants mean.
typedef enum {
    TYPE_BITS, // untyped, of any width
    TYPE_LANE_MASK,
    TYPE_U16,
    TYPE_I16,
    TYPE_U32,
    TYPE_I32,
    TYPE_U64,
    TYPE_I64,
    TYPE_F16,
    TYPE_BF16,
    TYPE_F32,
    TYPE_F64,
    TYPE_PACKED_16, // two 16-bit integers
    TYPE_PACKED_F16,
    TYPE_PACKED_BF16,
    TYPE_PACKED_32 // two dwords, as in v_pk_fma_f32
} OperandType;

typedef enum {
    MODIFIER_NEG = 1 << 0, // neg_lo in VOP3P
    MODIFIER_ABS = 1 << 1,
    MODIFIER_NEG_HI = 1 << 2,
    MODIFIER_SEXT = 1 << 3,
    MODIFIER_OP_SEL = 1 << 4, // also a true16 ".h"
    MODIFIER_OP_SEL_HI = 1 << 5
} Modifier;

typedef struct {
    // Of a constant: the bits that the hardware supplies for this type and target, before
    // modifiers.
    uint64_t value;
    Reg reg;           // the first register, or a Special
    uint16_t code;     // the operand field as encoded
    uint8_t kind;      // OperandKind
    uint8_t type;      // OperandType
    uint8_t dwords;    // a lane mask has 1 in wave32 and 2 in wave64
    uint8_t modifiers; // Modifier bits
} Operand;

static inline bool operand_is_vector(const Operand *operand)
{
    return operand->kind == OPERAND_REGISTER && reg_is_vector(operand->reg);
}

static inline bool operand_is_scalar_register(const Operand *operand)
{
    return operand->kind == OPERAND_REGISTER && !reg_is_vector(operand->reg);
}
