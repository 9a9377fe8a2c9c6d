// Resolves the operands, modifiers and modes of a lanewise instruction.
#include "isa/encoding.h"
#include "sim/exec/lanes/alu/binders.h"
#include "sim/exec/lanes/alu/floats.h"
#include "sim/exec/lanes/alu/inline_constants.h"
#include "sim/exec/lanes/alu/lanewise.h"

enum { SDWA_PAD, SDWA_SIGN_EXTEND };

// Some bits of a dword.
typedef struct {
    uint32_t position, width;
} BitRange;

static LaneOp find_operation(const Target *target, const Inst *inst)
{
    static const LaneOp *const TABLES[] = {
        ON_PATH(bitwise_operations),    ON_PATH(integer_operations),
        ON_PATH(float_operations),      ON_PATH(transcendental_operations),
        ON_PATH(min_max_operations),    ON_PATH(division_operations),
        ON_PATH(conversion_operations), ON_PATH(dot_operations),
        ON_PATH(small_float_operations)};
    if (inst->op == OP_V_CMP || inst->op == OP_V_CMP_CLASS || inst->op == OP_S_CMP)
        return ON_PATH(comparison)(inst);
    LaneOp operation = ON_PATH(rdna_dot)(target, inst->op);
    if (operation.function == NULL)
        operation = ON_PATH(e5m3_conversion)(target, inst);
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES) && operation.function == NULL; i++)
        operation = TABLES[i][inst->op];
    return operation;
}

static uint32_t width_of(DataType type)
{
    bool is_half = type == DATA_U16 || type == DATA_I16 || type == DATA_F16 || type == DATA_BF16;
    return type == DATA_B8 ? 8 : is_half ? 16 : 32;
}

static bool is_float(DataType type)
{
    return type == DATA_F16 || type == DATA_F32 || type == DATA_F64;
}

static BitRange sdwa_span(uint32_t select)
{
    if (select >= SDWA_DWORD)
        return (BitRange){0, 32};
    return select >= SDWA_WORD_0 ? (BitRange){16 * (select - SDWA_WORD_0), 16}
                                 : (BitRange){8 * select, 8};
}

static BitRange source_span(const Inst *inst, size_t index, DataType type, bool is_high)
{
    if (inst->alu.variant == VARIANT_SDWA && index < 2) {
        BitRange span = sdwa_span(inst->alu.sdwa.src_sel[index]);
        return (BitRange){span.position, MIN(span.width, width_of(type))};
    }
    // The conversions with a scale as their second source take op_sel as it is.
    if (type == DATA_B8)
        return (BitRange){8 * (inst->src[1].kind == OPERAND_NONE ? inst->alu.byte_select % 4U
                                                                 : inst->alu.op_sel % 4U),
                          8};
    return (BitRange){width_of(type) == 16 && is_high ? 16 : 0, width_of(type)};
}

static BitField source_field(BitRange span, DataType type, uint32_t modifiers)
{
    // It becomes a float by moving to the high half.
    if (type == DATA_BF16)
        return (BitField){16 - span.position, 0, modifiers & MODIFIER_ABS ? 0x7fff0000 : 0xffff0000,
                          modifiers & MODIFIER_NEG ? SIGN_32 : 0};
    uint32_t width = width_of(type), sign = 1U << (width - 1);
    bool is_signed = type == DATA_I16;
    uint32_t kept = is_signed ? 32 : width;
    if (span.width < width && (modifiers & MODIFIER_SEXT) == 0)
        kept = span.width;
    BitField field = {32 - span.position - span.width, 32 - span.width, low_bits(UINT32_MAX, kept),
                      0};
    if (modifiers & MODIFIER_ABS)
        field.keep &= ~sign;
    if (modifiers & MODIFIER_NEG)
        field.flip = is_signed ? -sign : sign;
    return field;
}

