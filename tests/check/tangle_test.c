// The analysis ends on any graph, and still finds what is there.
#include "tests/check/expect.h"

enum { BLOCKS = 10000 };

typedef uint32_t (*PickTarget)(GRand *random, uint32_t block);

// Each block loads to LDS and to a register, sets a mark, and may branch. Every mark is waited for
// with the exact count, and so is every register, but for one in the middle.
static void expect_one_fault(PickTarget pick_target)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t block = 0; block < BLOCKS; block++)
        g_string_append_printf(text,
                               ".L%u: s_add_u32 m0, m0, 256\n"
                               "ds_swizzle_b32 v%u, v0\n"
                               "global_load_lds_dword v0, s[0:1]\n"
                               "; asyncmark\n"
                               "; wait_asyncmark(%u)\n"
                               "s_waitcnt vmcnt(%u)\n"
                               "%s\n"
                               "s_cmp_lt_u32 m0, s%u\n"
                               "s_cbranch_scc1 .L%u\n",
                               block, 1 + block % 100, block % 5, block % 5,
                               block == BLOCKS / 2 ? "v_mov_b32 v1, 0 ; error missing-wait" : "",
                               4 + block % 50, pick_target(random, block));
    EXPECT("gfx942:xnack-", text->str);
}

// Branches reach at most 32,767 dwords.
static uint32_t nested(G_GNUC_UNUSED GRand *random, uint32_t block)
{
    const uint32_t nest = 2500;
    uint32_t place = block % nest;
    return place < nest / 2 ? block + 1 : block - place + (nest - 1 - place);
}

static uint32_t anywhere_near(GRand *random, uint32_t block)
{
    return (uint32_t)g_rand_int_range(random, MAX((int32_t)block - 500, 0),
                                      (int32_t)MIN(block + 500, BLOCKS));
}

Test(check_tangle, loops_nested_a_thousand_deep)
{
    expect_one_fault(nested);
}

Test(check_tangle, irreducible_loops)
{
    expect_one_fault(anywhere_near);
}
