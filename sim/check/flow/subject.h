// One function under analysis, and what every pass needs to know of it.
#pragma once

#include "sim/check/callees.h"
#include "sim/check/graph/graph.h"
#include "sim/check/values/lds.h"
#include "sim/rules/boundaries.h"

// What the pass over paths found at a step, on all its visits.
typedef struct {
    Span span;
    bool is_visited;
    bool may_touch_lds; // a FLAT address derives from the aperture
} StepRecord;

typedef struct {
    const Graph *graph;
    const Program *program;
    const Function *function;
    Callees *callees;
    CounterModel counters;
    bool pedantic, is_callable;
    bool loads_to_lds;
    bool sees_aperture;     // it has a FLAT access, and can make an address that points to LDS
    bool has_foreign_flat;  // it has a FLAT access whose address may point anywhere
    bool indexes_registers; // through M0
    uint8_t most_marks;     // more asyncmarks than this after a load make no difference
    Valuation valuation;    // its terms are NULL until values are followed
    StepRecord *records;    // by step; NULL unless addresses have been followed
} Subject;

void subject_init(Subject *subject, const Graph *graph, Callees *callees, bool is_callable,
                  bool pedantic);
void subject_clear(Subject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

// Whether a hazard can hide from a pass that follows no values.
static inline bool subject_needs_values(const Subject *subject)
{
    return subject->loads_to_lds || subject->sees_aperture || subject->indexes_registers;
}

// How to take a FLAT address that is not known to derive from the aperture.
typedef enum { FLAT_ASSUMED_GLOBAL, FLAT_ASSUMED_ANYWHERE } FlatAssumption;

// An instruction about to issue.
typedef struct {
    const Inst *inst;
    uint32_t step;              // NO_INDEX at the end of the code, where inst is what lies last
    Exit exit;                  // of the block, at its last instruction
    FlatReach reach;            // of a FLAT access
    bool touches_lds;           // only in a function that loads to LDS
    Span span;                  // if so
    const Registers *registers; // NULL where values are not followed
} Moment;

static inline bool inst_is_flat(const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->memory.segment == SEGMENT_FLAT &&
           inst->op != OP_CACHE_CONTROL;
}

// With registers, it also fills the step's record. Without, it reads that.
Moment subject_moment(const Subject *subject, const Block *block, uint32_t step,
                      const Registers *registers, FlatAssumption flats);

// For the empty block that stands for the end of the code.
Moment subject_end(const Subject *subject, const Block *block);
