// How a wave comes to know of other waves' progress: barriers, flags and cache operations.
#pragma once

#include "sim/monitor/state.h"

// What a wave knew as it wrote, and so what a synchronising read of that write learns.
struct Release {
    uint32_t references;
    uint32_t group, wave;
    const Inst *inst;
    Epoch epoch;
    ClockSet clocks;
};

// For the instruction that the wave has just issued. The wave holds it until its next write.
Release *order_release(MonitoredWave *wave, const Inst *inst);
Release *release_ref(Release *release);
void release_unref(Release *release);

// Each takes effect when a wait retires the instruction that the wave has just issued.
void order_acquire_node(MonitoredWave *wave, Queue queue, uint32_t node);
void order_acquire_release(MonitoredWave *wave, Queue queue, Release *release, bool follows_lds);

void order_cache_operation(MonitoredWave *wave, const InstInfo *info);
void order_alu_wait(MonitoredWave *wave, const Inst *inst);
void order_after_wait(MonitoredWave *wave);

void order_signal(MonitoredWave *wave, const Inst *inst);
void order_barrier_complete(MonitoredGroup *group);
void order_await_barrier(MonitoredWave *wave);
void order_wave_end(MonitoredWave *wave);

void order_clear(MonitoredGroup *group);
