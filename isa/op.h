// What an instruction does, whichever generation encoded it.
#pragma once

// Families that differ only in fields of Inst share one operation, listed here. Every other
// operation is named after its newest mnemonic: gfx9's v_add_u32 is OP_V_ADD_NC_U32.
typedef enum {
    OP_INVALID,

    // Memory instructions of every encoding. See Inst.memory.
    OP_LOAD,
    OP_STORE,
    OP_ATOMIC,
    OP_LOAD_TO_LDS,
    OP_STORE_FROM_LDS,
    OP_CACHE_CONTROL,
    OP_PREFETCH,
    OP_IMAGE_QUERY, // get_resinfo, get_lod
    OP_IMAGE_SAMPLE,
    OP_IMAGE_BVH,
    OP_GWS,
    OP_TENSOR_LOAD, // src[0] to src[3] are the groups of its descriptor
    OP_TENSOR_STORE,
    OP_PARAMETER_LOAD, // lds_param_load, lds_direct_load and their gfx12 ds_ forms
    OP_EXPORT,

    OP_WAIT,     // every wait on counters. See Inst.wait
    OP_WAIT_ALU, // s_waitcnt_depctr, s_wait_alu. See Inst.alu_wait

    OP_S_CMP,       // s_cmp_* and s_cmpk_*. See Inst.alu.compare
    OP_V_CMP,       // v_cmp_* and v_cmpx_*
    OP_V_CMP_CLASS, // v_cmp_class_* and v_cmpx_class_*
    OP_V_DUAL,      // VOPD. See inst_dual_half

    // Matrix products. See Inst.matrix.
    OP_V_MFMA,
    OP_V_SMFMAC,
    OP_V_WMMA,
    OP_V_SWMMAC,

#define OPERATION(name) OP_##name,
#include "isa/generated/operations.inc"
#undef OPERATION

    OP_COUNT
} Op;
