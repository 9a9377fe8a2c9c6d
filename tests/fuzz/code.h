// The input of the fuzzers that take machine code: a header word, and then the code.
#pragma once

#include "sim/model/program.h"

typedef struct {
    uint8_t target, wave_size;
    uint8_t choices; // each fuzzer's own
    uint8_t xnack;
} CodeHeader;

// NULL if the input has no code.
Program *program_of_input(const uint8_t *data, size_t size);

static inline bool input_chooses(const uint8_t *data, uint32_t bit)
{
    return ((const CodeHeader *)data)->choices >> bit & 1;
}
