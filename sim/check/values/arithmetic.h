// Arithmetic on values. It folds what is known, and keeps sums as a symbolic base plus a known
// part.
#pragma once

#include "sim/check/values/terms.h"

typedef enum {
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_XOR,
    ARITHMETIC_ADD,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_MIN_UNSIGNED,
    ARITHMETIC_MAX_UNSIGNED,
    ARITHMETIC_LAST_COMMUTATIVE = ARITHMETIC_MAX_UNSIGNED,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_SHIFT_LEFT,
    ARITHMETIC_SHIFT_RIGHT,
    ARITHMETIC_SHIFT_RIGHT_SIGNED,
    ARITHMETIC_COUNT_BITS // of a & b
} Arithmetic;

Value value_apply(Terms *terms, Arithmetic arithmetic, Value a, Value b);

static inline Value value_not(Terms *terms, Value value)
{
    return value_apply(terms, ARITHMETIC_XOR, value, VALUE_ALL_ONES);
}

static inline Value value_add(Terms *terms, Value value, uint32_t constant)
{
    return value_apply(terms, ARITHMETIC_ADD, value, terms_constant(terms, constant));
}

// The value, but with the bits of the mask taken from another.
Value value_with_bits(Terms *terms, Value value, uint32_t mask, Value bits);

// The base is VALUE_ZERO for a value that is known. The known part is a constant or a table.
typedef struct {
    Value base, known;
} Sum;

Sum value_as_sum(const Terms *terms, Value value);

// Each work-item's place in its wave.
Value value_of_lane(Terms *terms);

// What a vector holds in one lane of each wave.
Value value_in_lane(Terms *terms, Value value, uint32_t lane);
