// A driver and its compiler agree on these registers, and the file does not record them. So the
// code that builds the scratch descriptor or flat_scratch is read instead. Sources: LLVM's
// SIFrameLowering.cpp, and load_scratch_resource and p_init_scratch in Mesa's ACO.
#include "sim/load/launch/scratch_inputs.h"

#include "sim/model/address_space.h"

enum { PAL_TABLE = 0, PAL_TABLE_OF_MERGED_STAGES = 8, STACK_POINTER = 32, FRAME_POINTER = 33 };
enum { DESCRIPTOR_ADDS_LANE = 1 << 23 };

typedef enum {
    TERM_UNKNOWN,
    TERM_CONSTANT,
    TERM_INPUT,
    TERM_PC_HIGH,
    TERM_BEHIND_POINTER, // the first dword that a pair of inputs points to
    TERM_IN_PAL_TABLE
} SgprValueKind;

// What an SGPR holds, but for constants that were added and bits that were masked.
typedef struct {
    SgprValueKind kind;
    uint32_t value; // the constant, or the input's register
    bool has_addend;
    Reg addend; // an input
} SgprValue;

static SgprValue term_of(const SgprValue *terms, const Operand *operand, uint32_t dword)
{
    if (operand->kind == OPERAND_CONSTANT)
        return (SgprValue){.kind = TERM_CONSTANT,
                           .value = (uint32_t)(operand->value >> 32 * dword)};
    bool is_known = operand_is_scalar_register(operand) && dword < operand->dwords;
    return is_known ? terms[operand->reg + dword] : (SgprValue){0};
}

static bool is_input(SgprValue term, uint32_t reg)
{
    return term.kind == TERM_INPUT && term.value == reg;
}

static SgprValue sum_of(SgprValue base, SgprValue other)
{
    if (other.kind == TERM_CONSTANT)
        return base;
    if (other.kind != TERM_INPUT || other.has_addend || base.has_addend)
        return (SgprValue){0};
    return (SgprValue){base.kind, base.value, true, (Reg)other.value};
}

static SgprValue loaded_term(const SgprValue *terms, const Inst *inst)
{
    SgprValue low = term_of(terms, &inst->src[SRC_BASE], 0);
    SgprValue high = term_of(terms, &inst->src[SRC_BASE], 1);
    int32_t offset = inst->memory.offset;
    if (inst->memory.segment != SEGMENT_SCALAR || low.kind != TERM_INPUT)
        return (SgprValue){0};
    if (high.kind == TERM_PC_HIGH && (offset == 0 || offset == SCRATCH_DESCRIPTOR_BYTES) &&
        (low.value == PAL_TABLE || low.value == PAL_TABLE_OF_MERGED_STAGES))
        return (SgprValue){.kind = TERM_IN_PAL_TABLE, .value = low.value};
    bool is_first = offset == 0 && is_input(high, low.value + 1);
    return (SgprValue){.kind = is_first ? TERM_BEHIND_POINTER : TERM_UNKNOWN, .value = low.value};
}

static SgprValue result_of(const SgprValue *terms, const Inst *inst, uint32_t dword)
{
    SgprValue first = term_of(terms, &inst->src[0], dword);
    SgprValue second = term_of(terms, &inst->src[1], dword);
    switch (inst->op) {
    case OP_S_MOV_B32:
    case OP_S_MOV_B64:
    case OP_S_SETREG_B32:
        return first;
    case OP_S_ADD_CO_U32:
    case OP_S_ADD_CO_I32:
        return sum_of(first, second);
    case OP_S_ADD_CO_CI_U32:
    case OP_S_AND_B32:
        return second.kind == TERM_CONSTANT ? first : (SgprValue){0};
    case OP_S_GETPC_B64:
        return (SgprValue){.kind = dword == 1 ? TERM_PC_HIGH : TERM_UNKNOWN};
    case OP_LOAD:
        return dword == 0 ? loaded_term(terms, inst) : (SgprValue){0};
    default:
        return (SgprValue){0};
    }
}

