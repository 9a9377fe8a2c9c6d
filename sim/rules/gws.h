// The global wave sync unit: 64 counters, each a barrier or a semaphore for the whole device.
// Source: "Global Wave Sync" and the DS_GWS instructions in AMD's RDNA2 and RDNA3 manuals.
#pragma once

#include "isa/inst.h"

enum { GWS_RESOURCES = 64 };

typedef enum {
    GWS_INIT,
    GWS_BARRIER,
    GWS_SEMA_V,
    GWS_SEMA_BR,
    GWS_SEMA_P,
    GWS_SEMA_RELEASE_ALL
} GwsOperation;

GwsOperation gws_operation(const Inst *inst);

// The manuals leave open which bits of M0 count. LLVM's selection of these puts the base in 21:16.
static inline uint32_t gws_resource(const Inst *inst, uint32_t m0)
{
    return ((m0 >> 16) + (uint32_t)inst->memory.offset) % GWS_RESOURCES;
}

// Those that send a value take it from the first active lane, and run as lane 0 if there is none.
// The others then do nothing.
static inline bool gws_sends_value(GwsOperation operation)
{
    return operation == GWS_INIT || operation == GWS_BARRIER || operation == GWS_SEMA_BR;
}

static inline bool gws_may_wait(GwsOperation operation)
{
    return operation == GWS_BARRIER || operation == GWS_SEMA_P;
}

// Updates a resource's counter. `waiting` includes a wave that this instruction has queued. Returns
// how many of them go on, the oldest first.
uint32_t gws_count(GwsOperation operation, uint32_t value, uint32_t waiting, uint32_t *counter);
