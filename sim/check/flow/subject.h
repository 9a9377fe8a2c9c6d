// One function under analysis, and what every pass needs to know of it.
#pragma once

#include "sim/check/callees.h"
#include "sim/check/check.h"
#include "sim/check/values/lds.h"
#include "sim/check/values/origins.h"
#include "sim/rules/disputed.h"

// What the pass over paths found at a step, on all its visits.
typedef struct {
    Span span;
    bool is_visited;
} StepRecord;

// How a pass takes what the code leaves open. Each doubts more than the one before.
typedef enum {
    ASSUME_BEST,   // what is wrong even so is an error
    ASSUME_WORST,  // an unknown FLAT address is in LDS, and what may be skipped is not counted
    ASSUME_NOTHING // nor is a FLAT address presumed global
} Assumption;

typedef struct {
    const Graph *graph;
    const Program *program;
    const Function *function;
    Callees *callees;
    CounterModel counters;
    bool pedantic, assumes_no_repair, is_callable;
    bool loads_to_lds, frees_scratch, has_disputed_wait;
    bool stores_before_barrier; // so a barrier may hand this wave another's stores to release
    bool is_uncalled;           // a function that none of its file's kernels calls
    bool has_other_waves;       // the workgroup may have
    bool waits_for_marks;       // it has a wait_asyncmark
    bool has_unknown_flat, has_presumed_flat, may_skip;
    uint8_t most_marks;   // more asyncmarks than this after a load make no difference
    Modes *modes;         // by step; NULL if every instruction runs as it is written
    uint8_t *flat_places; // FlatPlace, by step; NULL without a FLAT access
    Valuation valuation;  // its terms are NULL until values are followed
    StepRecord *records;  // by step; NULL unless addresses have been followed
} Subject;

void subject_init(Subject *subject, const Graph *graph, Callees *callees, bool is_callable,
                  const CheckOptions *options);
void subject_clear(Subject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

// Whether passes under the assumption differ from those under the one before it.
static inline bool subject_depends_on(const Subject *subject, Assumption assumption)
{
    return assumption == ASSUME_BEST ||
           (assumption == ASSUME_WORST ? subject->has_unknown_flat || subject->may_skip
                                       : subject->has_presumed_flat);
}

static inline bool subject_needs_addresses(const Subject *subject)
{
    return subject->loads_to_lds || subject->frees_scratch;
}

static inline FlatPlace subject_flat_place(const Subject *subject, uint32_t step)
{
    return subject->flat_places != NULL && step != NO_INDEX ? subject->flat_places[step]
                                                            : FLAT_PLACE_GLOBAL;
}

// An instruction about to issue.
typedef struct {
    const Inst *inst;             // with the least index applied, if M0 moves its registers
    uint32_t step;                // NO_INDEX at the end of the code, where inst is what lies last
    Exit exit;                    // of the block, at its last instruction
    FlatReach reach;              // of a FLAT access
    bool is_skipped;              // for certain
    bool is_uncounted;            // it may be skipped, so it retires nothing
    bool touches_lds;             // only in a function that loads to LDS
    bool touches_scratch;         // only in one that frees it
    Span span;                    // if either
    const Registers *registers;   // NULL where values are not followed
    const DisputedWait *disputed; // or NULL
    uint32_t open_count;
    IndexReach open[MAX_INDEXED_OPERANDS]; // the operands whose index is not known
} Moment;

// With registers, it also fills the step's record. Without, it reads that. `indexed` is room for
// the instruction.
void subject_moment(const Subject *subject, const Block *block, uint32_t step,
                    const Registers *registers, Assumption assumption, Moment *moment,
                    Inst *indexed);

// For the empty block that stands for the end of the code.
Moment subject_end(const Subject *subject, const Block *block);

// What the instruction does to the counters, as far as that can be relied on.
CounterEffect moment_effect(const Subject *subject, const Moment *moment);
