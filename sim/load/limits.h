// What the loader refuses as too large. docs/inputs.md and docs/launch-file.md state each.
#pragma once

#include <stdint.h>

#define MEBIBYTES(count) ((uint64_t)(count) << 20)

#define MAX_STREAM_BYTES MEBIBYTES(2048) // of a pipe, which cannot be mapped
#define MAX_TEXT_BYTES MEBIBYTES(256)    // with its included files
#define MAX_JSON_BYTES MEBIBYTES(16)
#define MAX_UNPACKED_BYTES MEBIBYTES(4096) // of one compressed bundle
#define MAX_IMAGE_BYTES MEBIBYTES(4096)    // of a program's code and variables
#define MAX_ASSEMBLER_BYTES MEBIBYTES(4096)
#define MAX_VALUE_BYTES MEBIBYTES(256) // of all the values that a launch file spells out
#define MAX_GROUPS (UINT64_C(1) << 32)

enum {
    MAX_ASSEMBLER_SECONDS = 60,
    MAX_INCLUDE_DEPTH = 64,
    MAX_YAML_DEPTH = 32,
    MAX_JSON_DEPTH = 64,
    MAX_BLOCK_ITEMS = 1024,
    MAX_KERNARG_BYTES = 1 << 20,
    MAX_SCRATCH_BYTES = 1 << 20, // a lane
    MAX_LAUNCHES = 65536,
    MAX_WARMUP = 1000
};
