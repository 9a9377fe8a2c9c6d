// The opcode tables. isa/generator writes their rows into isa/generated. Private to isa/.
#pragma once

#include "isa/inst.h"
#include "isa/instruction_set.h"

// Each way of numbering opcodes, as the first of its slots in a generation's index.
typedef enum {
    SPACE_SOP1 = 0,
    SPACE_SOP2 = SPACE_SOP1 + 256,
    SPACE_SOPK = SPACE_SOP2 + 128,
    SPACE_SOPC = SPACE_SOPK + 32,
    SPACE_SOPP = SPACE_SOPC + 128,
    SPACE_SMEM = SPACE_SOPP + 128,
    SPACE_VALU = SPACE_SMEM + 256, // VOP3, whose numbers VOPC, VOP2 and VOP1 take too
    SPACE_VOP3P = SPACE_VALU + 1024,
    SPACE_SCALED = SPACE_VOP3P + 256,    // a VOP3P opcode after a load of scales
    SPACE_SCALED16 = SPACE_SCALED + 256, // after v_wmma_ld_scale16
    SPACE_VOPD = SPACE_SCALED16 + 256,
    SPACE_VINTRP = SPACE_VOPD + 64,
    SPACE_VINTERP = SPACE_VINTRP + 4,
    SPACE_LDSDIR = SPACE_VINTERP + 128,
    SPACE_DS = SPACE_LDSDIR + 4,
    SPACE_MUBUF = SPACE_DS + 256,
    SPACE_MTBUF = SPACE_MUBUF + 256,
    SPACE_MIMG = SPACE_MTBUF + 16,
    SPACE_FLAT = SPACE_MIMG + 256,
    SPACE_SCRATCH = SPACE_FLAT + 256,
    SPACE_GLOBAL = SPACE_SCRATCH + 256,
    SPACE_EXP = SPACE_GLOBAL + 256,
    SLOT_COUNT
} Space;

// An operand's OperandType, its dwords and these bits. 0 where there is no operand.
typedef uint16_t Shape;

enum {
    SHAPE_DWORDS_SHIFT = 4,
    SHAPE_SCALAR = 1 << 10, // a vector instruction has it in a scalar register
    SHAPE_AGPR = 1 << 11,
    SHAPE_HALF = 1 << 12,      // true16: half a VGPR
    SHAPE_TIED = 1 << 13,      // a source that is the destination too
    SHAPE_LITERAL = 1 << 14,   // always the literal
    SHAPE_IMMEDIATE = 1 << 15, // the instruction's immediate field
};

#define SHAPE(type, dwords) ((type) | (dwords) << SHAPE_DWORDS_SHIFT)

static inline OperandType shape_type(Shape shape)
{
    return shape & 15;
}

// 0 for a lane mask, whose width is the wave's.
static inline uint32_t shape_dwords(Shape shape)
{
    return shape >> SHAPE_DWORDS_SHIFT & 63;
}

typedef enum {
    // Registers that no field names. A vector instruction reads EXEC unless it ignores it.
    READS_EXEC = 1 << 0,
    READS_VCC = 1 << 1,
    READS_SCC = 1 << 2,
    READS_M0 = 1 << 3,
    READS_DESTINATION = 1 << 4,
    WRITES_EXEC = 1 << 5,
    WRITES_SCC = 1 << 6,
    WRITES_M0 = 1 << 7,
    IGNORES_EXEC = 1 << 8,
    READS_OTHER_LANES = 1 << 9,
    WRITES_OTHER_LANES = 1 << 10,
    WRITES_BYTE = 1 << 11, // the one that op_sel[3:2] selects
    WRITES_ADDRESS = 1 << 12,

    HAS_OP_SEL = 1 << 13,      // as LLVM prints it by default
    ONLY_TRUE16 = 1 << 14,     // LLVM has no form of it without register halves
    MIXES_PRECISION = 1 << 15, // op_sel_hi picks f16 or f32, and neg_hi is abs
    SELECTS_FORMATS = 1 << 16, // cbsz and blgp, or op_sel and op_sel_hi, are the formats of A and B
    NAMES_ATTRIBUTE = 1 << 17,
    STRIDE_64 = 1 << 18,
    COMPARAND_FIRST = 1 << 19, // data0 is what a DS compare-and-swap compares with
    E32_SUFFIX = 1 << 20,
    E64_SUFFIX = 1 << 21,
    READS_BYTE = 1 << 22,   // the one that op_sel[0:1] selects
    SELECTS_SCALE = 1 << 23 // op_sel is scale_sel
} Trait;

// How an immediate field is written.
typedef enum {
    IMMEDIATE_NONE,
    IMMEDIATE_NUMBER,
    IMMEDIATE_OPTIONAL, // left out when 0
    IMMEDIATE_HEX,
    IMMEDIATE_BRANCH,
    IMMEDIATE_WAITCNT,
    IMMEDIATE_ALU_WAIT,
    IMMEDIATE_HARDWARE_REGISTER,
    IMMEDIATE_MESSAGE,
    IMMEDIATE_INDEX_MODE,
    IMMEDIATE_DELAY,
    IMMEDIATE_VERSION
} ImmediateSyntax;

// What a wait names, where that is not one Counter.
typedef enum {
    WAITS_FOR_FIELDS = COUNTER_COUNT,
    WAITS_FOR_ALL,
    WAITS_FOR_LOAD_AND_DS,
    WAITS_FOR_STORE_AND_DS
} WaitsFor;

typedef enum { BVH_NONE, BVH_32, BVH_64, BVH_DUAL, BVH_8 } BvhKind;

struct OpcodeRow {
    uint32_t sets;   // bit N is InstructionSet N
    uint32_t traits; // Trait bits
    uint16_t op;
    Shape dst[2], src[4];
    uint8_t flags;       // InstFlag bits
    uint8_t flow;        // Flow
    uint8_t compare;     // CompareOutcome bits
    uint8_t immediate;   // ImmediateSyntax
    uint8_t waits_for;   // a Counter or WaitsFor
    bool is_alternative; // it has the opcode of the row before, on other instruction sets
    union {
        struct {
            uint8_t m, n, k, blocks, a, b, d;
        } matrix;
        struct {
            uint32_t flags;
            uint8_t segment, bytes, components, element_bits, atomic, cache_op;
        } memory;
    };
    struct {
        uint8_t extra_addresses; // offset, bias and comparand
        uint8_t bvh;             // BvhKind
        bool coordinates, level, gradients, half_gradients, sampler, four_results;
    } image;
    char mnemonic[36]; // in place, so that the table needs no relocation at start-up
};

// Row 0 is that of OP_INVALID.
extern const OpcodeRow opcode_rows[];
extern const uint16_t first_opcode_row[GENERATION_COUNT][SLOT_COUNT];

// NULL if the instruction set has no such opcode.
static inline const OpcodeRow *find_opcode(Generation generation, InstructionSet set, uint32_t slot)
{
    const OpcodeRow *row = &opcode_rows[first_opcode_row[generation][slot]];
    while ((row->sets >> set & 1) == 0)
        if (!(++row)->is_alternative)
            return NULL;
    return row;
}
