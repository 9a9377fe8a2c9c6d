// What a wave knew as it wrote, and so what a synchronising read of that write learns.
#pragma once

#include "sim/monitor/state.h"

struct Release {
    uint32_t references;
    uint32_t group, wave;
    const Inst *inst;
    Epoch epoch;
    ClockSet clocks;
};

Release *release_ref(Release *release);
void release_unref(Release *release);

// The bytes that keeping it takes.
int64_t release_cost(const Release *release);
