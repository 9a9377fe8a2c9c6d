// Scalar conditions, and what the branches of a path have shown about them.
#pragma once

#include "sim/check/values/terms.h"

enum { COMPARE_SIGNED = 1 << 4, COMPARE_NOT_EQUAL = COMPARE_LESS | COMPARE_GREATER };

bool comparison_holds(uint32_t outcomes, uint32_t a, uint32_t b);

// The outcomes of b against a.
uint32_t comparison_mirrored(uint32_t outcomes);

// A condition is a value of 1 or 0, or unknown. outcomes has CompareOutcome bits, and may have
// COMPARE_SIGNED.
Value condition_compare(Terms *terms, uint32_t outcomes, Value a, Value b);
Value condition_not(Terms *terms, Value condition);

static inline Value condition_nonzero(Terms *terms, Value value)
{
    return condition_compare(terms, COMPARE_NOT_EQUAL, value, VALUE_ZERO);
}

enum { MAX_FACTS = 30 };

typedef struct {
    Value conditions[MAX_FACTS]; // comparisons that hold, the oldest first
    uint32_t count;
    uint32_t waves; // bit N: wave N of the workgroup may be here
} Facts;

// False only if the facts rule the condition out.
bool facts_allow(const Terms *terms, const Facts *facts, Value condition);
void facts_assume(const Terms *terms, Facts *facts, Value condition);

// Keeps what holds for both.
void facts_join(Terms *terms, Facts *into, const Facts *from);

void facts_forget_stale(const Terms *terms, Facts *facts, uint32_t block);

// condition ? a : b.
Value facts_select(Terms *terms, const Facts *facts, Value condition, Value a, Value b);
