// Operand codes other than SGPRs and VGPRs: named registers, constants and special values.
#include "isa/decode/decoder.h"

typedef struct {
    uint8_t code, count;
    Reg first;
    Dialect oldest, newest;
} NamedRegisters;

static const NamedRegisters named_registers[] = {
    {106, 2, REG_VCC_LO, DIALECT_GFX6, DIALECT_GFX12},
    {126, 2, REG_EXEC_LO, DIALECT_GFX6, DIALECT_GFX12},
    {124, 1, REG_NULL, DIALECT_GFX11, DIALECT_GFX12},
    {125, 1, REG_NULL, DIALECT_GFX10, DIALECT_GFX10},
    {124, 1, REG_M0, DIALECT_GFX6, DIALECT_GFX10},
    {125, 1, REG_M0, DIALECT_GFX11, DIALECT_GFX12},
    {108, 16, REG_TTMP0, DIALECT_GFX9, DIALECT_GFX12},
    {112, 12, REG_TTMP0, DIALECT_GFX6, DIALECT_GFX8},
    {102, 2, REG_FLAT_SCRATCH_LO, DIALECT_GFX8, DIALECT_GFX942},
    {104, 2, REG_FLAT_SCRATCH_LO, DIALECT_GFX7, DIALECT_GFX7},
    {104, 2, REG_XNACK_MASK_LO, DIALECT_GFX8, DIALECT_GFX942},
    {108, 2, REG_TBA_LO, DIALECT_GFX6, DIALECT_GFX8},
    {110, 2, REG_TMA_LO, DIALECT_GFX6, DIALECT_GFX8},
};

static bool resolve_named_register(const Decoder *decoder, Operand *operand)
{
    for (size_t i = 0; i < sizeof named_registers / sizeof named_registers[0]; i++) {
        const NamedRegisters *named = &named_registers[i];
        uint32_t index = operand->code - named->code;
        if (index >= named->count || decoder->dialect < named->oldest ||
            decoder->dialect > named->newest)
            continue;
        index = align_tuple(index, operand->dwords);
        operand->reg = named->first + index;
        return named->first == REG_NULL || index + operand->dwords <= named->count;
    }
    return false;
}

static uint64_t inline_integer_bits(const Operand *operand)
{
    int64_t value = inline_integer(operand->code);
    bool wide = is_64_bits(operand->type, operand->dwords) || operand->type == TYPE_PACKED_32;
    return wide ? (uint64_t)value : (uint32_t)value;
}

// A double's literal is its high half, and only a signed integer's extends its sign: "Literal
// Expansion to 64 bits" in the RDNA3 manual.
static uint64_t literal_bits(Decoder *decoder, OperandType type)
{
    take_words(decoder, decoder->literal_word + 1);
    uint32_t literal = decoder->inst->words[decoder->literal_word];
    if (type == TYPE_F64)
        return (uint64_t)literal << 32;
    return type == TYPE_I64 ? (uint64_t)(int64_t)(int32_t)literal : literal;
}

// A narrower operand takes the low half.
static uint64_t wide_literal_bits(Decoder *decoder, const Operand *operand)
{
    take_words(decoder, 3);
    uint64_t high = is_64_bits(operand->type, operand->dwords) ? decoder->inst->words[2] : 0;
    return high << 32 | decoder->inst->words[1];
}

static bool resolve_constant(Decoder *decoder, Operand *operand)
{
    uint32_t code = operand->code;
    if (code <= CODE_MINUS_16)
        operand->value = inline_integer_bits(operand);
    else if (code >= CODE_HALF && code <= last_inline_float(decoder->dialect))
        operand->value = inline_float_bits(code, operand->type, operand->dwords);
    else if (code == CODE_LITERAL && decoder->literal_word != 0)
        operand->value = literal_bits(decoder, operand->type);
    else if (code == CODE_LITERAL_64 && decoder->literal_word == 1 &&
             target_has(decoder->target, FEATURE_LITERAL_64))
        operand->value = wide_literal_bits(decoder, operand);
    else
        return false;
    if (code < CODE_LITERAL_64 && repeats_inline_constants(decoder->dialect, decoder->inst))
        operand->value = (operand->value & 0xffff) * 0x10001;
    operand->kind = OPERAND_CONSTANT;
    operand->reg = 0;
    return true;
}

static bool resolve_special(const Decoder *decoder, Operand *operand)
{
    uint32_t code = operand->code;
    operand->kind = OPERAND_SPECIAL;
    if (code == CODE_FLAT_SCRATCH_BASE_LO || code == CODE_FLAT_SCRATCH_BASE_HI) {
        operand->reg = SPECIAL_FLAT_SCRATCH_BASE_LO + code - CODE_FLAT_SCRATCH_BASE_LO;
        return target_has(decoder->target, FEATURE_FLAT_SCRATCH_BASE);
    }
    if (code >= CODE_SHARED_BASE && code <= CODE_POPS_EXITING_WAVE_ID) {
        operand->reg = SPECIAL_SHARED_BASE + code - CODE_SHARED_BASE;
        return decoder->dialect >= DIALECT_GFX9;
    }
    if (code >= CODE_VCCZ && code <= CODE_SCC) {
        operand->reg = SPECIAL_VCCZ + code - CODE_VCCZ;
        return code == CODE_SCC || decoder->dialect <= DIALECT_GFX10;
    }
    operand->reg = SPECIAL_LDS_DIRECT;
    decoder->inst->flags |= INST_STRAY_SCALAR;
    return code == CODE_LDS_DIRECT && decoder->dialect <= DIALECT_GFX10;
}

void resolve_other_operand(Decoder *decoder, Operand *operand)
{
    bool valid = operand->code < CODE_ZERO
                     ? resolve_named_register(decoder, operand)
                     : resolve_constant(decoder, operand) || resolve_special(decoder, operand);
    if (!valid)
        reject(decoder, DECODE_BAD_OPERAND);
}

void read_special(Inst *inst, Special special, uint32_t mask_dwords)
{
    if (special == SPECIAL_VCCZ)
        read_implicitly(inst, REG_VCC_LO, mask_dwords);
    else if (special == SPECIAL_EXECZ)
        read_implicitly(inst, REG_EXEC_LO, mask_dwords);
    else if (special == SPECIAL_SCC)
        read_implicitly(inst, REG_SCC, 1);
    else if (special == SPECIAL_LDS_DIRECT)
        read_implicitly(inst, REG_M0, 1);
}
