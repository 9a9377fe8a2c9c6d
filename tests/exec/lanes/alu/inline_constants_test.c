#include "tests/exec/lanes/alu/known.h"

#include <criterion/criterion.h>

// LLVM's assembler folds 0x3c00 to 1.0 for gfx1030, and 0x3c003c00 for gfx1100.
Test(exec_alu_inline_constants, v_pk_fmac_repeats_one_from_gfx11_on)
{
    EXPECT_KNOWN({"gfx1030", "v_pk_fmac_f16 v0, 0x3c00, v4", 0, 0x44004000, 0, 0x4000, 0},
                 {"gfx1100", "v_pk_fmac_f16 v0, 0x3c003c00, v4", 0, 0x44004000, 0, 0x44004000, 0},
                 {"gfx1100", "v_pk_fma_f16 v0, 1.0, v4, 0", 0, 0x44004000, 0, 0x4000, 0});
}

#define SCALAR(text) text "\n v_mov_b32 v0, s0"

Test(exec_alu_inline_constants, are_as_probed_on_gfx1201)
{
    EXPECT_KNOWN(
        {"gfx1201", "v_dot2_f16_f16 v0, v2, v4, 1.0 op_sel:[0,0,1,0]", 0, 0, 0, 0x3c00, 0},
        {"gfx1201", "v_dot2_bf16_bf16 v0, v2, v4, -4.0 op_sel:[0,0,1,0]", 0, 0, 0, 0xc080, 0},
        {"gfx1201", SCALAR("v_s_rcp_f16 s0, 2.0"), 0, 0, 0, 0x7c00, 0},
        {"gfx1201", SCALAR("v_s_exp_f16 s0, 0.15915494"), 0, 0, 0, 0, 0},
        {"gfx1201", SCALAR("s_cvt_hi_f32_f16 s0, 1.0"), 0, 0, 0, 0x3f800000, 0});
}

Test(exec_alu_inline_constants, bf16_is_in_the_high_half_on_gfx1250)
{
    EXPECT_KNOWN({"gfx1250", "v_pk_add_bf16 v0, v2, 1.0 op_sel:[0,0] op_sel_hi:[1,1]", 0x40004000,
                  0, 0, 0x40404000, 0},
                 {"gfx1250", "v_fma_mix_f32_bf16 v0, v2, 2.0, 0 op_sel:[0,1,0] op_sel_hi:[0,1,0]",
                  0x40400000, 0, 0, 0x40c00000, 0},
                 {"gfx1250", "v_cvt_f32_bf16_e64 v0, 4.0 op_sel:[1]", 0, 0, 0, 0x40800000, 0});
}
