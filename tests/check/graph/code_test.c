#include "tests/check/expect.h"

#define SAMPLE ", v8, s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_1D\n"

// As in LLVM's llvm.amdgcn.image.sample.noret.ll.
Test(check_code, a_sample_with_no_result_is_counted_and_writes_nothing)
{
    EXPECT("gfx1030", "image_sample off" SAMPLE "v_mov_b32 v9, v0\ns_endpgm");
    EXPECT("gfx1030", "image_sample v[4:7]" SAMPLE "image_sample off" SAMPLE "s_waitcnt vmcnt(1)\n"
                      "v_mov_b32 v9, v4\ns_endpgm");
    EXPECT("gfx1030",
           "image_sample v[0:3]" SAMPLE "v_mov_b32 v9, v0 ; error missing-wait\ns_endpgm");
}

#define MSAA_LOAD ", v[4:6], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA\nv_mov_b32 v9, v2"

// As in LLVM's llvm.amdgcn.image.msaa.load.x.ll, and the same without the x.
Test(check_code, an_msaa_load_has_four_results_only_from_gfx11_on)
{
    EXPECT("gfx1030", "image_msaa_load v0" MSAA_LOAD "\ns_endpgm");
    EXPECT("gfx1100", "image_msaa_load v[0:3]" MSAA_LOAD "; error missing-wait\ns_endpgm");
}
