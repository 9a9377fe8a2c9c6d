// Instructions that move data between lanes, or that swap registers.
#include "sim/exec/lanes/alu/binders.h"
#include "sim/exec/lanes/alu/rows.h"
#include "sim/exec/lanes/alu/scalar_source.h"

typedef struct {
    ScalarSource scalars[3]; // of the sources that are not vectors
} CrossLane;

// The permlanes keep these in op_sel.
enum { FETCH_INACTIVE = 1 << 0, BOUND_CONTROL = 1 << 1 };

static uint32_t scalar_of(const Wave *wave, const Step *step, OperandSlot slot)
{
    const CrossLane *op = step->operands;
    return read_scalar_32(wave, &op->scalars[slot]);
}

static const uint32_t *first_source(const Wave *wave, const Step *step)
{
    return indexed_source_rows(wave, &step->inst->src[0], gpr_index(wave, SLOT_SRC0));
}

static void read_lane(Wave *wave, const Step *step, uint32_t lane)
{
    uint32_t value = operand_is_vector(&step->inst->src[0])
                         ? first_source(wave, step)[lane & (wave->layout.lanes - 1)]
                         : scalar_of(wave, step, SLOT_SRC0);
    write_scalar_32(wave, scalar_destination(&step->inst->dst[0]), value);
}

static void v_readlane_b32(Wave *wave, const Step *step)
{
    read_lane(wave, step, scalar_of(wave, step, SLOT_SRC1));
}

static void v_readfirstlane_b32(Wave *wave, const Step *step)
{
    uint64_t exec = wave_exec(wave);
    read_lane(wave, step, exec == 0 ? 0 : trailing_zeros(exec));
}

static void v_writelane_b32(Wave *wave, const Step *step)
{
    uint32_t *row = indexed_rows(wave, &step->inst->dst[0], gpr_index(wave, SLOT_DST));
    uint32_t lane = scalar_of(wave, step, SLOT_SRC1) & (wave->layout.lanes - 1);
    if (row != NULL)
        row[lane] = scalar_of(wave, step, SLOT_SRC0);
}

// Returns the lanes that are to be written.
static uint64_t permute(const Wave *wave, uint32_t *to, const uint32_t *row,
                        const uint8_t from[MAX_LANES], uint32_t controls)
{
    uint64_t exec = wave_exec(wave);
    uint64_t readable = controls & FETCH_INACTIVE ? lanes_below(wave->layout.lanes) : exec;
    uint64_t served = gather_row(to, row, from, readable, wave->layout.lanes);
    return controls & BOUND_CONTROL ? exec : exec & served;
}

static void permute_to_destination(Wave *wave, const Step *step, const uint8_t from[MAX_LANES],
                                   uint32_t controls)
{
    uint32_t moved[MAX_LANES];
    uint64_t written = permute(wave, moved, first_source(wave, step), from, controls);
    write_row(wave_vector(wave, step->inst->dst[0].reg), moved, written, UINT32_MAX,
              wave->layout.lanes);
}

static void v_permlane16_b32(Wave *wave, const Step *step)
{
    const Inst *inst = step->inst;
    bool crosses = inst->op == OP_V_PERMLANEX16_B32 || inst->op == OP_V_PERMLANEX16_VAR_B32;
    uint64_t selects = join_32(scalar_of(wave, step, SLOT_SRC1), scalar_of(wave, step, SLOT_SRC2));
    const uint32_t *own_selects =
        operand_is_vector(&inst->src[1]) ? wave_vector(wave, inst->src[1].reg) : NULL;
    uint8_t from[MAX_LANES] = {0};
    for (uint32_t lane = 0; lane < wave->layout.lanes; lane++) {
        uint64_t select = own_selects != NULL ? own_selects[lane] : selects >> 4 * (lane % 16);
        from[lane] = ((lane & ~15U) ^ (crosses ? 16 : 0)) + select % 16;
    }
    permute_to_destination(wave, step, from, inst->alu.op_sel);
}

// The lane that another reads, in groups of `width`. One with nothing to read keeps its own value.
static uint32_t partner_in_group(Op op, uint32_t lane, uint32_t amount, uint32_t width)
{
    uint32_t index = lane & (width - 1), first = lane - index;
    switch (op) {
    case OP_V_PERMLANE_BCAST_B32:
        return first + (amount & (width - 1));
    case OP_V_PERMLANE_UP_B32:
        return amount <= index ? lane - amount : lane;
    case OP_V_PERMLANE_DOWN_B32:
        return amount < width - index ? lane + amount : lane;
    default: // xor may reach into an earlier group
        return (lane ^ amount) < first + width ? lane ^ amount : lane;
    }
}

// The result is undefined unless the width is a power of two that divides the wave.
static void v_permlane_in_groups(Wave *wave, const Step *step)
{
    uint32_t lanes = wave->layout.lanes, amount = scalar_of(wave, step, SLOT_SRC1);
    uint32_t width = MIN(scalar_of(wave, step, SLOT_SRC2), lanes);
    uint8_t from[MAX_LANES] = {0};
    for (uint32_t lane = 0; lane < lanes; lane++)
        from[lane] = partner_in_group(step->inst->op, lane, amount, width) & (lanes - 1);
    permute_to_destination(wave, step, from, FETCH_INACTIVE);
}

static void pair_lanes(uint8_t from[MAX_LANES], uint32_t distance)
{
    for (uint32_t lane = 0; lane < MAX_LANES; lane++)
        from[lane] = lane ^ distance;
}