static void follow(SgprValue *terms, const Inst *inst)
{
    for (const RegRange *range = inst->writes; range < inst->writes + inst->write_count; range++) {
        if (reg_is_vector(range->first) || range->first == REG_SCC)
            continue;
        SgprValue results[2] = {result_of(terms, inst, 0), result_of(terms, inst, 1)};
        for (uint32_t dword = 0; dword < range->count; dword++)
            terms[range->first + dword] = dword < 2 ? results[dword] : (SgprValue){0};
    }
}

static ScratchInputs inputs_behind(SgprValue address)
{
    static const ScratchBase bases[] = {[TERM_CONSTANT] = SCRATCH_BASE_RELOCATED,
                                        [TERM_INPUT] = SCRATCH_BASE_ADDRESS,
                                        [TERM_BEHIND_POINTER] = SCRATCH_BASE_POINTER,
                                        [TERM_IN_PAL_TABLE] = SCRATCH_BASE_PAL_TABLE};
    return (ScratchInputs){.base = bases[address.kind],
                           .base_register = (Reg)address.value,
                           .has_offset = address.has_addend,
                           .offset_register = address.addend};
}

static ScratchInputs inputs_of_buffer_access(const SgprValue *terms, const Inst *inst)
{
    const SgprValue *words = &terms[inst->src[SRC_BASE].reg];
    SgprValue soffset = term_of(terms, &inst->src[SRC_SOFFSET], 0);
    if (is_input(words[0], 0) && is_input(words[3], 3) &&
        (is_input(soffset, STACK_POINTER) || is_input(soffset, FRAME_POINTER)))
        return (ScratchInputs){.base = SCRATCH_BASE_CALLER};
    SgprValue address =
        words[0].has_addend || soffset.kind != TERM_INPUT ? words[0] : sum_of(words[0], soffset);
    bool is_scratch = words[3].kind == TERM_CONSTANT && (words[3].value & DESCRIPTOR_ADDS_LANE) &&
                      words[2].kind == TERM_CONSTANT && words[2].value == UINT32_MAX;
    if (address.kind == TERM_CONSTANT)
        is_scratch = words[1].kind == TERM_CONSTANT &&
                     is_at_place((uint64_t)(words[1].value & 0xffff) << 32, SCRATCH_ADDRESS);
    if (address.kind == TERM_IN_PAL_TABLE)
        is_scratch = address.value == PAL_TABLE || words[0].has_addend;
    return is_scratch ? inputs_behind(address) : (ScratchInputs){0};
}

ScratchInputs scratch_inputs_of(const Program *program, const Function *function)
{
    SgprValue terms[REG_SCALAR_COUNT] = {0};
    for (uint32_t reg = REG_S0; reg < REG_VCC_LO; reg++)
        terms[reg] = (SgprValue){.kind = TERM_INPUT, .value = reg};
    size_t available = 0;
    const uint8_t *code = program_bytes_at(program, function->address, &available);
    size_t size = MIN(available, function->size);
    ScratchInputs inputs = {0};
    Inst inst;
    for (size_t at = 0; at + 4 <= size && inputs.base == SCRATCH_BASE_NONE;
         at += MAX(inst.size, 4)) {
        if (decode(function_isa(program, function), code + at, size - at, function->address + at,
                   &inst) != DECODE_OK)
            continue;
        if (inst.unit == UNIT_VMEM && inst.memory.segment == SEGMENT_BUFFER &&
            inst.src[SRC_BASE].dwords == 4)
            inputs = inputs_of_buffer_access(terms, &inst);
        follow(terms, &inst);
        if (inst_writes(&inst, REG_FLAT_SCRATCH_LO) &&
            target_has(program->target, FEATURE_FLAT_SCRATCH_POINTER))
            inputs = inputs_behind(terms[REG_FLAT_SCRATCH_LO]);
    }
    return inputs;
}
