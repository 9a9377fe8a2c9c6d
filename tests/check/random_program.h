// Seeded programs of loads, waits, branches and loops, for one wave. Each ends, touches only its
// buffer and LDS, and stores every register that it has computed.
#pragma once

#include <glib.h>
#include <stdint.h>

#define RANDOM_PROGRAM_LAUNCH                                    \
    "{\"grid\": [1], \"block\": [%u], \"lds\": 4096, \"args\": " \
    "[{\"buffer\": \"u32\", \"count\": 4096, \"init\": \"random\"}]}"
enum { RANDOM_PROGRAM_BYTES = 4 * 4096 };

// mcpu is gfx900, or gfx1030 or later. The text is a snippet with no descriptor, and a wave has 64
// lanes.
char *random_program(const char *mcpu, uint32_t seed);
