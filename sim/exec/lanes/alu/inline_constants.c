// Sources: "Inline Constants with Packed Math" in the RDNA3 and RDNA4 manuals, LLVM's
// getPKFMACF16InlineEncoding, and the probes of a gfx1201 in a review of rocm-systems' pull request
// 14434. For gfx1250, "Common Instruction Fields" in the CDNA5 manual and LLVM's pull request
// 223035.
#include "sim/exec/lanes/alu/inline_constants.h"

#include "isa/encoding.h"
#include "sim/exec/lanes/alu/floats.h"

// Whether it is in both halves. Where VOP3P has op_sel for that, it is not.
static bool is_repeated(const Inst *inst, size_t index)
{
    switch (inst->op) {
    case OP_V_DOT2_F16_F16:
    case OP_V_DOT2_BF16_BF16:
        return true;
    case OP_V_DOT2_F32_BF16:
        return index < 2;
    case OP_V_DOT2_F32_F16:
    case OP_V_PK_FMA_F16:
        return inst->encoding != ENCODING_VOP3P;
    default:
        return false;
    }
}

static uint64_t float_constant(const Target *target, Op op, const Operand *operand)
{
    enum { LOW_HALF_OF_INVERSE_2PI = 0xf983 };
    // The f32, whose high half op_sel must choose.
    if (target_has(target, FEATURE_BF16_CONSTANTS_AS_F32) &&
        (operand->type == TYPE_BF16 || operand->type == TYPE_PACKED_BF16))
        return inline_float_bits(operand->code, TYPE_F32, 1);
    switch (op) {
    case OP_S_CVT_HI_F32_F16:
        return f16_from_float(float_of_bits((uint32_t)operand->value)) << 16;
    case OP_V_S_EXP_F16:
    case OP_V_S_LOG_F16:
    case OP_V_S_RCP_F16:
    case OP_V_S_RSQ_F16:
    case OP_V_S_SQRT_F16: // these see the low half of the f32
        return operand->code == CODE_INVERSE_2PI ? LOW_HALF_OF_INVERSE_2PI : 0;
    default:
        return operand->value;
    }
}

Operand ON_PATH(source_as_read)(const Target *target, const Inst *inst, size_t index)
{
    Operand operand = inst->src[index];
    if (operand.kind != OPERAND_CONSTANT || operand.code == CODE_LITERAL ||
        operand.code == CODE_LITERAL_64)
        return operand;
    if (target_has(target, FEATURE_REPEATS_CONSTANTS) && is_repeated(inst, index))
        operand.value = join_16((uint32_t)operand.value, (uint32_t)operand.value);
    else if (operand.code >= CODE_HALF && operand.code <= CODE_INVERSE_2PI)
        operand.value = float_constant(target, inst->op, &operand);
    return operand;
}
