// Seeded kernels of loads, waits, branches, loops, calls, barriers and indexing, for any target.
// Each ends, touches only its own work-items' memory between barriers, and stores every register
// that it has computed.
#pragma once

#include "isa/target.h"

#include <glib.h>

#define RANDOM_PROGRAM_LAUNCH                                          \
    "{\"kernel\": \"k%u\", \"grid\": [1], \"block\": [%u], \"args\": " \
    "[{\"buffer\": \"u32\", \"count\": 4096, \"init\": \"random\"}]}"
enum { RANDOM_PROGRAM_BYTES = 4 * 4096 };

static inline uint32_t random_program_waves(uint32_t seed)
{
    return 1 + seed % 2;
}

// Appends the kernel "kSEED", and the function "fSEED" that it may call.
void random_program(GString *text, const Target *target, uint32_t wave_size, uint32_t seed);