// The modifiers of a source as one half sees them: in the places of the low half's.
static uint32_t source_modifiers(const Inst *inst, size_t index, uint32_t traits, size_t half)
{
    uint32_t modifiers = inst->src[index].modifiers;
    if ((traits & OWN_MODIFIERS) != 0 && index < 2)
        return 0;
    // On the addend of a dot product, neg_hi is abs ("Packed Math").
    if ((traits & OWN_MODIFIERS) != 0 && (modifiers & MODIFIER_NEG_HI) != 0)
        return modifiers | MODIFIER_ABS;
    if (inst->op == OP_V_PK_MOV_B32)
        return inst->src[half].modifiers;
    if (half == 0)
        return modifiers;
    return (modifiers & MODIFIER_NEG_HI ? MODIFIER_NEG : 0) |
           (modifiers & MODIFIER_OP_SEL_HI ? MODIFIER_OP_SEL : 0);
}

// Those that the lane function of a dot product applies to a factor.
static uint32_t factor_modifiers(const Inst *inst, size_t index)
{
    uint32_t modifiers = inst->src[index].modifiers;
    // These have no op_sel for their factors, and one neg for both halves.
    if (inst->op == OP_V_DOT2_F16_F16 || inst->op == OP_V_DOT2_BF16_BF16)
        modifiers = (modifiers & MODIFIER_ABS) | MODIFIER_OP_SEL_HI |
                    (modifiers & MODIFIER_NEG ? MODIFIER_NEG | MODIFIER_NEG_HI : 0);
    return modifiers;
}

static const uint32_t *broadcast(Binder *binder, const LaneSource *source)
{
    size_t lanes = binder->layout.lanes;
    uint32_t *rows =
        binder_allocate(binder, (is_64_bit(source->type) ? 2 : 1) * lanes * sizeof *rows);
    spread_scalar(rows, source, source->scalar.constant, lanes);
    return rows;
}

static bool bind_source(Binder *binder, Lanewise *op, const LaneOp *operation, size_t index,
                        size_t half)
{
    const Inst *inst = op->inst;
    // v_pk_mov_b32 takes each half from a source of its own.
    Operand operand = ON_PATH(source_as_read)(binder->isa.target, inst,
                                              inst->op == OP_V_PK_MOV_B32 ? half : index);
    LaneSource *source = &op->sources[half][index];
    DataType type = operation->sources[index];
    if (type == DATA_NONE || type == DATA_MASK) {
        const LaneSource *first = &op->sources[half][0];
        *source = (LaneSource){.constant = first->constant, .offset = first->offset, .type = type};
        return type == DATA_NONE || ON_PATH(bind_scalar_source)(binder, &operand, &op->mask);
    }
    uint32_t modifiers = source_modifiers(inst, index, op->traits, half);
    bool is_high = (modifiers & MODIFIER_OP_SEL) != 0 || inst->op == OP_S_CVT_HI_F32_F16;
    if (type == DATA_MIX)
        type = (modifiers & MODIFIER_OP_SEL_HI) == 0 ? DATA_F32
               : operand.type == TYPE_BF16           ? DATA_BF16
                                                     : DATA_F16;
    source->type = type;
    // "Scalar Constants with Packed Math" in the CDNA5 manual: one dword serves both halves.
    bool is_pair = operand_is_vector(&operand) ||
                   !target_has(binder->isa.target, FEATURE_PACKED_SCALAR_REPEATS);
    source->first_dword = (op->traits & PACKED) != 0 && width_of(type) == 32 && is_high && is_pair;
    source->field = source_field(source_span(inst, index, type, is_high), type, modifiers);
    // These apply abs and neg to both halves.
    if (inst->op == OP_V_CVT_PK_FP8_F16 || inst->op == OP_V_CVT_PK_BF8_F16) {
        source->field.keep &= source->field.keep >> 16 | 0xffff0000;
        source->field.flip |= source->field.flip >> 16;
    }

    if (operand_is_vector(&operand)) {
        source->kind = FROM_VECTOR;
        source->offset = vector_offset(binder->layout, operand.reg + source->first_dword);
        source->has_field =
            type != DATA_WIDE && (source->field.right != 0 || source->field.flip != 0 ||
                                  source->field.keep != UINT32_MAX);
        return operand.dwords >= (type == DATA_WIDE ? operation->wide_source_dwords
                                  : is_64_bit(type) ? 2
                                                    : 1 + source->first_dword);
    }
    source->kind = FROM_SCALAR;
    if (type == DATA_WIDE || !ON_PATH(bind_scalar_source)(binder, &operand, &source->scalar))
        return false;
    if (source->scalar.low == REG_NULL) {
        source->constant = broadcast(binder, source);
        source->kind = FROM_CONSTANT;
    }
    return true;
}

