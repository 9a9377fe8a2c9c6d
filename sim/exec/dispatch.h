// One launch in progress: what all its workgroups and threads share.
#pragma once

#include "sim/exec/code.h"
#include "sim/exec/exec.h"
#include "sim/exec/memory.h"

typedef struct {
    LaunchView view;
    const ExecOptions *options;
    const Code *code;
    Memory *memory;
    uint32_t resident_limit;
    bool needs_care; // something must be done around each instruction
    ExecResult *result;
} Dispatch;

typedef enum {
    DISPATCH_COMPLETED,
    DISPATCH_STOPPED, // the result has a finding that says why
    DISPATCH_RERUN    // an observer wants the plan run again on one thread
} DispatchEnd;

// Runs every workgroup, in rounds as observer.h describes.
DispatchEnd dispatch_run(const Dispatch *dispatch);
