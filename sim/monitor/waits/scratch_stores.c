#include "sim/monitor/waits/scratch_stores.h"

#include "sim/monitor/operands.h"

typedef struct {
    uint32_t time;
    uint32_t start, end;   // of its first lane's private bytes
    uint32_t read_back_at; // the time of the first load of them since, or 0
} ScratchStore;

static uint64_t lanes_in_scratch(const Access *access)
{
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < access->part_count; i++)
        if (access->parts[i].space == SPACE_SCRATCH)
            lanes |= access->parts[i].lanes;
    return lanes;
}

static uint32_t private_address(const Wave *state, const Inst *inst, uint32_t lane)
{
    return operand_dword(state, &inst->src[SRC_ADDRESS], 0, lane) +
           operand_dword(state, &inst->src[SRC_BASE], 0, lane) + (uint32_t)inst->memory.offset;
}

static bool has_retired(const MonitoredWave *wave, Queue queue, uint32_t time)
{
    return time != 0 && time <= wave->epoch.at[EPOCH_RETIRED + queue];
}

void scratch_stores_follow(MonitoredWave *wave, const Wave *state, const Access *access)
{
    const Inst *inst = access->inst;
    uint64_t lanes = lanes_in_scratch(access);
    if (lanes == 0)
        return;
    if (wave->scratch_stores == NULL)
        wave->scratch_stores = g_array_new(FALSE, FALSE, sizeof(ScratchStore));
    GArray *stores = wave->scratch_stores;
    while (stores->len > 0 &&
           has_retired(wave, QUEUE_STORE, g_array_index(stores, ScratchStore, 0).time))
        g_array_remove_index(stores, 0);
    uint32_t start = private_address(state, inst, (uint32_t)__builtin_ctzll(lanes));
    ScratchStore fresh = {time_of(wave) + 1, start, start + inst->memory.bytes, 0};
    if (inst->op != OP_LOAD)
        g_array_append_val(stores, fresh);
    for (uint32_t i = 0; inst->op == OP_LOAD && i < stores->len; i++) {
        ScratchStore *store = &g_array_index(stores, ScratchStore, i);
        if (store->read_back_at == 0 && store->start < fresh.end && fresh.start < store->end)
            store->read_back_at = fresh.time;
    }
}

bool scratch_store_is_pending(const MonitoredWave *wave, const InFlightOp *operation, Queue queue)
{
    const GArray *stores = wave->scratch_stores;
    for (uint32_t i = 0; queue == QUEUE_STORE && stores != NULL && i < stores->len; i++) {
        const ScratchStore *store = &g_array_index(stores, ScratchStore, i);
        if (store->time == operation->time)
            return !has_retired(wave, QUEUE_VMEM, store->read_back_at);
    }
    return false;
}
