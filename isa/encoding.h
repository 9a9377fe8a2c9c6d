// Bit fields and operand codes, for the decoder and the printer. Private to isa/.
#pragma once

#include "isa/inst.h"
#include "isa/instruction_set.h"

// Source codes that mean the same on every generation that has them.
enum {
    CODE_VCC = 106,
    CODE_ZERO = 128,
    CODE_64 = 192,
    CODE_MINUS_16 = 208,
    CODE_FLAT_SCRATCH_BASE_LO = 230,
    CODE_FLAT_SCRATCH_BASE_HI,
    CODE_DPP8 = 233,
    CODE_DPP8_FETCH_INACTIVE,
    CODE_SHARED_BASE,
    CODE_POPS_EXITING_WAVE_ID = 239,
    CODE_HALF, // then -0.5, 1, -1, 2, -2, 4, -4
    CODE_INVERSE_2PI = 248,
    CODE_SDWA,
    CODE_DPP16,
    CODE_VCCZ,
    CODE_EXECZ,
    CODE_SCC,
    CODE_LDS_DIRECT,
    CODE_LITERAL_64 = CODE_LDS_DIRECT,
    CODE_LITERAL,
    CODE_VGPR
};

// Bits are numbered through the whole instruction, as in the manuals. No field spans two words.
static inline uint32_t inst_bits(const Inst *inst, uint32_t high, uint32_t low)
{
    return inst->words[low / 32] >> low % 32 & ((2U << (high - low)) - 1);
}

static inline bool inst_bit(const Inst *inst, uint32_t bit)
{
    return inst_bits(inst, bit, bit) != 0;
}

// A field whose place depends on the dialect. One that a layout leaves out reads as 0.
typedef struct {
    uint8_t low, width;
} Field;

#define BITS(high, low) {low, (high) - (low) + 1}
#define BIT(bit) BITS(bit, bit)

static inline uint32_t inst_field(const Inst *inst, Field field)
{
    return inst->words[field.low / 32] >> field.low % 32 & ((1U << field.width) - 1);
}

static inline int32_t inst_signed_field(const Inst *inst, Field field)
{
    uint32_t sign = 1U << field.width >> 1;
    return (int32_t)((inst_field(inst, field) ^ sign) - sign);
}

// The counts in s_waitcnt's immediate, before gfx12's hardware ignores them.
typedef struct {
    uint8_t vm, exp, lgkm;
} WaitcntFields;

WaitcntFields waitcnt_fields(Dialect dialect, uint16_t immediate);

static inline int32_t inline_integer(uint32_t code)
{
    return code <= CODE_64 ? (int32_t)code - CODE_ZERO : CODE_64 - (int32_t)code;
}

static inline uint32_t last_inline_float(Dialect dialect)
{
    return dialect >= DIALECT_GFX8 ? CODE_INVERSE_2PI : CODE_INVERSE_2PI - 1;
}

// The bits that a floating-point inline constant gives an operand of this type.
uint64_t inline_float_bits(uint32_t code, OperandType type, uint32_t dwords);

// From gfx11 on, v_pk_fmac_f16 has an inline constant in both halves: LLVM's
// getPKFMACF16InlineEncoding.
static inline bool repeats_inline_constants(Dialect dialect, const Inst *inst)
{
    return dialect >= DIALECT_GFX11 && inst->op == OP_V_PK_FMA_F16 &&
           inst->encoding == ENCODING_VOP2;
}

enum { SDWA_BYTE_0, SDWA_WORD_0 = 4, SDWA_WORD_1, SDWA_DWORD };
enum { SDWA_PRESERVE = 2 };

// Values of dpp_ctrl from first to last. Where it takes a number, first stands for least.
typedef struct {
    uint16_t first, last;
    const char *name;
    int8_t least; // -1 if it takes no number
    Dialect oldest, newest;
} DppControl;

// NULL for a quad_perm and for a reserved value.
const DppControl *find_dpp_control(Dialect dialect, uint32_t control);

static inline bool dpp_control_exists(Dialect dialect, uint32_t control)
{
    return control <= 0xff || find_dpp_control(dialect, control) != NULL;
}

static inline bool is_64_bits(OperandType type, uint32_t dwords)
{
    return type == TYPE_F64 || (dwords == 2 && (type == TYPE_BITS || type == TYPE_LANE_MASK ||
                                                type == TYPE_U64 || type == TYPE_I64));
}

static inline bool is_literal(const Operand *operand)
{
    return operand->kind == OPERAND_CONSTANT &&
           (operand->code == CODE_LITERAL || operand->code == CODE_LITERAL_64);
}

// VOPD3 has this prefix, which is not that of VOPD.
static inline bool is_long_dual(const Inst *inst)
{
    return inst->encoding == ENCODING_VOPD && inst_bits(inst, 31, 24) == 0xcf;
}

static inline bool is_packed(OperandType type)
{
    return type == TYPE_PACKED_16 || type == TYPE_PACKED_F16 || type == TYPE_PACKED_BF16;
}

static inline bool is_16_bits(OperandType type)
{
    return type == TYPE_U16 || type == TYPE_I16 || type == TYPE_F16 || type == TYPE_BF16;
}
