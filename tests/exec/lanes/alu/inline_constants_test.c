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
