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
} PathCondition;

// False only if the path rules the condition out.
bool path_allows(const Terms *terms, const PathCondition *path, Value condition);
void path_assume(const Terms *terms, PathCondition *path, Value condition);

// Keeps what holds for both.
void path_join(Terms *terms, PathCondition *into, const PathCondition *from);

void path_forget_stale(const Terms *terms, PathCondition *path, uint32_t block);

// condition ? a : b.
Value path_select(Terms *terms, const PathCondition *path, Value condition, Value a, Value b);
