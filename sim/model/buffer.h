// A buffer in device memory: how it starts, and what becomes of it after the run.
#pragma once

#include "sim/model/element.h"

#include <glib.h>

// Contents are described, not stored, so that they are made once, in the device's memory.
typedef enum {
    FILL_BYTES,  // `bytes`, which may be short or NULL; zeros follow
    FILL_REPEAT, // `bytes`, over and over
    FILL_IOTA,
    FILL_RANDOM
} FillKind;

typedef struct {
    FillKind kind;
    GBytes *bytes;
    uint64_t seed;
    long double low, high; // random values lie in [low, high)
} Fill;

// Buffer N of a plan lies at buffer_address(N).
typedef struct {
    char *name; // the user's, else the parameter's, else "argument N"
    ElementType type;
    uint64_t size; // bytes
    Fill fill;
    char *save_path;  // or NULL
    char *shape;      // NumPy's, as in "(4, 8)"; NULL for one dimension
    GBytes *expected; // the whole buffer, or one element that all equal; or NULL
    double tolerance, relative_tolerance;
} Buffer;

void buffer_clear(Buffer *buffer);

// Writes the first contents to memory that holds buffer->size zeros.
void buffer_fill(const Buffer *buffer, uint8_t *memory);
