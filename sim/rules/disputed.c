#include "sim/rules/disputed.h"

#include "sim/rules/scopes.h"

enum { OLD_MESSAGE_ID_MASK = 0xf, MESSAGE_GS_DONE = 3 };

// SIGfx12CacheControl::insertWaitsBeforeSystemScopeStore. An atomic store gets no such wait, and
// is encoded alike.
static bool is_system_store(const Target *target, const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->op == OP_STORE &&
           access_scope(target, inst) == SCOPE_SYSTEM;
}

// A message shares a counter with scalar loads, but is no access.
static bool is_outside_lds(const CounterModel *model, const Inst *pending, Queue queue)
{
    Counter counter = model->counter_of[queue];
    return pending != NULL && counter != COUNTER_LGKM && counter != COUNTER_EXP &&
           queue != QUEUE_MESSAGE && role_of(model, pending, queue) != ROLE_INVALIDATE;
}

// SIInsertWaitcnts::generateWaitcntInstBefore, for this and the next two.
static bool ends_geometry(G_GNUC_UNUSED const Target *target, const Inst *inst)
{
    return (inst->op == OP_S_SENDMSG || inst->op == OP_S_SENDMSGHALT) &&
           (inst->simm16 & OLD_MESSAGE_ID_MASK) == MESSAGE_GS_DONE;
}

static bool is_store_on_vmcnt(const CounterModel *model, const Inst *pending, Queue queue)
{
    return pending != NULL && model->counter_of[queue] == COUNTER_VM &&
           role_of(model, pending, queue) == ROLE_WRITE;
}

// The acquire sequences of SIMemoryLegalizer too: the cache could refill before the flag is seen.
static bool invalidates_vector_cache(G_GNUC_UNUSED const Target *target, const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->op == OP_CACHE_CONTROL &&
           inst->memory.cache_op != CACHE_WRITE_BACK;
}

static bool may_read_flag(const CounterModel *model, const Inst *pending, Queue queue)
{
    return pending != NULL && model->counter_of[queue] == COUNTER_VM &&
           pending->dst[0].kind != OPERAND_NONE && access_synchronises(model->target, pending);
}

static bool is_always_gds(G_GNUC_UNUSED const Target *target, const Inst *inst)
{
    return inst->op == OP_GWS || inst->op == OP_DS_ORDERED_COUNT;
}

static bool is_gds(G_GNUC_UNUSED const CounterModel *model, G_GNUC_UNUSED const Inst *pending,
                   Queue queue)
{
    return queue == QUEUE_GDS;
}

// SIGfx12CacheControl::finalizeStore: the replay of an earlier access would repeat the atomic.
static bool is_vector_atomic(G_GNUC_UNUSED const Target *target, const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->op == OP_ATOMIC;
}

// Section 8.5.1 of the CDNA5 manual.
static bool is_scalar_prefetch(G_GNUC_UNUSED const Target *target, const Inst *inst)
{
    return inst->unit == UNIT_SMEM && inst->op == OP_PREFETCH;
}

// Their descriptions in the CDNA5 manual.
static bool sleeps_for_ever(G_GNUC_UNUSED const Target *target, const Inst *inst)
{
    return (inst->op == OP_S_SLEEP || inst->op == OP_S_MONITOR_SLEEP) && inst->simm16 >> 15;
}

static bool may_be_replayed(G_GNUC_UNUSED const CounterModel *model,
                            G_GNUC_UNUSED const Inst *pending, Queue queue)
{
    return queue_is_replay(queue);
}

static const DisputedWait waits[] = {
    {is_system_store, is_outside_lds, CERTAINTY_DISPUTED, FAMILY(GFX12),
     "a store of system scope issues while another access is in flight"},
    {ends_geometry, is_store_on_vmcnt, CERTAINTY_DISPUTED, FAMILIES(GFX6, GFX10_3),
     "the geometry shader says that it is done while a store is in flight"},
    {invalidates_vector_cache, may_read_flag, CERTAINTY_DISPUTED, ALL_FAMILIES,
     "the cache is invalidated while a load that may be the flag of an acquire is in flight"},
    {is_always_gds, is_gds, CERTAINTY_HABITUAL, ALL_FAMILIES,
     "this issues while another GDS operation is in flight"},
    {is_vector_atomic, may_be_replayed, CERTAINTY_DISPUTED, FAMILY(GFX1250),
     "an atomic issues while an earlier access may still be replayed"},
    {is_scalar_prefetch, may_be_replayed, CERTAINTY_DISPUTED, FAMILY(GFX1250),
     "a scalar prefetch issues while an earlier access may still be replayed"},
    {sleeps_for_ever, may_be_replayed, CERTAINTY_CERTAIN, FAMILY(GFX1250),
     "the wave sleeps for ever while an access may still be replayed"},
};

const DisputedWait *disputed_wait_before(const Target *target, const Inst *inst)
{
    for (size_t i = 0; inst->unit != UNIT_VALU && i < G_N_ELEMENTS(waits); i++)
        if (target_in(target, waits[i].families) && waits[i].applies_to(target, inst))
            return &waits[i];
    return NULL;
}
