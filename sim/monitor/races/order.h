// How a wave comes to know of other waves' progress: barriers, flags and cache operations.
#pragma once

#include "sim/monitor/watch.h"

// What a wave knew as it wrote, and so what a synchronising read of that write learns.
struct Release {
    uint32_t references;
    uint32_t group, wave;
    const Inst *inst;
    Progress progress;
    Knowledge knows;
};

// For the instruction that the wave has just issued. The wave holds it until its next write.
Release *order_release(WaveWatch *wave, const Inst *inst);
Release *release_ref(Release *release);
void release_unref(Release *release);

// Each takes effect when a wait retires the instruction that the wave has just issued.
void order_acquire_node(WaveWatch *wave, Queue queue, uint32_t node);
void order_acquire_release(WaveWatch *wave, Queue queue, Release *release, bool follows_lds);

void order_cache_operation(WaveWatch *wave, const Facts *facts);
void order_alu_wait(WaveWatch *wave, const Inst *inst);
void order_after_wait(WaveWatch *wave);

void order_signal(WaveWatch *wave, const Inst *inst);
void order_barrier_complete(GroupWatch *group);
void order_await_barrier(WaveWatch *wave);
void order_wave_end(WaveWatch *wave);

void order_clear(GroupWatch *group);