static void v_permlane64_b32(Wave *wave, const Step *step)
{
    if (wave->layout.lanes != MAX_LANES)
        return;
    uint8_t from[MAX_LANES];
    pair_lanes(from, 32);
    permute_to_destination(wave, step, from, FETCH_INACTIVE);
}

// Swaps the odd groups of lanes of the destination with the even groups of the source.
static void v_permlane_swap_b32(Wave *wave, const Step *step)
{
    const Inst *inst = step->inst;
    bool swaps_rows = inst->op == OP_V_PERMLANE16_SWAP_B32;
    uint64_t even = swaps_rows ? 0x0000ffff0000ffff : 0x00000000ffffffff;
    uint8_t from[MAX_LANES];
    pair_lanes(from, swaps_rows ? 16 : 32);
    uint32_t *dst = wave_vector(wave, inst->dst[0].reg), *src = wave_vector(wave, inst->src[0].reg);
    uint32_t to_dst[MAX_LANES], to_src[MAX_LANES];
    // The CDNA5 manual's, which is the one in wave32, always reads inactive lanes.
    uint32_t lanes = wave->layout.lanes;
    uint32_t controls = lanes == MAX_LANES ? inst->alu.op_sel : FETCH_INACTIVE;
    uint64_t written = permute(wave, to_dst, src, from, controls);
    permute(wave, to_src, dst, from, controls);
    write_row(dst, to_dst, written & ~even, UINT32_MAX, lanes);
    write_row(src, to_src, written & even, UINT32_MAX, lanes);
}

static void v_swap(Wave *wave, const Step *step)
{
    const Inst *inst = step->inst;
    uint32_t src_index = gpr_index(wave, SLOT_SRC0), dst_index = gpr_index(wave, SLOT_DST);
    if (inst->op == OP_V_SWAPREL_B32) {
        src_index = low_bits(wave->scalars[REG_M0], 10);
        dst_index = low_bits(wave->scalars[REG_M0] >> 16, 10);
    }
    uint32_t *src = indexed_rows(wave, &inst->src[0], src_index);
    uint32_t *dst = indexed_rows(wave, &inst->dst[0], dst_index);
    if (src == NULL || dst == NULL)
        return;
    bool swaps_halves = inst->op == OP_V_SWAP_B16;
    uint32_t bits = swaps_halves ? 0xffff : UINT32_MAX;
    uint32_t src_shift = swaps_halves && (inst->src[0].modifiers & MODIFIER_OP_SEL) != 0 ? 16 : 0;
    uint32_t dst_shift = swaps_halves && (inst->dst[0].modifiers & MODIFIER_OP_SEL) != 0 ? 16 : 0;
    for (uint64_t rest = wave_exec(wave); rest != 0; rest &= rest - 1) {
        uint32_t lane = trailing_zeros(rest);
        uint32_t difference = (src[lane] >> src_shift ^ dst[lane] >> dst_shift) & bits;
        src[lane] ^= difference << src_shift;
        dst[lane] ^= difference << dst_shift;
    }
}

static StepHandler handler_of(const Inst *inst, uint32_t lanes)
{
    bool reads_vector = operand_is_vector(&inst->src[0]);
    bool writes_vector = operand_is_vector(&inst->dst[0]);
    bool moves_vector = reads_vector && writes_vector;
    switch (inst->op) {
    case OP_V_READLANE_B32:
        return v_readlane_b32;
    case OP_V_READFIRSTLANE_B32:
        return v_readfirstlane_b32;
    case OP_V_WRITELANE_B32:
        return writes_vector && !reads_vector ? v_writelane_b32 : NULL;
    case OP_V_PERMLANE16_B32:
    case OP_V_PERMLANEX16_B32:
    case OP_V_PERMLANE16_VAR_B32:
    case OP_V_PERMLANEX16_VAR_B32:
        return moves_vector ? v_permlane16_b32 : NULL;
    case OP_V_PERMLANE64_B32:
        return moves_vector ? v_permlane64_b32 : NULL;
    case OP_V_PERMLANE_BCAST_B32:
    case OP_V_PERMLANE_UP_B32:
    case OP_V_PERMLANE_DOWN_B32:
    case OP_V_PERMLANE_XOR_B32:
        return moves_vector ? v_permlane_in_groups : NULL;
    case OP_V_PERMLANE16_SWAP_B32:
        return moves_vector ? v_permlane_swap_b32 : NULL;
    case OP_V_PERMLANE32_SWAP_B32:
        return moves_vector && lanes == MAX_LANES ? v_permlane_swap_b32 : NULL;
    case OP_V_SWAP_B16:
    case OP_V_SWAP_B32:
    case OP_V_SWAPREL_B32:
        return moves_vector ? v_swap : NULL;
    default:
        return NULL;
    }
}

bool ON_PATH(bind_cross_lane)(Binder *binder, Step *step)
{
    static const Operand ABSENT;
    const Inst *inst = step->inst;
    step->run = handler_of(inst, binder->layout.lanes);
    if (step->run == NULL)
        return false;
    CrossLane *op = binder_allocate(binder, sizeof *op);
    step->operands = op;
    for (size_t i = 0; i < G_N_ELEMENTS(op->scalars); i++) {
        const Operand *operand = operand_is_vector(&inst->src[i]) ? &ABSENT : &inst->src[i];
        if (!ON_PATH(bind_scalar_source)(binder, operand, &op->scalars[i]))
            return false;
    }
    return true;
}
