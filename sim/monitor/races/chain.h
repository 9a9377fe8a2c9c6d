// Whether an earlier access is certain to come before the one that a wave is making, and if not,
// which link of the chain between them is missing.
#pragma once

#include "sim/monitor/races/history.h"
#include "sim/monitor/watch.h"

// In the order of the chain.
typedef enum {
    LINK_ORDER, // no barrier or flag at all
    LINK_WAIT,  // for the earlier access
    LINK_SCALAR_WRITE_BACK,
    LINK_WRITE_BACK,
    LINK_WRITE_BACK_WAIT,
    LINK_OUTER_INVALIDATE,
    LINK_FIRST_INVALIDATE,
    LINK_SCALAR_INVALIDATE,
    LINK_INVALIDATE_ORDER, // disputed: the first cache was invalidated before the outer one
    LINK_CU_MODE_WAIT,     // disputed: LLVM waits, but did not always
    LINK_UNKNOWN,          // the budget ran out
    LINK_NONE
} Link;

typedef struct {
    Link missing;
    const Inst *handover; // the earlier wave's barrier or flag, if there is one
} Gap;

// One part of the instruction that a wave has just issued.
typedef struct {
    WaveWatch *wave;
    const Facts *facts;
    const Access *access;
    const AccessPart *part;
    bool in_lds;
    Record record; // without its bytes and its flag
    GArray *races; // Race: those that it is the first to meet
} Visit;

// `needs_data` if the visit reads what the recorded access wrote through its caches.
Gap chain_gap(const Visit *visit, const Record *record, bool needs_data);

static inline const Facts *record_facts(const CodeFacts *code, const Record *record)
{
    return &code->of[record->inst];
}

// The queue from which a wait must retire it.
static inline Queue record_queue(const CodeFacts *code, const Record *record, bool in_lds)
{
    const Facts *facts = record_facts(code, record);
    return issue_of(facts, record->flat_reach)->effect.queues[in_lds && inst_is_flat(facts->inst)];
}

static inline bool is_scalar(const Facts *facts)
{
    return facts->inst->unit == UNIT_SMEM;
}

static inline bool same_wave(const Record *a, const Record *b)
{
    return a->group == b->group && a->wave == b->wave;
}

// Whether an LDS access at this progress of its wave is out of the way of all that follow.
static inline bool lds_access_is_done(const Progress *progress, const Record *record, Queue queue)
{
    return progress->at[MARK_RETIRED + queue] >= record->time ||
           (queue == QUEUE_LDS && progress->at[MARK_SENT] >= record->time);
}
