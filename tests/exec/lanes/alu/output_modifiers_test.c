#include "tests/exec/lanes/alu/known.h"

#include <criterion/criterion.h>

// "MODE register": an f16 overflow is clamped, and a true infinity stays.
Test(exec_alu_output_modifiers, fp16_ovfl_clamps_every_overflow)
{
    EXPECT_KNOWN(
        {"gfx1100", "v_exp_f16 v0, v2", 0x5a40, 0, 0, 0x7bff, MODE_FP16_OVERFLOW},
        {"gfx1100", "v_exp_f16 v0, v2", 0x7c00, 0, 0, 0x7c00, MODE_FP16_OVERFLOW},
        {"gfx1100", "v_exp_f16 v0, v2", 0x5a40, 0, 0, 0x7c00, 0},
        {"gfx900", "v_mad_f16 v0, v2, v4, v6", 0x7bff, 0xfbff, 0, 0xfbff, MODE_FP16_OVERFLOW},
        {"gfx1100", "v_fma_mixlo_f16 v0, v2, v4, v6", 0x7f000000, 0x7f000000, 0, 0x7bff,
         MODE_FP16_OVERFLOW},
        {"gfx1201", "v_add_f16 v0, v2, v4 mul:4", 0x7800, 0, 0, 0x7bff, MODE_FP16_OVERFLOW});
}

// As AMD's rocjitsu measured: omod scales the rounded result, and makes no denormal.
Test(exec_alu_output_modifiers, omod_follows_rounding)
{
    EXPECT_KNOWN({"gfx1201", "v_add_f16 v0, v2, v4 div:2", 0x7bff, 0x7bff, 0, 0x7c00, 0},
                 {"gfx1201", "v_add_f32 v0, v2, v4 mul:4", 0x807fffff, 0, 0, 0, 0},
                 {"gfx1201", "v_add_f32 v0, v2, v4 div:2", 0x80800000, 0, 0, 0x80000000, 0},
                 {"gfx1201", "v_add_f32 v0, v2, v4 mul:2", 0x7f000000, 0, 0, 0x7f7fffff, 3});
}

Test(exec_alu_output_modifiers, an_ignored_omod_flushes_nothing)
{
    EXPECT_KNOWN({"gfx900", "v_max_f32 v0, v2, v4 mul:2", 1, 0, 0, 1, 2 << MODE_DENORM_32_SHIFT});
}
