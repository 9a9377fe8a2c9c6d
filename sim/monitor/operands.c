// Source: "GPR Indexing" in AMD's ISA manuals.
#include "sim/monitor/operands.h"

enum { INDEXED_SOURCES = 3, SPLIT_INDEX_MASK = 0x3ff, MODE_INDEX_MASK = 0xff, MODE_ENABLES = 12 };

typedef struct {
    uint32_t source[INDEXED_SOURCES], destination;
} Offsets;

static Offsets offsets_of(const Wave *state, const Inst *inst)
{
    uint32_t m0 = state->scalars[REG_M0];
    switch (inst->op) {
    case OP_S_MOVRELS_B32:
    case OP_S_MOVRELS_B64:
    case OP_V_MOVRELS_B32:
        return (Offsets){{m0}, 0};
    case OP_S_MOVRELD_B32:
    case OP_S_MOVRELD_B64:
    case OP_V_MOVRELD_B32:
        return (Offsets){{0}, m0};
    case OP_V_MOVRELSD_B32:
        return (Offsets){{m0}, m0};
    case OP_S_MOVRELSD_2_B32:
    case OP_V_MOVRELSD_2_B32:
    case OP_V_SWAPREL_B32:
        return (Offsets){{m0 & SPLIT_INDEX_MASK}, m0 >> 16 & SPLIT_INDEX_MASK};
    default:
        break;
    }
    Offsets offsets = {0};
    for (uint32_t i = 0; i < INDEXED_SOURCES; i++)
        if ((m0 >> (MODE_ENABLES + i) & 1) && operand_is_vector(&inst->src[i]))
            offsets.source[i] = m0 & MODE_INDEX_MASK;
    if ((m0 >> (MODE_ENABLES + INDEXED_SOURCES) & 1) && operand_is_vector(&inst->dst[0]))
        offsets.destination = m0 & MODE_INDEX_MASK;
    return offsets;
}

static uint32_t end_of_file(const Wave *state, Reg reg)
{
    if (!reg_is_vector(reg))
        return REG_VCC_LO;
    return reg >= REG_A0 ? REG_A0 + state->layout.agprs : REG_V0 + state->layout.vgprs;
}

// An operand that the index takes out of range uses no register that matters.
static void move_operand(const Wave *state, Operand *operand, uint32_t offset)
{
    if (operand->kind != OPERAND_REGISTER || offset == 0)
        return;
    if ((uint64_t)operand->reg + offset + operand->dwords <= end_of_file(state, operand->reg))
        operand->reg = (Reg)(operand->reg + offset);
    else
        *operand = (Operand){.kind = OPERAND_NONE};
}

// Each range follows the operands that named it.
static uint8_t move_ranges(const RegRange *ranges, uint32_t count, const Operand *listed,
                           const Operand *moved, uint32_t operands, RegRange *result, uint32_t room)
{
    uint8_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_named = false;
        for (uint32_t k = 0; k < operands; k++) {
            if (listed[k].kind != OPERAND_REGISTER || listed[k].reg != ranges[i].first)
                continue;
            is_named = true;
            if (moved[k].kind == OPERAND_REGISTER && total < room)
                result[total++] = (RegRange){moved[k].reg, ranges[i].count, ranges[i].use};
        }
        if (!is_named && total < room)
            result[total++] = ranges[i];
    }
    return total;
}

const Inst *resolve_indexing(const Wave *state, const Inst *inst, Inst *copy)
{
    bool is_in_mode = (state->mode & MODE_GPR_INDEXING) && inst->unit == UNIT_VALU;
    if (!is_in_mode && !(inst->flags & INST_INDEXED))
        return inst;
    Offsets offsets = offsets_of(state, inst);
    *copy = *inst;
    for (uint32_t i = 0; i < INDEXED_SOURCES; i++)
        move_operand(state, &copy->src[i], offsets.source[i]);
    move_operand(state, &copy->dst[0], offsets.destination);
    if (inst->op == OP_V_SWAPREL_B32) {
        copy->dst[1] = copy->src[0];
        copy->src[1] = copy->dst[0];
    }
    copy->read_count = move_ranges(inst->reads, inst->read_count, inst->src, copy->src,
                                   INDEXED_SOURCES, copy->reads, INST_MAX_READS);
    copy->write_count = move_ranges(inst->writes, inst->write_count, inst->dst, copy->dst, 2,
                                    copy->writes, INST_MAX_WRITES);
    return copy;
}

uint32_t operand_dword(const Wave *state, const Operand *operand, uint32_t dword, uint32_t lane)
{
    if (operand->kind == OPERAND_CONSTANT)
        return (uint32_t)(operand->value >> (dword % 2 * 32));
    if (operand->kind != OPERAND_REGISTER || operand->reg == REG_NULL)
        return 0;
    Reg reg = (Reg)(operand->reg + dword);
    return reg_is_vector(reg) ? wave_vector(state, reg)[lane] : state->scalars[reg];
}

uint32_t selected_lane(const Wave *state, const Inst *inst)
{
    if (inst->op != OP_V_READFIRSTLANE_B32)
        return operand_dword(state, &inst->src[1], 0, 0) % state->layout.lanes;
    uint64_t exec = wave_exec(state);
    return exec != 0 ? (uint32_t)__builtin_ctzll(exec) : 0;
}

static bool fetches_inactive_lanes(const Inst *inst)
{
    if (inst->unit == UNIT_LDS)
        return inst->op == OP_DS_BPERMUTE_FI_B32;
    bool is_dpp = inst->unit == UNIT_VALU && !inst_is_matrix(inst) &&
                  (inst->alu.variant == VARIANT_DPP16 || inst->alu.variant == VARIANT_DPP8);
    return !is_dpp || inst->alu.dpp.fetch_inactive;
}

uint64_t lanes_used(const Wave *state, const Inst *inst, RegRange range)
{
    if (inst->op == OP_V_READLANE_B32 || inst->op == OP_V_WRITELANE_B32 ||
        inst->op == OP_V_READFIRSTLANE_B32)
        return UINT64_C(1) << selected_lane(state, inst);
    if ((range.use & USE_OTHER_LANES) && fetches_inactive_lanes(inst))
        return lanes_below(state->layout.lanes);
    return wave_exec(state);
}
