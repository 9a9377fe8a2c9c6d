// Single results that a GPU or a manual gives, bit for bit.
#pragma once

#include "tests/exec/lanes/alu/bench.h"

// The text has its destination in v[0:1], which starts as zero, and a, b and c in v[2:3], v[4:5]
// and v[6:7].
typedef struct {
    const char *mcpu, *text;
    uint64_t a, b, c, result;
    uint32_t mode; // these bits of DEFAULT_MODE are inverted
} Known;

void expect_known(const Known *cases, size_t count);

#define EXPECT_KNOWN(...)                           \
    do {                                            \
        static const Known cases[] = {__VA_ARGS__}; \
        expect_known(cases, G_N_ELEMENTS(cases));   \
    } while (0)