static void bind_placement(Lanewise *op)
{
    const Inst *inst = op->inst;
    BitRange span = {0, op->traits & PACKED ? 32 : width_of(op->result)};
    uint32_t unused = (inst->flags & INST_KEEPS_HALF) != 0 || (op->traits & KEEPS_HALF) != 0
                          ? SDWA_PRESERVE
                          : SDWA_PAD;
    uint32_t width = span.width;
    if (inst->alu.variant == VARIANT_SDWA && (op->traits & KEEPS_HALF) == 0 &&
        !is_64_bit(op->result)) {
        span = sdwa_span(inst->alu.sdwa.dst_sel);
        unused = inst->alu.sdwa.dst_unused;
    } else if (width == 8) {
        span.position = 8 * ((inst->alu.op_sel >> 2 | inst->alu.byte_select) & 3);
        unused = SDWA_PRESERVE;
    } else if (width == 16 && ((inst->dst[0].modifiers & MODIFIER_OP_SEL) != 0 ||
                               (op->traits & WRITES_HIGH_HALF) != 0)) {
        span.position = 16;
        unused = SDWA_PRESERVE;
    }
    uint32_t filled = low_bits(UINT32_MAX, MIN(span.width, width)) << span.position;
    bool extends = unused == SDWA_SIGN_EXTEND && span.width < 32;
    op->placement = (BitField){32 - span.width, 32 - span.width - span.position,
                               extends ? UINT32_MAX : filled, 0};
    op->written_bits =
        unused == SDWA_PRESERVE ? low_bits(UINT32_MAX, span.width) << span.position : UINT32_MAX;
    op->is_placed = filled != UINT32_MAX;
}

static bool bind_destinations(const Binder *binder, Lanewise *op, const LaneOp *operation)
{
    const Inst *inst = op->inst;
    const Operand *dst = &inst->dst[0];
    op->is_scalar = inst->unit == UNIT_SALU || (op->result != DATA_NONE && !operand_is_vector(dst));
    if (op->is_scalar) {
        op->flags_to = op->result == DATA_NONE ? REG_SCC : scalar_destination(dst);
        return true;
    }
    op->flags_to = scalar_destination(&inst->dst[op->result != DATA_NONE]);
    op->flags_to_exec = (inst->flags & INST_CMPX) != 0;
    if (op->result == DATA_NONE)
        return true;
    op->offset = vector_offset(binder->layout, dst->reg);
    bind_placement(op);
    bool has_two_rows =
        is_64_bit(op->result) || ((op->traits & PACKED) != 0 && width_of(op->result) == 32);
    return dst->dwords >= (op->result == DATA_WIDE ? operation->wide_result_dwords
                           : has_two_rows          ? 2
                                                   : 1);
}

