// Where garbage came from, and the findings that say so.
#pragma once

#include "sim/monitor/state.h"

enum { LOCATION_LDS = REG_COUNT, LOCATION_SCRATCH = 1 << 24, LOCATION_DEVICE = INT32_MAX };

// The wave's or its workgroup's first read of something undefined.
typedef struct {
    uint32_t inst;     // in the listing; NO_INST until it has been read
    uint32_t location; // a Reg, LDS or scratch plus an address of that MemorySpace, or the device
    uint64_t address;  // of the byte of device memory
    uint32_t stored;   // if a kernel had stored garbage to that byte, its StoredOrigin; else 0
    bool is_computed;  // arithmetic has been done on it, so it is not just being copied around
} ShadowOrigin;

// The origin of garbage that lies in device memory. It outlives the launch, and its code.
typedef struct {
    char *location;  // "v9", "LDS", "scratch" or an allocation's name
    uint64_t base;   // of that allocation, or 0
    bool is_private; // a register or scratch
    const char *target;
    Site read;
} StoredOrigin;

// Any number of threads may use it at once. Its numbers depend on them, but not what they lead to.
OriginTable *origin_table_new(void);
void origin_table_free(OriginTable *table);
void origin_table_forget(OriginTable *table, const Listing *listing);

// Its number in the table, which is not 0.
uint32_t origin_store(const MonitoredWave *wave, ShadowOrigin origin);
const StoredOrigin *origin_table_at(OriginTable *table, uint32_t number);

// Adds a note at the read.
void relate_stored_origin(Finding *finding, const StoredOrigin *origin);

// Libraries leave the private items past the end of a partial tile undefined, and work on them as
// on the rest, to no effect: a radix sort adds 0 to the counter of such an item's digit. Once one
// has decided a branch, EXEC or an address, the twin is no run that could happen, so that wave's
// private garbage is followed no further.
bool may_be_spare_item(const MonitoredWave *wave, ShadowOrigin origin);

// Reports that an undefined value reaches `inst`. `effect` is a phrase such as "decides a branch".
void report_undefined(MonitoredWave *wave, const Inst *inst, ShadowOrigin origin,
                      const char *effect);
// The same, unless it may be a spare item.
void report_undefined_choice(MonitoredWave *wave, const Inst *inst, ShadowOrigin origin,
                             const char *effect);
// The same, but it is an error for a value from device memory.
void report_undefined_address(MonitoredWave *wave, const Inst *inst, ShadowOrigin origin,
                              const char *effect);
