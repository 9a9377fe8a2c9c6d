#include "tests/exec/lanes/alu/known.h"

#include <criterion/criterion.h>

#define F16 "v_dot2_f32_f16 v0, v2, v4, v6"
#define BF16 "v_dot2_f32_bf16 v0, v2, v4, v6"
#define BYTES(types) "v_dot4_f32_" #types " v0, v2, v4, v6"

// These three are figures that AMD's rocjitsu recorded on a W7900 and an R9700.
Test(exec_alu_rdna_dot, rdna3_falls_short_where_signs_differ)
{
    EXPECT_KNOWN({"gfx1100", F16, 0x48004200, 0x44004800, 0xbf800000, 0x425c0001, 0},
                 {"gfx1100", F16, 0x3c00bc00, 0x3c003c00, 0x3f800000, 0x3f7fffff, 0},
                 {"gfx1100", F16, 0x3c003c00, 0x3c003c00, 0xc0000000, 0x34000000, 0},
                 {"gfx1100", F16, 0x3c003c00, 0x3c000000, 0x80000000, 0x3f800001, 0},
                 {"gfx1100", F16, 0x1, 0x3c008001, 0, 0xa7880000, 0},
                 {"gfx1100", F16, 0x80008000, 0x3c003c00, 0x800000, 0x800000, 0},
                 {"gfx1100", F16, 0x58ef3f3, 0x2b241c4a, 0xb8eed486, 0xc2886106, 0},
                 {"gfx1100", F16, 0xcd6c4d6c, 0x78af78af, 0, 0xbd000000, 0},
                 {"gfx1100", F16, 0x3c003c00, 0x3c003c00, 0xff812345, 0xffc12345, 0},
                 {"gfx1100", F16, 0x7c007e01, 0x3c00, 0x7fc12345, 0xffc00a3d, 0},
                 {"gfx1100", F16, 0x3c007c00, 0x3c000000, 0x7fc12345, 0xffc00000, 0},
                 {"gfx1100", BF16, 0x800000, 0x3f808000, 0x1, 0, 0},
                 {"gfx1100", BF16, 0x1, 0x3f804980, 0, 0, 0},
                 {"gfx1100", BF16, 0x800080, 0x3f003f00, 0, 0x800000, 0},
                 {"gfx1100", BF16, 0xff7f7f7f, 0x7f7f7f7f, 0, 0xff800000, 0},
                 {"gfx1100", BF16, 0xc395629b, 0xd9633359, 0xdc60025c, 0x5d504185, 0});
}

Test(exec_alu_rdna_dot, rdna4_rounds_its_terms_down)
{
    EXPECT_KNOWN({"gfx1201", F16, 0x3c00bc00, 0x3c003c00, 0x3f800000, 0x3f800000, 0},
                 {"gfx1201", F16, 0x1, 0x3c008001, 0, 0xa7800000, 0},
                 {"gfx1201", F16, 0x58ef3f3, 0x2b241c4a, 0xb8eed486, 0xc2886106, 0},
                 {"gfx1201", F16, 0x84950495, 0x3d283d28, 0x80000000, 0, 0},
                 {"gfx1201", F16, 0x7c000401, 0x80000401, 0xff9a5ce2, 0xffc00000, 0},
                 {"gfx1201", BF16, 0x800000, 0x3f808000, 0x1, 0x800001, 0},
                 {"gfx1201", BF16, 0x1, 0x3f804980, 0, 0x7000000, 0},
                 {"gfx1201", BF16, 0xc395629b, 0xd9633359, 0xdc60025c, 0x5d504184, 0},
                 {"gfx1201", BF16, 0x2061bc39, 0x96b40093, 0x56dd77, 0x553463, 0},
                 {"gfx1201", BF16, 0x8e7393d, 0xb7d307aa, 0x80800005, 0x8006c205, 0},
                 {"gfx1201", BF16, 0x98ea1190, 0x2720af4c, 0x80800004, 0x81b75001, 0},
                 {"gfx1201", BF16, 0x2dd81116, 0x924aaedf, 0x807ffffa, 0x81568cfd, 0});
}

Test(exec_alu_rdna_dot, bytes)
{
    EXPECT_KNOWN({"gfx1201", BYTES(fp8_fp8), 0x73210d79, 0x34e83fe, 0xb51466a6, 0xc7fbfefe, 0},
                 {"gfx1201", BYTES(fp8_bf8), 0x73210d79, 0x34e83fe, 0xb51466a6, 0xffc00a3d, 0},
                 {"gfx1201", BYTES(bf8_fp8), 0x73210d79, 0x34e83fe, 0xb51466a6, 0xcb8bffd6, 0},
                 {"gfx1201", BYTES(bf8_bf8), 0x73210d79, 0x34e83fe, 0xb51466a6, 0xffc00a3d, 0},
                 {"gfx1201", BYTES(fp8_fp8), 0x6d3e5acf, 0x6a9ad67c, 0x3afc8496, 0x45a13eec, 0},
                 {"gfx1201", BYTES(fp8_bf8), 0x6d3e5acf, 0x6a9ad67c, 0x3afc8496, 0xff800000, 0},
                 {"gfx1201", BYTES(bf8_fp8), 0x6d3e5acf, 0x6a9ad67c, 0x3afc8496, 0x48c16ffc, 0},
                 {"gfx1201", BYTES(bf8_bf8), 0x6d3e5acf, 0x6a9ad67c, 0x3afc8496, 0xff800000, 0},
                 {"gfx1201", BYTES(fp8_fp8), 0xcc508443, 0x47c9cfcf, 0xb8320a37, 0xc29e2206, 0},
                 {"gfx1201", BYTES(fp8_bf8), 0xcc508443, 0x47c9cfcf, 0xb8320a37, 0xc346c803, 0},
                 {"gfx1201", BYTES(bf8_fp8), 0xcc508443, 0x47c9cfcf, 0xb8320a37, 0xc3663fe5, 0},
                 {"gfx1201", BYTES(bf8_bf8), 0xcc508443, 0x47c9cfcf, 0xb8320a37, 0xc4047fe5, 0});
}

// Triton's issue 11217 measured this on gfx1200.
Test(exec_alu_rdna_dot, a_bf16_result_is_truncated)
{
    EXPECT_KNOWN({"gfx1200", "v_dot2_bf16_bf16 v0, v2, v4, v6", 0x3fa0, 0x3f83, 0, 0x3fa3, 0});
}

// "Inline Constants with Packed Math" in the RDNA3 manual: 1 * 2 + 1 * 4.
Test(exec_alu_rdna_dot, an_inline_constant_is_in_both_products)
{
    EXPECT_KNOWN({"gfx1100", "v_dot2_f16_f16 v0, 1.0, v4, v6", 0, 0x44004000, 0, 0x4600, 0},
                 {"gfx1201", "v_dot2_bf16_bf16 v0, v2, 1.0, v6", 0x40804000, 0, 0, 0x40c0, 0},
                 {"gfx1100", "v_dot2_f32_bf16 v0, 1.0, v4, v6", 0, 0x40804000, 0, 0x40c00000, 0},
                 {"gfx1100", "v_dot2acc_f32_f16 v0, 1.0, v4", 0, 0x44004000, 0, 0x40c00000, 0},
                 {"gfx1100", "v_dot2_f32_f16 v0, 1.0, v4, v6", 0, 0x44004000, 0, 0x40000000, 0});
}
