// The types of a buffer's elements, and their values as little-endian bits.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ELEMENT_U8,
    ELEMENT_I8,
    ELEMENT_U16,
    ELEMENT_I16,
    ELEMENT_U32,
    ELEMENT_I32,
    ELEMENT_U64,
    ELEMENT_I64,
    ELEMENT_F16,
    ELEMENT_BF16,
    ELEMENT_F32,
    ELEMENT_F64,
    ELEMENT_FP8,
    ELEMENT_BF8,
    ELEMENT_FP8_FNUZ,
    ELEMENT_BF8_FNUZ,
    ELEMENT_TYPE_COUNT
} ElementType;

// In the order of ElementType, for lists of keys and choices.
#define ELEMENT_TYPE_NAMES                                                                    \
    "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f16", "bf16", "f32", "f64", "fp8", \
        "bf8", "fp8_fnuz", "bf8_fnuz"

const char *element_name(ElementType type);
uint32_t element_size(ElementType type);

static inline bool element_is_float(ElementType type)
{
    return type >= ELEMENT_F16;
}

static inline bool element_is_signed(ElementType type)
{
    return type == ELEMENT_I8 || type == ELEMENT_I16 || type == ELEMENT_I32 || type == ELEMENT_I64;
}

// A long double holds every value of every type exactly.
long double element_value(ElementType type, uint64_t bits);

// Rounds to nearest. For floating-point types only.
uint64_t element_from_float(ElementType type, double value);
