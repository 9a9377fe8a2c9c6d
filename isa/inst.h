// A decoded instruction: the one record that every later stage reads.
#pragma once

#include "isa/fields.h"
#include "isa/op.h"
#include "isa/operand.h"

// gfx12's VBUFFER, VIMAGE, VSAMPLE and VFLAT, and gfx6's SMRD, go by their relatives' names.
typedef enum {
    ENCODING_SOP1,
    ENCODING_SOP2,
    ENCODING_SOPK,
    ENCODING_SOPC,
    ENCODING_SOPP,
    ENCODING_SMEM,
    ENCODING_VOP1,
    ENCODING_VOP2,
    ENCODING_VOPC,
    ENCODING_VOP3,
    ENCODING_VOP3P,
    ENCODING_VOPD,
    ENCODING_VINTRP,
    ENCODING_VINTERP,
    ENCODING_LDSDIR,
    ENCODING_DS,
    ENCODING_MUBUF,
    ENCODING_MTBUF,
    ENCODING_MIMG,
    ENCODING_FLAT, // global and scratch too
    ENCODING_EXP,
    ENCODING_TENSOR,
    ENCODING_COUNT
} Encoding;

typedef enum {
    UNIT_CONTROL, // SOPP, and the SOPK waits
    UNIT_SALU,
    UNIT_SMEM,
    UNIT_VALU, // matrix instructions and v_interp too
    UNIT_VMEM, // buffer, image, global, scratch, flat and tensor
    UNIT_LDS,  // DS and parameter loads
    UNIT_EXPORT,
    UNIT_COUNT
} Unit;

typedef enum {
    FLOW_NEXT,
    FLOW_BRANCH,        // to branch_target
    FLOW_CONDITIONAL,   // to branch_target or on
    FLOW_CALL,          // s_call, to branch_target
    FLOW_INDIRECT_CALL, // s_swappc
    FLOW_INDIRECT,      // s_setpc, s_add_pc of a register, s_rfe, s_cbranch_join and the forks
    FLOW_END            // s_endpgm and its variants, s_code_end
} Flow;

typedef enum {
    INST_TRANSCENDENTAL = 1 << 0,
    INST_DOT = 1 << 1,
    INST_CMPX = 1 << 2,        // a comparison that writes EXEC, and dst[0] if it has one
    INST_WAITS = 1 << 3,       // wait holds a limit: OP_WAIT, and wait_exp of v_interp
    INST_INDEXED = 1 << 4,     // movrel: M0 decides which registers it reads or writes
    INST_KEEPS_HALF = 1 << 5,  // a 16-bit VALU result leaves the other half alone, not zero
    INST_ODD_TUPLE = 1 << 6,   // a tuple of vector registers starts at an odd one
    INST_STRAY_SCALAR = 1 << 7 // a tuple of SGPRs is not aligned, or an operand is lds_direct
} InstFlag;

// Where a memory instruction keeps its operands in src. It loads into dst[0].
enum {
    SRC_ADDRESS, // vaddr; with NSA, only the first, and reads has the rest
    SRC_DATA,
    SRC_DATA2,   // DS data1; the value that a cmpswap compares with, split from its data
    SRC_BASE,    // sbase, saddr, or the resource descriptor
    SRC_SOFFSET, // a register or constant; SMEM's immediate is in memory.offset
    SRC_SAMPLER,
    SRC_LDS_ADDRESS = SRC_SAMPLER // of an asynchronous copy
};

enum { INST_MAX_WORDS = 5, INST_MAX_SOURCES = 6, INST_MAX_READS = 20, INST_MAX_WRITES = 4 };

typedef struct OpcodeRow OpcodeRow;

// ALU operands stand where the VOP3 form has them, whatever the encoding: the VCC that
// v_cndmask_b32_e32 reads is src[2], and a carry-out is dst[1]. An accumulator or a literal
// factor is a source like any other, so v_fmac_f32 and v_fmamk_f32 are both OP_V_FMA_F32, and
// s_addk_i32 has its register in src[0] and its immediate in src[1].
typedef struct {
    uint64_t address;
    uint64_t branch_target;
    const OpcodeRow *row;
    Op op;
    uint8_t encoding;    // Encoding
    uint8_t unit;        // Unit
    uint8_t flow;        // Flow
    uint8_t flags;       // InstFlag bits
    uint8_t size;        // bytes
    uint16_t simm16;     // of SOPP and SOPK
    uint16_t second_row; // of OP_V_DUAL, whose halves have src[0] to src[2] and src[3] to src[5]
    uint32_t words[INST_MAX_WORDS];

    Operand dst[2];
    Operand src[INST_MAX_SOURCES];

    Wait wait;        // valid with INST_WAITS
    AluWait alu_wait; // valid for OP_WAIT_ALU and OP_PARAMETER_LOAD
    union {
        AluFields alu;
        MatrixFields matrix;
        MemoryFields memory; // for all of UNIT_SMEM, UNIT_VMEM and UNIT_LDS
        ExportFields export;
    };

    // Every register, implicit ones included and null left out. A write that keeps part of its
    // register names the half that it changes, and is no read.
    uint8_t read_count, write_count;
    RegRange reads[INST_MAX_READS];
    RegRange writes[INST_MAX_WRITES];
} Inst;

// One half, 0 or 1, of an OP_V_DUAL as a plain VALU instruction. Both read before either writes.
void inst_dual_half(const Inst *dual, uint32_t which, Inst *half);

// As this target spells it, without an _e32 or _e64 suffix.
const char *inst_mnemonic(const Inst *inst);

static inline bool inst_is_memory(const Inst *inst)
{
    return inst->unit == UNIT_SMEM || inst->unit == UNIT_VMEM || inst->unit == UNIT_LDS;
}

// The generic flat_* form, and not global_* or scratch_*.
static inline bool inst_is_flat(const Inst *inst)
{
    return inst->unit == UNIT_VMEM && inst->memory.segment == SEGMENT_FLAT &&
           inst->op != OP_CACHE_CONTROL;
}

static inline bool inst_has_branch_target(const Inst *inst)
{
    return inst->flow >= FLOW_BRANCH && inst->flow <= FLOW_CALL;
}

static inline bool inst_is_matrix(const Inst *inst)
{
    return inst->op >= OP_V_MFMA && inst->op <= OP_V_SWMMAC;
}

// Of a split barrier, the signal is the arrival.
static inline bool inst_arrives_at_barrier(const Inst *inst)
{
    return inst->op == OP_S_BARRIER || inst->op == OP_S_BARRIER_SIGNAL ||
           inst->op == OP_S_BARRIER_SIGNAL_ISFIRST;
}

static inline bool inst_reads(const Inst *inst, Reg reg)
{
    for (uint32_t i = 0; i < inst->read_count; i++)
        if (reg_range_contains(inst->reads[i], reg))
            return true;
    return false;
}

static inline bool inst_writes(const Inst *inst, Reg reg)
{
    for (uint32_t i = 0; i < inst->write_count; i++)
        if (reg_range_contains(inst->writes[i], reg))
            return true;
    return false;
}
