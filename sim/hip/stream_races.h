// Races between commands: launches, copies and fills that no stream, event or wait puts in order.
#pragma once

#include "sim/hip/clock.h"
#include "sim/hip/runtime.h"

#define GRAPH_BRANCH UINT32_MAX // as the number of a stream

// A command while it runs. The host's waits are in its clock.
typedef struct {
    uint32_t slot;   // of its stream in clocks
    uint32_t stream; // the number that findings give it; 0 for the null stream
    const StreamClock *clock;
    Caller caller;
    const Program *program; // of a launch, with its kernel
    const char *kernel;
    bool is_awaited; // the host waits for it at once, so nothing later can race with it
} Accessor;

// One at a time. Findings go to the end of the array.
void stream_races_begin(const Accessor *accessor, const StreamClock *host, GPtrArray *findings);
void stream_races_touch(uint64_t address, uint64_t size, AccessKind kind);
void stream_races_touch_page(const LineUse *uses, uint32_t count); // a PageUser
void stream_races_end(void);

// The host has waited for all commands.
void stream_races_forget(void);
