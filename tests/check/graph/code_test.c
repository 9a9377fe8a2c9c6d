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
