// The bytes of LDS that an instruction touches, and whether it meets a load to LDS there.
#pragma once

#include "sim/check/values/registers.h"

// All zeros is a span that may be anywhere.
typedef struct {
    Value address;    // of each lane. Of a load to LDS: of lane 0, which the others follow in slots
    int32_t distance; // to a second address, or 0
    uint32_t bytes;   // at one address
} Span;

// Of a DS or FLAT access, or a load to LDS.
Span span_of(const Valuation *valuation, const Registers *registers, const Target *target,
             const Inst *inst);

typedef enum { OVERLAP_NONE, OVERLAP_UNDECIDED, OVERLAP_CERTAIN } Overlap;

// Within any one of the waves. byte is set for a certain overlap at an address that is known, and
// else to UINT32_MAX.
Overlap spans_overlap(const Valuation *valuation, Span load, Lanes load_lanes, Span access,
                      Lanes access_lanes, uint32_t waves, uint32_t *byte);
