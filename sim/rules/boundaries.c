// Sources: LLVM's SIInsertWaitcnts and SIMemoryLegalizer, and the "Memory Model" sections of its
// AMDGPUUsage.
#include "sim/rules/boundaries.h"

#include "sim/rules/lds_dma.h"
#include "sim/rules/scopes.h"

enum { MESSAGE_ID_MASK = 0xff };

static Role cache_role(const Inst *inst)
{
    if (inst->unit != UNIT_VMEM)
        return ROLE_OTHER;
    CacheOp op = inst->memory.cache_op;
    bool writes_back = op == CACHE_WRITE_BACK || op == CACHE_WRITE_BACK_INVALIDATE;
    return writes_back ? ROLE_WRITE_BACK : ROLE_INVALIDATE;
}

Role role_of(const CounterModel *model, const Inst *inst, Queue queue)
{
    if (!inst_is_memory(inst) || queue_guards_sources(queue))
        return ROLE_OTHER;
    if (inst_stores_async(inst))
        return ROLE_STORE_FROM_LDS;
    MemorySegment segment = inst->memory.segment;
    bool in_lds = segment == SEGMENT_LDS || is_lds_half(model, inst, queue);
    switch (inst->op) {
    case OP_LOAD:
    case OP_IMAGE_SAMPLE:
    case OP_IMAGE_BVH:
        return in_lds ? ROLE_LDS_READ : ROLE_READ;
    case OP_STORE:
    case OP_STORE_FROM_LDS:
    case OP_ATOMIC:
    case OP_GWS:
        if (segment == SEGMENT_SCRATCH)
            return ROLE_SCRATCH_WRITE;
        return in_lds ? ROLE_LDS_WRITE : ROLE_WRITE;
    case OP_LOAD_TO_LDS:
    case OP_TENSOR_LOAD:
        return ROLE_LOAD_TO_LDS;
    case OP_CACHE_CONTROL:
        return cache_role(inst);
    default:
        return ROLE_OTHER;
    }
}

// The jump itself waits for xcnt.
static bool may_cross_calls(Counter counter)
{
    return counter == COUNTER_STORE || counter == COUNTER_X || counter_is_asynchronous(counter);
}

Wait function_entry_wait(const CounterModel *model)
{
    Wait wait = wait_for_nothing();
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (!may_cross_calls(counter) && model->target->counter_max[counter] != 0)
            wait.limit[counter] = 0;
    return wait;
}

// Stores on a counter of their own may stay in flight, and nothing waits for an invalidate.
bool return_needs(const CounterModel *model, Queue queue, Role role)
{
    return !may_cross_calls(model->counter_of[queue]) && role != ROLE_INVALIDATE;
}

// LLVM pull request 178316 added this wait after buffer_wbl2.
bool follows_write_back(const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->memory.segment != SEGMENT_SCRATCH &&
           (inst->op == OP_STORE || inst->op == OP_ATOMIC);
}

// Atomics act where the device sees them, and leave nothing to write back.
bool leaves_data_to_release(const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->memory.segment != SEGMENT_SCRATCH &&
           (inst->op == OP_STORE || inst->op == OP_STORE_FROM_LDS || inst->op == OP_TENSOR_STORE);
}

bool write_back_releases(const Target *target, const Inst *inst, Unreleased *unreleased)
{
    if (inst->op != OP_CACHE_CONTROL || cache_role(inst) != ROLE_WRITE_BACK)
        return false;
    uint32_t scope = 1U << access_scope(target, inst);
    bool releases = (*unreleased & scope) != 0;
    *unreleased &= (Unreleased) ~(2 * scope - 1);
    return releases;
}

bool frees_scratch(const Target *target, const Inst *inst)
{
    return inst->op == OP_S_SENDMSG && target_has(target, FEATURE_DEALLOC_VGPRS) &&
           (inst->simm16 & MESSAGE_ID_MASK) == MESSAGE_DEALLOC_VGPRS;
}