static void bind_mode(const Binder *binder, Lanewise *op)
{
    const Target *target = binder->isa.target;
    uint32_t inputs = KEEP_INPUT_32 | KEEP_INPUT_16_64,
             outputs = KEEP_OUTPUT_32 | KEEP_OUTPUT_16_64;
    if ((op->traits & ROUNDS) == 0)
        op->mode_cleared |= ROUNDING_32 | ROUNDING_16_64;
    if (op->traits & FLUSHES)
        op->mode_cleared |=
            op->result == DATA_F32 ? KEEP_INPUT_32 | KEEP_OUTPUT_32 : inputs | outputs;
    // LLVM's SIISelLowering on v_dot2_f32_f16, and "Packed Math" in the CDNA2 manual.
    if ((op->traits & FLOAT_DOT) != 0 && target_has(target, FEATURE_DOT_FLUSHES_F32))
        op->mode_cleared |= KEEP_INPUT_32 | KEEP_OUTPUT_32;
    if (op->traits & KEEPS_INPUTS)
        op->mode_set |= inputs;
    // LLVM's supportsMinMaxDenormModes.
    if (op->traits & SELECTS)
        op->mode_set |= outputs | (target_has(target, FEATURE_MIN_MAX_FLUSHES) ? 0 : inputs);
    // Without those bits, clamp makes a NaN zero, and omod always applies.
    if (!target_has(target, FEATURE_CLAMP_AND_IEEE_MODES)) {
        op->mode_cleared |= MODE_IEEE;
        op->mode_set |= MODE_DX10_CLAMP;
        op->omod_is_unconditional = true;
    }
    op->initial_mode = binder->initial_mode;
    op->watched_mode = ~(op->mode_cleared | op->mode_set | MODE_VSKIP);
    op->env.mode = effective_mode(op, binder->initial_mode);
}

bool ON_PATH(bind_lanewise)(Binder *binder, Step *step)
{
    const Inst *inst = step->inst;
    const Target *target = binder->isa.target;
    LaneOp operation = find_operation(target, inst);
    if (operation.function == NULL)
        return false;

    Lanewise *op = binder_allocate(binder, sizeof *op);
    // LLVM's FeatureIntClamp.
    bool saturates = inst->alu.clamp && operation.saturating != NULL &&
                     target_has(target, FEATURE_INTEGER_CLAMP);
    op->inst = inst;
    op->function = saturates ? operation.saturating : operation.function;
    op->result = operation.result;
    op->traits = operation.traits;
    op->omod = is_float(op->result) ? inst->alu.omod : 0;
    // "Output Operand Modifiers" in the CDNA5 manual: the bf16 transcendentals ignore clamp.
    bool can_clamp = is_float(op->result) ||
                     (op->result == DATA_BF16 && (inst->flags & INST_TRANSCENDENTAL) == 0);
    op->clamps = can_clamp && inst->alu.clamp && (op->traits & OWN_MODIFIERS) == 0;
    op->env = (LaneEnv){.lanes = binder->layout.lanes,
                        .control = operation.control | inst->alu.compare | inst->alu.truth_table |
                                   inst->alu.scale_select << SCALE_SELECT_SHIFT,
                        .modifiers = factor_modifiers(inst, 0) | factor_modifiers(inst, 1) << 8,
                        .target = target};
    bind_mode(binder, op);

    Operand vcc = {.kind = op->traits & READS_VCC ? OPERAND_REGISTER : OPERAND_NONE,
                   .reg = REG_VCC_LO,
                   .dwords = 2};
    if (!ON_PATH(bind_scalar_source)(binder, &vcc, &op->mask) ||
        !bind_destinations(binder, op, &operation))
        return false;
    for (size_t half = 0; half < (op->traits & PACKED ? 2 : 1); half++)
        for (size_t index = 0; index < LANE_OP_SOURCES; index++)
            if (!bind_source(binder, op, &operation, index, half))
                return false;
    if (inst->alu.variant == VARIANT_DPP16 || inst->alu.variant == VARIANT_DPP8) {
        op->dpp = ON_PATH(bind_dpp)(binder, inst);
        if (op->dpp == NULL || op->sources[0][0].kind != FROM_VECTOR || op->result == DATA_WIDE ||
            op->sources[0][0].type == DATA_WIDE)
            return false;
    }
    step->run = ON_PATH(lanewise_handler)(op);
    step->operands = op;
    return true;
}
