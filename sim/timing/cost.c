// The classes of VALU instructions are those that RDNA3 and RDNA4 report in thread traces, which
// agree with LLVM's SISchedule.td.
#include "sim/timing/cost.h"

#include "sim/rules/counters.h"
#include "sim/rules/matrix_passes.h"
#include "sim/timing/dependencies.h"

#include <string.h>

enum { HINT_NON_TEMPORAL = 1 };

typedef struct {
    const Device *device;
    CounterModel counters;
    bool shares_vector_cache;
    uint32_t lanes, turn;
} Pricing;

static bool has_type(const Inst *inst, OperandType type)
{
    return inst->dst[0].type == type || inst->src[0].type == type;
}

static bool is_f64_arithmetic(const Inst *inst)
{
    return has_type(inst, TYPE_F64) && inst->op != OP_V_CMP && inst->op != OP_V_CMP_CLASS;
}

static uint32_t f64_cycles(const Device *device, const Inst *inst)
{
    switch (inst->op) {
    case OP_V_RCP_F64:
    case OP_V_RSQ_F64:
    case OP_V_SQRT_F64:
        return device->valu.f64_transcendental_cycles;
    case OP_V_FMA_F64:
    case OP_V_MUL_F64:
    case OP_V_DIV_FMAS_F64:
    case OP_V_TRIG_PREOP_F64:
        return device->valu.f64_cycles;
    default:
        return device->valu.f64_add_cycles;
    }
}

// At the target's own wave size.
static uint32_t valu_cycles(const Pricing *pricing, const Inst *inst)
{
    const Device *device = pricing->device;
    if (is_f64_arithmetic(inst))
        return f64_cycles(device, inst);
    if (inst->flags & INST_TRANSCENDENTAL)
        return device->valu.transcendental_cycles;
    switch (inst->op) {
    case OP_V_MUL_LO_U32:
    case OP_V_MUL_HI_U32:
    case OP_V_MUL_HI_I32:
    case OP_V_MAD_CO_U64_U32:
    case OP_V_MAD_CO_I64_I32:
    case OP_V_QSAD_PK_U16_U8:
    case OP_V_MQSAD_PK_U16_U8:
    case OP_V_MQSAD_U32_U8:
        return device->valu.multiply_cycles;
    case OP_V_FMA_F32:
    case OP_V_DIV_FMAS_F32:
        return device->valu.fma_cycles;
    case OP_V_SWAP_B16:
    case OP_V_SWAP_B32:
    case OP_V_SWAPREL_B32:
    case OP_V_LSHLREV_B64:
    case OP_V_LSHRREV_B64:
    case OP_V_ASHRREV_I64:
        return device->valu.wide_cycles;
    default:
        return has_type(inst, TYPE_F64) || has_type(inst, TYPE_U64) || has_type(inst, TYPE_I64)
                   ? device->valu.wide_cycles
                   : pricing->turn;
    }
}

// RDNA runs a wave64 as two halves. From RDNA3 on, the second ALU that VOPD uses takes one of them.
static uint32_t passes_of(const Pricing *pricing, const Inst *inst)
{
    const Target *target = pricing->device->target;
    bool has_second_alu = target_has(target, FEATURE_DUAL_ISSUE) &&
                          (inst->op == OP_V_FMA_F32 || inst->op == OP_V_ADD_F32 ||
                           inst->op == OP_V_SUB_F32 || inst->op == OP_V_MUL_F32);
    return target_has(target, FEATURE_SIMD32) && pricing->lanes == 64 && !has_second_alu ? 2 : 1;
}

static uint16_t turns_of(const Pricing *pricing, uint32_t cycles)
{
    return (uint16_t)((cycles + pricing->turn - 1) / pricing->turn);
}

static void price_valu(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    const Device *device = pricing->device;
    uint32_t passes = passes_of(pricing, inst);
    uint32_t cycles = valu_cycles(pricing, inst) * passes;
    uint32_t latency = device->valu.latency + cycles - pricing->turn;
    cost->turns = turns_of(pricing, cycles);
    cost->busy = (uint16_t)(cost->turns * pricing->turn);
    if (is_f64_arithmetic(inst)) {
        latency = MAX(device->valu.f64_latency, cycles);
    } else if (inst->flags & INST_TRANSCENDENTAL) {
        latency = device->valu.transcendental_latency + cycles - cycles / passes;
        if (target_has(device->target, FEATURE_TRANSCENDENTAL_PIPE)) {
            cost->kind = COST_PAIRED;
            cost->pipe = PIPE_TRANSCENDENTAL;
            cost->busy = cost->valu_turns = (uint16_t)passes;
        }
    }
    cost->latency = (uint16_t)latency;
}

static uint32_t cycles_for_element(const Device *device, MatrixElement element)
{
    switch (element) {
    case MATRIX_F64:
        return device->matrix.f64_cycles;
    case MATRIX_F32:
        return device->matrix.f32_cycles;
    case MATRIX_FP8:
    case MATRIX_BF8:
    case MATRIX_I8:
        return device->matrix.bits8_cycles;
    case MATRIX_FP6:
    case MATRIX_BF6:
    case MATRIX_FP4:
    case MATRIX_I4:
        return device->matrix.bits4_cycles;
    default:
        return device->matrix.bits16_cycles;
    }
}

