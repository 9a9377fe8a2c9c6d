// Which bits of a wave's registers depend on something that was never written.
//
// The executor starts registers, LDS and scratch at zero. The monitor follows a twin of the wave
// that starts them at POISON, and keeps only the difference: a delta is the XOR of the two values.
// A value with a delta is certain to depend on the garbage that a real GPU would have there.
#pragma once

#include "sim/monitor/register_bits.h"
#include "sim/monitor/watch.h"

// The largest float. Unlike a NaN it wins a max, and nearly all its bits are set.
#define POISON UINT32_C(0x7f7fffff)

enum { PLACE_LDS = REG_COUNT, PLACE_SCRATCH = 1 << 24 };

// The first read of something that was never written.
typedef struct {
    uint32_t inst;  // in the listing; NO_INST until it has been read
    uint32_t place; // a Reg, or one of those plus an address of its Space
} Origin;

// A scalar register has one lane.
struct Doubt {
    uint64_t lanes;  // those that have a delta
    uint32_t bits;   // at least all that any delta has
    bool has_deltas; // else each is `bits`
    Origin origin;
};

// Those of `lanes` in which some of these bits have a delta.
uint64_t doubtful_lanes(const WaveWatch *wave, Reg reg, uint64_t lanes, uint32_t bits);

// One for each lane of the register.
void doubts_get(const WaveWatch *wave, Reg reg, uint32_t *deltas);
Origin doubts_origin(const WaveWatch *wave, Reg reg);

// Each changes these bits of these lanes, and keeps the rest.
void doubts_settle(WaveWatch *wave, Reg reg, uint64_t lanes, uint32_t bits);
void doubts_set(WaveWatch *wave, Reg reg, uint64_t lanes, uint32_t bits, const uint32_t *deltas,
                Origin origin);

// Warns that an undefined value reaches `inst`. `effect` is a phrase such as "decides a branch".
void doubts_report(WaveWatch *wave, const Inst *inst, Origin origin, const char *effect);

void doubts_clear(WaveWatch *wave);

static inline bool is_doubtful(const WaveWatch *wave, Reg reg)
{
    return (wave->registers[reg / 64].undefined & bit_of(reg)) != 0;
}

static inline uint32_t lane_count_of(const WaveWatch *wave, Reg reg)
{
    return reg_is_vector(reg) ? wave->group->launch->view->layout.lanes : 1;
}

static inline uint32_t bits_of_halves(uint32_t use)
{
    return (use & USE_LOW ? 0xffffU : 0) | (use & USE_HIGH ? 0xffff0000U : 0);
}
