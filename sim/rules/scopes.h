// How far a memory access reaches through the caches.
#pragma once

#include "sim/model/program.h"

typedef enum {
    SCOPE_CU,
    SCOPE_WORKGROUP, // past the cache of one CU, for a workgroup that spans several
    SCOPE_DEVICE,
    SCOPE_SYSTEM
} Scope;

// What the cache bits of a load, store, atomic or cache operation ask for.
Scope access_scope(const Target *target, const Inst *inst);

// Whether it is an atomic on global memory, or bypasses a cache that other waves do not share.
bool access_synchronises(const Target *target, const Inst *inst);

// Whether all waves of a workgroup reach memory through one in-order vector cache.
bool group_shares_vector_cache(const Target *target, const Descriptor *descriptor);
