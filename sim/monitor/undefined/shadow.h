// The deltas of a workgroup's LDS or of a wave's scratch, a byte at a time.
#pragma once

#include "sim/monitor/undefined/doubts.h"

// The deltas of what an access moves, laid out as Access.data.
typedef struct {
    uint32_t of[MAX_ACCESS_DWORDS][MAX_LANES];
    Origin origin;
} Cargo;

// Of memory that was never written.
Shadow *shadow_new(uint32_t bytes);
void shadow_free(Shadow *shadow);

// Whether any byte of the part has a delta.
bool shadow_doubts(const Shadow *shadow, const AccessPart *part);

// `reader` is the instruction's index in the listing.
void shadow_read(const Shadow *shadow, const AccessPart *part, uint32_t reader, Cargo *cargo);
void shadow_write(Shadow *shadow, const AccessPart *part, const Cargo *cargo);

// For a write of defined values.
void shadow_settle(Shadow *shadow, const AccessPart *part);