// Source: AMD's matrix instruction calculator. Products of several blocks run at the rate of f32.
static uint32_t matrix_cycles(const Device *device, const Inst *inst)
{
    const MatrixFields *matrix = &inst->matrix;
    if (matrix->d == MATRIX_F64)
        return matrix->m == 4 ? MIN(device->matrix.f64_cycles, 32) / 2 : device->matrix.f64_cycles;
    if (matrix->blocks > 1)
        return device->matrix.f32_cycles * matrix->m / 16;
    uint32_t cycles =
        MAX(cycles_for_element(device, matrix->a), cycles_for_element(device, matrix->b));
    if (mfma_is_slowed_by_8_bits(inst))
        cycles *= 2;
    return cycles * matrix->m / 16;
}

static void price_matrix(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    const Device *device = pricing->device;
    uint32_t cycles = MAX(matrix_cycles(device, inst), 1);
    bool holds_valu = device->matrix.valu_cycles == 0 || inst->matrix.a == MATRIX_F64 ||
                      (inst->matrix.a == MATRIX_F32 && device->matrix.f32_holds_valu);
    uint32_t shared = device->matrix.valu_cycles * (inst->op == OP_V_SMFMAC ? 2 : 1);
    cost->kind = COST_PAIRED;
    cost->pipe = PIPE_MATRIX;
    cost->turns = turns_of(pricing, cycles);
    cost->valu_turns = turns_of(pricing, holds_valu ? cycles : MIN(shared, cycles));
    cost->latency = (uint16_t)cycles;
}

// The address goes in, and the data in or out, through a port that two SIMDs share.
static void price_lds(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    const Device *device = pricing->device;
    uint32_t sent = 1 + inst->src[SRC_DATA].dwords + inst->src[SRC_DATA2].dwords;
    uint32_t dwords = MAX(sent, inst->dst[0].dwords);
    uint32_t dword_cycles = MAX(4 * pricing->lanes / device->lds.port_bytes, 1);
    // The device's latencies are those of one dword at the target's own wave size.
    uint32_t own_cycles = 4 * target_default_wave_size(device->target) / device->lds.port_bytes;
    uint32_t latency = sent > 1 ? device->lds.write_latency : device->lds.read_latency;
    cost->kind = COST_LDS;
    cost->turns = (uint16_t)(dwords * dword_cycles);
    cost->latency = (uint16_t)(latency - MIN(latency, MAX(own_cycles, 1) * MIN(sent, 2)));
}

static Policy policy_of(const Pricing *pricing, const Inst *inst)
{
    const Target *target = pricing->device->target;
    Scope scope = access_scope(target, inst);
    if (scope == SCOPE_WORKGROUP && pricing->shares_vector_cache &&
        !target_has(target, FEATURE_WORKGROUP_PROCESSORS))
        scope = SCOPE_CU;
    return (Policy){scope, target_has(target, FEATURE_TEMPORAL_HINTS)
                               ? inst->op != OP_ATOMIC && inst->memory.hint == HINT_NON_TEMPORAL
                               : (inst->memory.policy & POLICY_SLC) != 0};
}

static void price_control(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    uint32_t nop_mask = target_has(pricing->device->target, FEATURE_LONG_NOP) ? 0x7f : 0xf;
    cost->kind = COST_PLAIN;
    switch (inst->op) {
    case OP_WAIT:
        cost->kind = COST_WAIT;
        break;
    case OP_S_NOP:
        cost->busy = (uint16_t)(((inst->simm16 & nop_mask) + 1) * cost->busy);
        break;
    case OP_S_DELAY_ALU:
        cost->busy = 0;
        break;
    case OP_S_SETPRIO:
        cost->kind = COST_PRIORITY;
        break;
    default:
        break;
    }
}

static void price_scalar(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    const Device *device = pricing->device;
    bool is_float = has_type(inst, TYPE_F32) || has_type(inst, TYPE_F16);
    cost->latency = (uint16_t)(is_float ? device->salu.float_latency : device->salu.latency);
    cost->pipe = PIPE_SCALAR;
    if (inst->flow == FLOW_END) {
        cost->kind = COST_END;
    } else if (inst->flow != FLOW_NEXT) {
        cost->pipe = PIPE_BRANCH;
        // The replay adds the rest of a taken branch when it sees a jump.
        bool jumps_unseen =
            inst->flow == FLOW_BRANCH && inst->branch_target == inst->address + inst->size;
        uint32_t cycles = jumps_unseen ? device->branch.taken : device->branch.not_taken;
        cost->busy = (uint16_t)(turns_of(pricing, cycles) * pricing->turn);
    } else if (inst->op == OP_S_BARRIER || inst->op == OP_S_BARRIER_SIGNAL ||
               inst->op == OP_S_BARRIER_SIGNAL_ISFIRST || inst->op == OP_S_BARRIER_WAIT) {
        cost->kind = COST_BARRIER;
    } else if (inst->op == OP_S_SLEEP || inst->op == OP_S_SLEEP_VAR) {
        cost->kind = COST_SLEEP;
    } else if (cost->counters != 0) {
        cost->kind = COST_MESSAGE;
    } else if (inst->unit == UNIT_CONTROL) {
        price_control(pricing, inst, cost);
    }
}

