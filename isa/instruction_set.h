// Processors that have the same opcodes, each named after one member. Private to isa/.
#pragma once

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
    SET_COUNT
} InstructionSet;
