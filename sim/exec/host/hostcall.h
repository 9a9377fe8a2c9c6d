// The host's end of the hostcall protocol, through which kernels print and get memory.
#pragma once

#include "sim/exec/host/heap.h"
#include "sim/exec/host/messages.h"

// Of one run of a launch.
struct Hostcalls {
    Allocation *buffer;
    uint64_t packet_count;
    Messages messages;
    HeapChanges heap;
};

// NULL, with an error, if the host has no memory for the buffer.
Hostcalls *hostcalls_begin(const Dispatch *dispatch, GError **error);

// In the serial phase, after a wave's synchronising access: serves what it has submitted. Returns
// whether the access was to the buffer.
bool hostcalls_attend(Hostcalls *hostcalls, Wave *wave, const Access *access);

// Drops the run's text unless it is the last, and undoes its mallocs and frees unless it counts.
void hostcalls_end(Hostcalls *hostcalls, const Dispatch *dispatch, bool is_last, bool counts);