static void price_counters(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    CounterEffect effect = counter_effect(&pricing->counters, inst, FLAT_MAY_TOUCH_LDS);
    cost->wait = inst->flow == FLOW_END ? (Wait){0} : effect.wait;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        cost->waits_on |= (cost->wait.limit[counter] != NO_WAIT) << counter;
        cost->counters |= (effect.increments[counter] != 0) << counter;
        cost->counter_step = MAX(cost->counter_step, effect.increments[counter]);
    }
}

static void price(const Pricing *pricing, const Inst *inst, Cost *cost)
{
    cost->inst = inst;
    cost->line = (uint32_t)(inst->address >> SCALAR_LINE_SHIFT);
    cost->busy = (uint16_t)pricing->turn;
    cost->turns = 1;
    price_counters(pricing, inst, cost);
    if (inst_is_matrix(inst)) {
        price_matrix(pricing, inst, cost);
    } else if (inst->unit == UNIT_VALU) {
        price_valu(pricing, inst, cost);
    } else if (inst->op == OP_GWS) {
        cost->kind = COST_GWS;
    } else if (inst->unit == UNIT_LDS) {
        price_lds(pricing, inst, cost);
    } else if (inst_is_memory(inst)) {
        cost->kind = inst->unit == UNIT_SMEM ? COST_SCALAR_MEMORY : COST_VECTOR_MEMORY;
        cost->policy = policy_of(pricing, inst);
    } else if (inst->unit == UNIT_EXPORT) {
        cost->kind = COST_MESSAGE;
    } else {
        price_scalar(pricing, inst, cost);
    }
}

Costs *costs_new(const Device *device, const Listing *listing)
{
    const Target *target = listing->isa.target;
    const Descriptor *descriptor = &listing->entry->descriptor;
    Pricing pricing = {.device = device,
                       .counters = counter_model(target, descriptor),
                       .shares_vector_cache = group_shares_vector_cache(target, descriptor),
                       .lanes = listing->isa.wave_size,
                       .turn = 1U << turn_shift_of(target)};
    Cost *costs = g_new0(Cost, listing->count);
    for (uint32_t i = 0; i < listing->count; i++) {
        costs[i].index = i;
        price(&pricing, &listing->insts[i], &costs[i]);
    }
    for (uint32_t i = listing->count; i-- > 0;) {
        bool is_followed = i + 1 < listing->count && costs[i + 1].line == costs[i].line;
        if (costs[i].kind == COST_ALU || costs[i].kind == COST_PLAIN)
            costs[i].alu_run = 1 + (is_followed ? costs[i + 1].alu_run : 0);
    }
    find_dependencies(device, costs, listing->count);
    Costs *table = g_new(Costs, 1);
    *table = (Costs){.of = costs,
                     .count = listing->count,
                     .is_reached = g_new0(bool, listing->count / COST_RUN + 1)};
    for (uint32_t i = 0; i < listing->count; i++)
        table->sets_priority |= costs[i].kind == COST_PRIORITY;
    return table;
}

Cost *costs_next_reached(const Costs *costs, uint32_t index)
{
    const bool *from = costs->is_reached + index / COST_RUN;
    const bool *run = memchr(from, true, costs->count / COST_RUN + 1 - index / COST_RUN);
    if (run != NULL)
        index = MAX(index, (uint32_t)(run - costs->is_reached) * COST_RUN);
    return run != NULL && index < costs->count ? &costs->of[index] : NULL;
}

static void settle(Cost *cost)
{
    Tally *tally = &cost->tally;
    for (uint32_t stall = 1; stall < BRIEF_STALLS; stall++)
        if (cost->brief_stalls[stall] > 0)
            stalls_add(&tally->stalls, stall, cost->brief_stalls[stall]);
    tally->hits = cost->brief_stalls[0];
    for (uint32_t bucket = 0; bucket < tally->stalls.size; bucket++)
        tally->hits += tally->stalls.counts[bucket];
    tally->cycles[STATE_ISSUE] = tally->hits * cost->busy;
}

void costs_settle(Costs *costs)
{
    FOR_EACH_REACHED (cost, costs)
        settle(cost);
}

void costs_reset(Costs *costs)
{
    FOR_EACH_REACHED (cost, costs) {
        g_free(cost->tally.stalls.counts);
        cost->tally = (Tally){0};
        memset(cost->brief_stalls, 0, sizeof cost->brief_stalls);
    }
    memset(costs->is_reached, false, costs->count / COST_RUN + 1);
}

void costs_free(Costs *costs)
{
    costs_reset(costs);
    g_free(costs->is_reached);
    g_free(costs->of);
    g_free(costs);
}
