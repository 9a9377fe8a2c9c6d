// What a VALU operation does in each lane, apart from where its operands come from.
//
// A lane function computes on 32-bit or 64-bit values. Narrower ones are widened before it and
// narrowed after it, and a packed instruction runs it twice, so v_add_f32, v_add_f16, v_pk_add_f16
// and s_add_f32 all have one lane function.
#pragma once

#include "sim/exec/lanes/alu/alu.h"

enum { LANE_OP_SOURCES = 3, SCALE_SELECT_SHIFT = 24 };

typedef struct {
    uint64_t mask; // the lane mask among the sources
    uint32_t lanes;
    uint32_t mode;      // MODE, as it holds for this operation
    uint32_t control;   // LaneOp.control, with any outcomes, truth table or scale_select
    uint32_t modifiers; // with OWN_MODIFIERS: a byte of Modifier bits for each source
    const Target *target;
} LaneEnv;

// Writes the active lanes of dst, which may be a source too. Returns the flag of every lane: a
// carry, or the result of a comparison. A source that the operation lacks repeats the first.
typedef uint64_t LaneFunction(uint32_t *dst, const uint32_t *src0, const uint32_t *src1,
                              const uint32_t *src2, uint64_t active, const LaneEnv *env);

typedef enum {
    DATA_NONE,
    DATA_B8,
    DATA_U16, // also a 16-bit float that the lane function wants as bits
    DATA_I16,
    DATA_F16,  // a float to the lane function
    DATA_BF16, // likewise. It ignores the rounding and denormal modes
    DATA_B32,
    DATA_F32,
    DATA_MIX, // a source that op_sel_hi makes F16 or BF16, else F32
    DATA_B64,
    DATA_F64,
    DATA_WIDE, // more vector registers, which the lane function reads or writes in place
    DATA_MASK  // one bit a lane
} DataType;

typedef enum {
    ROUNDS = 1 << 0,        // obeys the rounding mode
    FLUSHES = 1 << 1,       // flushes denormals whatever the mode
    KEEPS_INPUTS = 1 << 2,  // never flushes its sources
    SELECTS = 1 << 3,       // its result is one of its sources, and is not flushed again
    FLOAT_DOT = 1 << 4,     // flushes f32 denormals on some targets
    PACKED = 1 << 5,        // runs on the low halves and on the high ones
    OWN_MODIFIERS = 1 << 6, // the lane function interprets the modifiers of its first two sources
    READS_VCC = 1 << 7,
    WRITES_FLAGS = 1 << 8,
    KEEPS_HALF = 1 << 9, // of its destination, on every target
    WRITES_HIGH_HALF = 1 << 10,
    SOURCE_PLUS_M0 = 1 << 11,
    RESULT_PLUS_M0 = 1 << 12,
    SPLITS_M0 = 1 << 13,      // bits 9:0 index the source, and bits 25:16 the destination
    OVERFLOWS_EARLY = 1 << 14 // in the lane function, before its result is narrowed
} LaneTrait;

typedef struct {
    LaneFunction *function;
    LaneFunction *saturating; // takes its place when an integer operation has the clamp bit
    uint32_t control;
    uint16_t traits;                  // LaneTrait bits
    uint8_t result;                   // DataType
    uint8_t sources[LANE_OP_SOURCES]; // DataType
    uint8_t wide_source_dwords, wide_result_dwords;
} LaneOp;

// The start of a table row.
#define TYPED(name, R, A, B, C) \
    .function = (name), .result = DATA_##R, .sources = {DATA_##A, DATA_##B, DATA_##C}
#define UNARY(name, T) TYPED(name, T, T, NONE, NONE)
#define BINARY(name, T) TYPED(name, T, T, T, NONE)
#define TERNARY(name, T) TYPED(name, T, T, T, T)
#define CONVERTS(name, R, A) TYPED(name, R, A, NONE, NONE)

// By Op. Each operation has a lane function in at most one table.
extern const LaneOp ON_PATH(bitwise_operations)[OP_COUNT];
extern const LaneOp ON_PATH(integer_operations)[OP_COUNT];
extern const LaneOp ON_PATH(float_operations)[OP_COUNT];
extern const LaneOp ON_PATH(transcendental_operations)[OP_COUNT];
extern const LaneOp ON_PATH(min_max_operations)[OP_COUNT];
extern const LaneOp ON_PATH(division_operations)[OP_COUNT];
extern const LaneOp ON_PATH(conversion_operations)[OP_COUNT];
extern const LaneOp ON_PATH(small_float_operations)[OP_COUNT];
extern const LaneOp ON_PATH(dot_operations)[OP_COUNT];

// For OP_V_CMP, OP_V_CMP_CLASS and OP_S_CMP.
LaneOp ON_PATH(comparison)(const Inst *inst);

// These take the place of a table's row, if they have a lane function.
LaneOp ON_PATH(rdna_dot)(const Target *target, Op op);
LaneOp ON_PATH(e5m3_conversion)(const Target *target, const Inst *inst);
