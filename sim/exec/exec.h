// Runs the launches of a plan.
#pragma once

#include "sim/exec/observer.h"

#include <stdatomic.h>

typedef enum {
    SCHEDULE_PROMPT, // a memory operation takes effect as it issues
    SCHEDULE_LATE    // as late as the waits allow
} Schedule;

enum { MAX_OBSERVERS = 4 };
#define DEFAULT_INSTRUCTION_LIMIT UINT64_C(500000000)

// Zeros are the defaults: one thread, no observer, the fastest vector path.
typedef struct {
    uint32_t threads;
    Schedule schedule;
    bool force_baseline;
    bool warms_up;              // whether a launch's warm-up runs happen; only timing needs them
    uint64_t instruction_limit; // wave instructions in a row during which no wave ends
    const uint32_t *resident_groups; // for each launch, how many the device holds at once
    double clock_mhz;                // relates an observer's clock to the 100 MHz real-time counter
    const atomic_bool *interrupted;
    // Called between rounds, with the workgroups of this launch that have ended.
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *progress_context;
    uint32_t observer_count;
    Observer observers[MAX_OBSERVERS];
} ExecOptions;

enum { EXPORT_GROUP_LIMIT = 64, EXPORTS_PER_GROUP_LIMIT = 1024 };

// What one export instruction sent. Only those within the limits above are kept.
typedef struct {
    uint64_t group;
    uint32_t wave;
    uint8_t target, enabled;
    bool compressed;
    uint64_t lanes;
    uint32_t lane_count;
    uint32_t values[4][MAX_LANES];
} Export;

typedef struct Memory Memory;

typedef struct {
    bool completed;       // every wave of every launch ended
    uint32_t last_launch; // the index of the last that began
    uint64_t wave_instructions;
    uint64_t code_instructions; // in the launches' listings
    GPtrArray *findings;        // Finding: faults, traps, deadlocks, and what could not be executed
    GArray *exports;            // Export, by workgroup
    Memory *memory;
} ExecResult;

// NULL, with an error, if the host has no memory for the plan.
ExecResult *exec_run(const Plan *plan, const ExecOptions *options, GError **error);
void exec_result_free(ExecResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExecResult, exec_result_free)

// The final contents of one of the plan's buffers.
const uint8_t *exec_result_buffer(const ExecResult *result, uint32_t index);

// Whether the instruction can be executed, and not only decoded.
bool exec_supports(Isa isa, const Inst *inst);
