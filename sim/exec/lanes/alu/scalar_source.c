#include "sim/exec/lanes/alu/scalar_source.h"

#include "sim/model/address_space.h"

static ScalarSource from_registers(Reg first, bool is_pair)
{
    bool has_high = is_pair && first != REG_NULL && first + 1 < REG_SCALAR_COUNT;
    return (ScalarSource){.low = first, .high = has_high ? first + 1 : REG_NULL};
}

static ScalarSource from_constant(uint64_t value)
{
    return (ScalarSource){.constant = value, .low = REG_NULL, .high = REG_NULL};
}

static bool from_special(const Binder *binder, Special special, ScalarSource *source)
{
    switch (special) {
    case SPECIAL_VCCZ:
    case SPECIAL_EXECZ:
        *source = from_registers(special == SPECIAL_VCCZ ? REG_VCC_LO : REG_EXEC_LO,
                                 binder->layout.lanes == MAX_LANES);
        source->tests_zero = true;
        return true;
    case SPECIAL_SCC:
        *source = from_registers(REG_SCC, false);
        return true;
    case SPECIAL_SHARED_BASE:
        *source = from_constant(LDS_APERTURE);
        return true;
    case SPECIAL_SHARED_LIMIT:
        *source = from_constant(LDS_APERTURE + UINT32_MAX);
        return true;
    case SPECIAL_PRIVATE_BASE:
        *source = from_constant(SCRATCH_APERTURE);
        return true;
    case SPECIAL_PRIVATE_LIMIT:
        *source = from_constant(SCRATCH_APERTURE + UINT32_MAX);
        return true;
    default:
        return false;
    }
}

bool ON_PATH(bind_scalar_source)(const Binder *binder, const Operand *operand, ScalarSource *source)
{
    if (operand->kind == OPERAND_SPECIAL)
        return from_special(binder, operand->reg, source);
    if (operand->kind == OPERAND_REGISTER)
        *source = from_registers(operand->reg, operand->dwords > 1);
    else
        *source = from_constant(operand->kind == OPERAND_CONSTANT ? operand->value : 0);
    return !operand_is_vector(operand);
}
