// Which queues each instruction joins. Sources: the "Data dependency resolution" chapters of
// AMD's ISA manuals, LLVM's SIInsertWaitcnts and Mesa's aco_insert_waitcnt.
#include "sim/rules/counters.h"

#include "sim/rules/lds_dma.h"

#include <string.h>

enum { FIRST_POSITION_EXPORT = 12, LAST_POSITION_EXPORT = 16, FIRST_PARAMETER_EXPORT = 32 };

Wait wait_for_nothing(void)
{
    Wait wait;
    memset(wait.limit, NO_WAIT, sizeof wait.limit);
    return wait;
}

CounterModel counter_model(const Target *target, const Descriptor *descriptor)
{
    bool split = target_has(target, FEATURE_SPLIT_COUNTERS);
    return (CounterModel){.target = target,
                          .mem_ordered = descriptor->mem_ordered ||
                                         !target_has(target, FEATURE_MEM_ORDERED_MODE),
                          .counter_of = {
                              [QUEUE_VMEM] = COUNTER_VM,
                              [QUEUE_STORE] = COUNTER_STORE,
                              [QUEUE_SAMPLE] = split ? COUNTER_SAMPLE : COUNTER_VM,
                              [QUEUE_BVH] = split ? COUNTER_BVH : COUNTER_VM,
                              [QUEUE_FLAT_VM] = COUNTER_VM,
                              [QUEUE_FLAT_LDS] = COUNTER_LGKM,
                              [QUEUE_LDS] = COUNTER_LGKM,
                              [QUEUE_GDS] = COUNTER_LGKM,
                              [QUEUE_SCALAR] = split ? COUNTER_KM : COUNTER_LGKM,
                              [QUEUE_MESSAGE] = split ? COUNTER_KM : COUNTER_LGKM,
                              [QUEUE_POSITION_EXPORT] = COUNTER_EXP,
                              [QUEUE_PARAMETER_EXPORT] = COUNTER_EXP,
                              [QUEUE_OTHER_EXPORT] = COUNTER_EXP,
                              [QUEUE_GDS_SOURCES] = COUNTER_EXP,
                              [QUEUE_STORE_SOURCES] = COUNTER_EXP,
                              [QUEUE_PARAMETER_LOAD] = COUNTER_EXP,
                              [QUEUE_ASYNC_LOAD] = COUNTER_ASYNC,
                              [QUEUE_ASYNC_STORE] = COUNTER_ASYNC,
                              [QUEUE_TENSOR] = COUNTER_TENSOR,
                              [QUEUE_VECTOR_REPLAY] = COUNTER_X,
                              [QUEUE_SCALAR_REPLAY] = COUNTER_X,
                          }};
}

// Counters do not wrap: an instruction that would overflow one stalls (RDNA4 manual, 5.7).
static void join_by(const CounterModel *model, CounterEffect *effect, Queue queue,
                    uint8_t increment)
{
    Counter counter = model->counter_of[queue];
    effect->queues[effect->queue_count++] = (uint8_t)queue;
    effect->increments[counter] = increment;
    effect->waits = true;
    wait_tighten(&effect->wait, counter, (uint32_t)model->target->counter_max[counter] - increment);
}

static void join(const CounterModel *model, CounterEffect *effect, Queue queue)
{
    join_by(model, effect, queue, 1);
}

static bool only_writes(const Inst *inst)
{
    return inst->op == OP_STORE || inst->op == OP_STORE_FROM_LDS ||
           (inst->op == OP_ATOMIC && inst->dst[0].kind == OPERAND_NONE);
}

static Queue store_queue(const CounterModel *model)
{
    return target_has(model->target, FEATURE_STORE_COUNTER) ? QUEUE_STORE : QUEUE_VMEM;
}

static Queue vector_memory_queue(const CounterModel *model, const Inst *inst)
{
    bool split = target_has(model->target, FEATURE_SPLIT_COUNTERS);
    if (only_writes(inst))
        return store_queue(model);
    if (model->mem_ordered && !split)
        return QUEUE_VMEM;
    if (inst->op == OP_IMAGE_BVH)
        return QUEUE_BVH;
    bool samples = inst->src[SRC_SAMPLER].kind != OPERAND_NONE ||
                   (split && (inst->memory.flags & MEMORY_MSAA_LOAD));
    return samples ? QUEUE_SAMPLE : QUEUE_VMEM;
}

// The older invalidates get no credit: LLVM does not count them, and no manual says that it may.
static void count_cache_control(const CounterModel *model, const Inst *inst, CounterEffect *effect)
{
    CacheOp op = inst->memory.cache_op;
    if (op == CACHE_INVALIDATE)
        join(model, effect, QUEUE_VMEM);
    else if (op == CACHE_WRITE_BACK || op == CACHE_WRITE_BACK_INVALIDATE)
        join(model, effect, store_queue(model));
}

// Before gfx10 the half with no work may fall early, so it keeps no place in any order. That is
// LLVM's view. Its early releases, and newer ACO, count a global access among the LDS ones.
static void count_flat(const CounterModel *model, const Inst *inst, FlatReach reach,
                       CounterEffect *effect)
{
    if (target_has(model->target, FEATURE_ORDERED_FLAT)) {
        join(model, effect, vector_memory_queue(model, inst));
        join(model, effect, QUEUE_LDS);
    } else if (reach == FLAT_TO_GLOBAL) {
        join(model, effect, QUEUE_VMEM);
        join(model, effect, QUEUE_LDS);
        effect->is_lds_place_disputed = true;
    } else {
        join(model, effect, QUEUE_FLAT_VM);
        join(model, effect, QUEUE_FLAT_LDS);
    }
}

