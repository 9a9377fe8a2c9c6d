#include "isa/opcodes.h"

// The vocabulary of the generated rows.
#define ALL UINT32_MAX
#define SET(name) (1U << SET_##name)
#define SETS(first, last) ((2U << SET_##last) - (1U << SET_##first))

#define DWORDS(count) SHAPE(TYPE_BITS, count)
#define WIDE(type, count) SHAPE(TYPE_##type, count)
#define SCALAR(shape) ((shape) | SHAPE_SCALAR)
#define AGPR(shape) ((shape) | SHAPE_AGPR)
#define HALF(shape) ((shape) | SHAPE_HALF)
#define TIED(shape) ((shape) | SHAPE_TIED)
#define LITERAL(shape) ((shape) | SHAPE_LITERAL)
#define IMMEDIATE(shape) ((shape) | SHAPE_IMMEDIATE)

enum {
    MASK = WIDE(LANE_MASK, 0),
    B32 = DWORDS(1),
    B64 = DWORDS(2),
    U16 = WIDE(U16, 1),
    I16 = WIDE(I16, 1),
    U32 = WIDE(U32, 1),
    I32 = WIDE(I32, 1),
    U64 = WIDE(U64, 2),
    I64 = WIDE(I64, 2),
    F16 = WIDE(F16, 1),
    BF16 = WIDE(BF16, 1),
    F32 = WIDE(F32, 1),
    F64 = WIDE(F64, 2),
    PACKED_16 = WIDE(PACKED_16, 1),
    PACKED_F16 = WIDE(PACKED_F16, 1),
    PACKED_BF16 = WIDE(PACKED_BF16, 1),
    PACKED_32 = WIDE(PACKED_32, 2)
};

// The tables are read three times: to number the rows, to store them, and to index them.
#define NAME_AT(generation, line) ROW_##generation##_##line
#define NAME(generation, line) NAME_AT(generation, line)

#define OPCODE(generation, ...) NAME(generation, __LINE__),
#define OR_ELSE OPCODE
enum {
    ROW_INVALID,
#include "isa/generated/tables.inc"
};
#undef OPCODE
#undef OR_ELSE

#define OPCODE(generation, space, number, on, name, ...) \
    {.sets = (on), .mnemonic = name, __VA_ARGS__},
#define OR_ELSE(...) OPCODE(__VA_ARGS__, .is_alternative = true)
const OpcodeRow opcode_rows[] = {
    {.mnemonic = ".long"},
#include "isa/generated/tables.inc"
    {.is_alternative = false}, // ends the search past the last row
};
#undef OPCODE
#undef OR_ELSE

#define OPCODE(generation, space, number, ...) \
    [GENERATION_##generation][SPACE_##space + (number)] = NAME(generation, __LINE__),
#define OR_ELSE(...)
const uint16_t first_opcode_row[GENERATION_COUNT][SLOT_COUNT] = {
#include "isa/generated/tables.inc"
};

const char *inst_mnemonic(const Inst *inst)
{
    return inst->row->mnemonic;
}
