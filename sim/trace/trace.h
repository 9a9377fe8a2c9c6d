// A trace: a timed run with its code and findings, so that it can be viewed with no other file.
// docs/trace-format.md describes the file.
#pragma once

#include "sim/model/finding.h"
#include "sim/model/listing.h"
#include "sim/model/timeline.h"

// Traces store the order.
typedef enum {
    KIND_VALU,
    KIND_MATRIX,
    KIND_SALU,
    KIND_VMEM,
    KIND_LDS,
    KIND_SMEM,
    KIND_EXPORT,
    KIND_BRANCH,
    KIND_WAIT,
    KIND_BARRIER,
    KIND_OTHER,
    KIND_COUNT
} InstKind;

// In these records a text that is not known is empty, and a line is 0. Every text is one line of
// valid UTF-8 without control characters.
typedef struct {
    const char *text;
    const char *function; // the one that starts here
    const char *source_file, *source_text;
    uint64_t address;
    uint32_t line; // in the assembly
    uint32_t source_line;
    uint32_t target; // the index that it branches to, or NO_INST
    uint32_t kind;   // InstKind
    Wait wait;
} TraceInst;

typedef struct {
    const char *message;
    uint32_t inst; // or NO_INST
} TraceRelated;

typedef struct {
    const char *rule, *message, *fix;
    uint32_t severity; // Severity
    uint32_t inst;     // or NO_INST
    uint64_t cycles;   // what an over-wait cost
    GArray *related;   // TraceRelated
} TraceFinding;

typedef struct {
    const char *kernel, *target, *file;
    const char *counter_names[COUNTER_COUNT]; // empty for one that the target lacks
    GArray *code;                             // TraceInst, by Issue.inst
    GArray *findings;                         // TraceFinding, the gravest first
    Timeline *timeline;
    GStringChunk *strings;
} Trace;

// Replaces the file atomically. A name that ends in .json gets the Chrome trace format.
// findings holds Finding, and may be NULL.
bool trace_write(const char *path, const Timeline *timeline, const Listing *listing,
                 const GPtrArray *findings, GError **error);
bool trace_save(const Trace *trace, const char *path, GError **error);

// What these return is consistent: every index is in range, and every wave has an instruction
// and lies within the run.
Trace *trace_read(const char *path, GError **error);
Trace *trace_from_bytes(const char *path, GBytes *content, GError **error);

// Whether the file starts as a trace does, or is named like one.
bool trace_is_at(const char *path);

// An empty trace, which owns the timeline.
Trace *trace_new(Timeline *timeline);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

// Each appends a record in which nothing is known yet.
TraceInst *trace_add_inst(Trace *trace);
TraceFinding *trace_add_finding(Trace *trace);

// A copy that the trace owns, made fit to print. NULL becomes empty.
const char *trace_text(Trace *trace, const char *text);

const char *inst_kind_name(InstKind kind);

static inline const TraceInst *trace_inst(const Trace *trace, uint32_t index)
{
    return &g_array_index(trace->code, TraceInst, index);
}

static inline const TraceFinding *trace_finding(const Trace *trace, uint32_t index)
{
    return &g_array_index(trace->findings, TraceFinding, index);
}

static inline const WaveHistory *trace_wave(const Trace *trace, uint32_t index)
{
    return &g_array_index(trace->timeline->waves, WaveHistory, index);
}

static inline const Issue *wave_issue(const WaveHistory *wave, uint32_t index)
{
    return &g_array_index(wave->issues, Issue, index);
}

static inline uint64_t issue_cycles(const Issue *issue)
{
    return (uint64_t)issue->stall + issue->busy;
}