// Sections 10.8 and 10.11.1 of the CDNA5 manual: asynchronous loads and stores retire in an order
// each, and tensor operations in one. A prefetch counts nowhere (10.5).
static void count_vector_memory(const CounterModel *model, const Inst *inst, FlatReach reach,
                                CounterEffect *effect)
{
    if (inst->op == OP_CACHE_CONTROL) {
        count_cache_control(model, inst, effect);
    } else if (inst->op == OP_PREFETCH) {
        return;
    } else if (inst_moves_tensor(inst)) {
        join(model, effect, QUEUE_TENSOR);
    } else if (inst->memory.flags & MEMORY_ASYNC) {
        join(model, effect, only_writes(inst) ? QUEUE_ASYNC_STORE : QUEUE_ASYNC_LOAD);
    } else if (inst->memory.segment == SEGMENT_FLAT) {
        count_flat(model, inst, reach, effect);
    } else {
        join(model, effect, vector_memory_queue(model, inst));
        if (target_has(model->target, FEATURE_STORE_DATA_ON_EXPCNT) &&
            (inst->op == OP_STORE || inst->op == OP_ATOMIC))
            join(model, effect, QUEUE_STORE_SOURCES);
    }
}

static void count_data_share(const CounterModel *model, const Inst *inst, CounterEffect *effect)
{
    if (inst->op == OP_PARAMETER_LOAD) {
        join(model, effect, QUEUE_PARAMETER_LOAD);
    } else if (inst->memory.segment == SEGMENT_GDS) {
        join(model, effect, QUEUE_GDS);
        join(model, effect, QUEUE_GDS_SOURCES);
    } else if (inst->op == OP_DS_ASYNC_BARRIER_ARRIVE) {
        join(model, effect, QUEUE_ASYNC_LOAD);
    } else if (inst->op != OP_DS_NOP) {
        join(model, effect, QUEUE_LDS);
    }
}

static Queue export_queue(const Inst *inst)
{
    uint32_t target = inst->export.target;
    if (target >= FIRST_PARAMETER_EXPORT)
        return QUEUE_PARAMETER_EXPORT;
    bool is_position = target >= FIRST_POSITION_EXPORT && target <= LAST_POSITION_EXPORT;
    return is_position ? QUEUE_POSITION_EXPORT : QUEUE_OTHER_EXPORT;
}

static void count_scalar(const CounterModel *model, const Inst *inst, CounterEffect *effect)
{
    switch (inst->op) {
    case OP_S_SENDMSG:
    case OP_S_SENDMSGHALT:
    case OP_S_SENDMSG_RTN_B32:
    case OP_S_SENDMSG_RTN_B64:
        join(model, effect, QUEUE_MESSAGE);
        break;
    case OP_S_BARRIER_SIGNAL_ISFIRST:
    case OP_S_GET_BARRIER_STATE:
        join(model, effect, QUEUE_SCALAR);
        break;
    case OP_S_BARRIER_LEAVE: // its description in the CDNA5 manual
        if (target_in(model->target, FAMILY(GFX1250)))
            join(model, effect, QUEUE_SCALAR);
        break;
    default:
        break;
    }
}

// LLVM pull requests 198823 and 188527.
static bool waits_for_translation(const Inst *inst)
{
    return inst->flow != FLOW_NEXT || inst_arrives_at_barrier(inst) ||
           inst->op == OP_S_BARRIER_WAIT || inst->op == OP_S_SENDMSG ||
           inst->op == OP_S_SET_VGPR_MSB;
}

// LLVM neither waits for the sources of an asynchronous transfer, nor counts one.
static void count_replay(const CounterModel *model, const Inst *inst, CounterEffect *effect)
{
    bool accesses = inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_ATOMIC;
    if (accesses && inst->unit != UNIT_LDS) {
        join(model, effect, inst->unit == UNIT_SMEM ? QUEUE_SCALAR_REPLAY : QUEUE_VECTOR_REPLAY);
    } else if (waits_for_translation(inst)) {
        effect->waits = true;
        wait_tighten(&effect->wait, COUNTER_X, 0);
    }
}

CounterEffect counter_effect(const CounterModel *model, const Inst *inst, FlatReach reach)
{
    bool waits = (inst->flags & INST_WAITS) != 0;
    CounterEffect effect = {.wait = waits ? inst->wait : wait_for_nothing(), .waits = waits};
    switch ((Unit)inst->unit) {
    case UNIT_SMEM:
        if (inst->op != OP_PREFETCH)
            join_by(model, &effect, QUEUE_SCALAR, inst->dst[0].dwords > 1 ? 2 : 1);
        break;
    case UNIT_VMEM:
        count_vector_memory(model, inst, reach, &effect);
        break;
    case UNIT_LDS:
        count_data_share(model, inst, &effect);
        break;
    case UNIT_EXPORT:
        join(model, &effect, export_queue(inst));
        break;
    case UNIT_CONTROL:
    case UNIT_SALU:
        count_scalar(model, inst, &effect);
        break;
    default:
        break;
    }
    if (model->target->counter_max[COUNTER_X] != 0)
        count_replay(model, inst, &effect);
    return effect;
}
