// A function in outline, by which the variants of a kernel know each other: its instances for other
// types, tile sizes or targets.
#pragma once

#include "sim/model/listing.h"

static inline uint64_t hash_with(uint64_t hash, uint64_t value)
{
    return ((hash ^ hash >> 32) + value + 1) * UINT64_C(0x9e3779b97f4a7c15);
}

GBytes *sketch_new(const Listing *listing);

typedef enum { LIKENESS_NONE, LIKENESS_VARIANT, LIKENESS_NEAR_COPY } Likeness;

Likeness sketch_compare(GBytes *first, GBytes *second);
