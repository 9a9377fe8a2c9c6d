// Sends a wave's memory instructions down their pipelines.
#pragma once

#include "sim/timing/machine.h"

// What became of one. Each cycle is the first in which an instruction after a wait for it issues.
typedef struct {
    Reply reply;
    uint64_t sent; // its registers have been read
    uint16_t unit_cycles, conflict_cycles;
} Delivery;

// Each reads the instruction's events, and holds the wave while the queue has no room for it.
Delivery transfer_lds(Machine *machine, Runner *runner, Cost *cost);
Delivery transfer_vector(Machine *machine, Runner *runner, Cost *cost);
Delivery transfer_scalar(Machine *machine, Runner *runner, Cost *cost);

// Holds a wave whose next instruction read another workgroup's write until that has happened; if
// the replay has not reached the write, until `retry`.
void transfer_await_flag(const Machine *machine, Runner *runner, uint64_t retry);
