// Reasoning about lane masks, which code builds from one another with AND, OR and XOR.
//
// The latest operations behind a mask are unfolded, until six unknowns stand behind it. A truth
// table over those then answers the question exactly.
#pragma once

#include "sim/check/values/terms.h"

// An older term that equals this bitwise operation, or the term itself.
Value mask_simplify(Terms *terms, Value value);

// Each is true only if it can be proved.
bool lanes_are_disjoint(const Terms *terms, Lanes a, Lanes b);
bool lanes_are_within(const Terms *terms, Lanes part, Lanes whole);

#define ALL_LANES ((Lanes){VALUE_ALL_ONES, VALUE_ALL_ONES})
#define NO_LANES ((Lanes){VALUE_ZERO, VALUE_ZERO})

static inline bool lanes_equal(Lanes a, Lanes b)
{
    return a.low == b.low && a.high == b.high;
}

// The lanes that may be in a mask, and those that are.
typedef struct {
    uint64_t may, must;
} LaneBits;

// For each wave, if the lanes of `launched` are all there are.
void lanes_as_bits(const Terms *terms, Lanes lanes, Lanes launched, LaneBits bits[MAX_WAVES]);

// Between a condition for each work-item and the mask that it makes in each wave. Unknown unless
// the argument is known.
Value mask_of_lanes(Terms *terms, Value condition, uint32_t dword);
Value lanes_of_mask(Terms *terms, Lanes mask, Lanes launched);
