// What must have retired where control or data passes to someone else: at the entry and return of
// a function, at the end of a shader part, and after a cache write-back.
#pragma once

#include "sim/rules/claims.h"

// What a pending operation does to memory.
typedef enum {
    ROLE_OTHER, // exports, messages, permutes, scalar cache operations
    ROLE_READ,  // of global or scratch memory, by either unit
    ROLE_WRITE, // likewise; atomics too
    ROLE_SCRATCH_WRITE,
    ROLE_LDS_READ,
    ROLE_LDS_WRITE, // atomics too
    ROLE_LOAD_TO_LDS,
    ROLE_WRITE_BACK,
    ROLE_INVALIDATE,
    ROLE_STORE_FROM_LDS // an asynchronous one, which has yet to read LDS
} Role;

// The queue says which half of a FLAT access is meant.
Role role_of(const CounterModel *model, const Inst *inst, Queue queue);

static inline bool role_is_transfer(Role role)
{
    return role == ROLE_LOAD_TO_LDS || role == ROLE_STORE_FROM_LDS;
}

// The callee waits: a caller may leave a load to any register in flight. This covers them all.
Wait function_entry_wait(const CounterModel *model);

// Whether a function must retire such an operation before it returns.
bool return_needs(const CounterModel *model, Queue queue, Role role);

// The end of a shader part needs every claim to be gone, and has no function of its own.

// Whether inst needs each pending ROLE_WRITE_BACK retired: it may be the flag of a release.
bool follows_write_back(const Inst *inst);

// Bit N: a store has been made, by this wave or by one that met it at a barrier, and no write-back
// of Scope N has followed.
typedef uint8_t Unreleased;
enum { UNRELEASED_AT_ALL_SCOPES = 0xf };

bool leaves_data_to_release(const Inst *inst);

// Whether inst is a write-back that has something to write. It updates the set.
bool write_back_releases(const Target *target, const Inst *inst, Unreleased *unreleased);

enum { MESSAGE_DEALLOC_VGPRS = 3 }; // of s_sendmsg, with FEATURE_DEALLOC_VGPRS

// Whether inst frees the wave's scratch, and so needs each ROLE_SCRATCH_WRITE complete: retired, or
// read back by a load that has retired, since a wave's accesses to one address keep their order.
bool frees_scratch(const Target *target, const Inst *inst);

typedef enum {
    SCALAR_CACHE_UNTOUCHED,
    SCALAR_CACHE_DIRTIED,
    SCALAR_CACHE_FLUSHED
} ScalarCacheEffect;

// The scalar cache keeps stores until s_dcache_wb, which must come before the wave ends. One with
// glc writes through ("Scalar Memory Operations" in the Vega and CDNA3 manuals).
static inline ScalarCacheEffect scalar_cache_effect(const Inst *inst)
{
    if (inst->unit != UNIT_SMEM || (inst->op != OP_STORE && inst->op != OP_CACHE_CONTROL))
        return SCALAR_CACHE_UNTOUCHED;
    if (inst->op == OP_STORE)
        return inst->memory.policy & POLICY_GLC ? SCALAR_CACHE_UNTOUCHED : SCALAR_CACHE_DIRTIED;
    return inst->memory.cache_op == CACHE_SCALAR_WRITE_BACK ? SCALAR_CACHE_FLUSHED
                                                            : SCALAR_CACHE_UNTOUCHED;
}
