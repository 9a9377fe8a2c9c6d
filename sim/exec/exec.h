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
    uint64_t instruction_limit;      // wave instructions in a row during which no wave ends
    const uint32_t *resident_groups; // for each launch, how many the device holds at once
    const atomic_bool *interrupted;
    uint32_t observer_count;
    Observer observers[MAX_OBSERVERS];
} ExecOptions;

// What one export instruction sent.
typedef struct {
    uint64_t group;
    uint32_t wave;
    uint8_t target, enabled;
    bool compressed;
    uint64_t lanes;
    uint32_t values[4][MAX_LANES];
} Export;

typedef struct Memory Memory;

typedef struct {
    bool completed; // every wave of every launch ended
    uint64_t wave_instructions;
    GPtrArray *findings; // Finding: faults, traps, deadlocks, and what could not be executed
    GArray *exports;     // Export, by workgroup
    Memory *memory;
} ExecResult;

// NULL, with an error, if the host has no memory for the plan.
ExecResult *exec_run(const Plan *plan, const ExecOptions *options, GError **error);
void exec_result_free(ExecResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExecResult, exec_result_free)

// The final contents of one of the plan's buffers.
const uint8_t *exec_result_buffer(const ExecResult *result, uint32_t index);
