// Processors that have the same opcodes, each named after one member. Private to isa/.
#pragma once

#include "isa/target.h"

// Oldest first, so that "from GFX900 on" is a comparison.
typedef enum {
    SET_GFX600,
    SET_GFX700,
    SET_GFX803,
    SET_GFX810,
    SET_GFX900,
    SET_GFX904,
    SET_GFX906,
    SET_GFX908,
    SET_GFX90A,
    SET_GFX942,
    SET_GFX950,
    SET_GFX1010,
    SET_GFX1013,
    SET_GFX1011,
    SET_GFX1030,
    SET_GFX1100,
    SET_GFX1150,
    SET_GFX1200,
    SET_GFX1250,
    SET_COUNT
} InstructionSet;

// Instruction sets that lay out their fields and number their operands alike. Oldest first.
typedef enum {
    DIALECT_GFX6,
    DIALECT_GFX7,
    DIALECT_GFX8,
    DIALECT_GFX9,
    DIALECT_GFX90A,
    DIALECT_GFX942,
    DIALECT_GFX10,
    DIALECT_GFX11,
    DIALECT_GFX12,
    DIALECT_COUNT
} Dialect;

// Instruction sets that share an opcode table.
typedef enum {
    GENERATION_GFX6,
    GENERATION_GFX8,
    GENERATION_GFX10,
    GENERATION_GFX11,
    GENERATION_GFX12,
    GENERATION_COUNT
} Generation;

static inline Dialect dialect_of(const Target *target)
{
    static const uint8_t dialects[FAMILY_COUNT] = {
        [FAMILY_GFX6] = DIALECT_GFX6,     [FAMILY_GFX7] = DIALECT_GFX7,
        [FAMILY_GFX8] = DIALECT_GFX8,     [FAMILY_GFX9] = DIALECT_GFX9,
        [FAMILY_GFX908] = DIALECT_GFX9,   [FAMILY_GFX90A] = DIALECT_GFX90A,
        [FAMILY_GFX942] = DIALECT_GFX942, [FAMILY_GFX950] = DIALECT_GFX942,
        [FAMILY_GFX10_1] = DIALECT_GFX10, [FAMILY_GFX10_3] = DIALECT_GFX10,
        [FAMILY_GFX11_0] = DIALECT_GFX11, [FAMILY_GFX11_5] = DIALECT_GFX11,
        [FAMILY_GFX12] = DIALECT_GFX12,   [FAMILY_GFX1250] = DIALECT_GFX12,
    };
    return dialects[target->family];
}

static inline Generation generation_of(Dialect dialect)
{
    static const uint8_t generations[DIALECT_COUNT] = {
        [DIALECT_GFX6] = GENERATION_GFX6,   [DIALECT_GFX7] = GENERATION_GFX6,
        [DIALECT_GFX8] = GENERATION_GFX8,   [DIALECT_GFX9] = GENERATION_GFX8,
        [DIALECT_GFX90A] = GENERATION_GFX8, [DIALECT_GFX942] = GENERATION_GFX8,
        [DIALECT_GFX10] = GENERATION_GFX10, [DIALECT_GFX11] = GENERATION_GFX11,
        [DIALECT_GFX12] = GENERATION_GFX12,
    };
    return generations[dialect];
}
