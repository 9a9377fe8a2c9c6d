// One launch in progress: what all its workgroups and threads share.
#pragma once

#include "sim/exec/code.h"
#include "sim/exec/exec.h"
#include "sim/exec/memory.h"

// What must be done around each instruction.
typedef enum {
    CARE_NONE,
    CARE_ANNOUNCE, // observers see it issue
    CARE_FULL      // it may also be skipped, complete late, or have its result observed
} Care;

typedef struct {
    LaunchView view;
    const ExecOptions *options;
    const Code *code;
    Memory *memory;
    uint32_t resident_limit;
    Care care;
    ExecResult *result;
} Dispatch;

typedef enum {
    DISPATCH_COMPLETED,
    DISPATCH_STOPPED, // the result has a finding that says why
    DISPATCH_RERUN    // an observer wants the plan run again on one thread
} DispatchEnd;

// Runs every workgroup, in rounds as observer.h describes.
DispatchEnd dispatch_run(const Dispatch *dispatch);
