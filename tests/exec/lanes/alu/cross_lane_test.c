// The lane patterns are those of the manuals' DPP tables and of each instruction's pseudocode.
#include "tests/exec/lanes/alu/bench.h"

#include <criterion/criterion.h>

enum { KEPT = 1000, FIRST = 100 };

// v0 is KEPT + lane, and v1 is FIRST + lane.
static Bench *after(const char *mcpu, uint64_t exec, const char *text)
{
    Bench *bench = bench_new(mcpu, largest_wave_size(mcpu), 4);
    for (uint32_t lane = 0; lane < bench->isa.wave_size; lane++) {
        vgpr(bench, 0)[lane] = KEPT + lane;
        vgpr(bench, 1)[lane] = FIRST + lane;
    }
    set_exec(bench, exec);
    bench_run(bench, text);
    return bench;
}

// `value` is what v0 holds in lane n.
#define EXPECT_LANES(mcpu, exec, text, value)                                 \
    do {                                                                      \
        g_autoptr(Bench) bench = after(mcpu, exec, text);                     \
        for (uint32_t n = 0; n < bench->isa.wave_size; n++)                   \
            cr_assert_eq(vgpr(bench, 0)[n], (value), "%s, lane %u", text, n); \
    } while (false)

#define ALL UINT64_MAX
#define MOVE "v_mov_b32_dpp v0, v1 "

Test(exec_alu_cross_lane, dpp_within_rows)
{
    EXPECT_LANES("gfx900", ALL, MOVE "quad_perm:[1,0,3,2]", FIRST + (n ^ 1));
    EXPECT_LANES("gfx900", ALL, MOVE "row_shl:3", n % 16 < 13 ? FIRST + n + 3 : KEPT + n);
    EXPECT_LANES("gfx900", ALL, MOVE "row_shr:2 bound_ctrl:1", n % 16 >= 2 ? FIRST + n - 2 : 0);
    EXPECT_LANES("gfx900", ALL, MOVE "row_ror:1", FIRST + (n % 16 ? n - 1 : n + 15));
    EXPECT_LANES("gfx900", ALL, MOVE "row_mirror", FIRST + n / 16 * 16 + 15 - n % 16);
    EXPECT_LANES("gfx900", ALL, MOVE "row_half_mirror", FIRST + n / 8 * 8 + 7 - n % 8);
    EXPECT_LANES("gfx1030", ALL, MOVE "row_share:5", FIRST + n / 16 * 16 + 5);
    EXPECT_LANES("gfx1030", ALL, MOVE "row_xmask:9", FIRST + (n ^ 9));
    EXPECT_LANES("gfx1030", ALL, MOVE "dpp8:[7,6,5,4,3,2,1,0]", FIRST + (n ^ 7));
}

Test(exec_alu_cross_lane, dpp_across_rows)
{
    EXPECT_LANES("gfx803", ALL, MOVE "wave_shr:1", n > 0 ? FIRST + n - 1 : KEPT);
    EXPECT_LANES("gfx803", ALL, MOVE "wave_rol:1", FIRST + (n + 1) % 64);
    EXPECT_LANES("gfx900", ALL, MOVE "row_bcast:15 row_mask:0xa",
                 n & 16 ? FIRST + n / 16 * 16 - 1 : KEPT + n);
    EXPECT_LANES("gfx900", ALL, MOVE "row_bcast:31 row_mask:0xc", n >= 32 ? FIRST + 31 : KEPT + n);
    EXPECT_LANES("gfx942", ALL, MOVE "row_bcast:15", FIRST + (n < 16 ? n : n / 16 * 16 - 1));
    EXPECT_LANES("gfx942", ALL, MOVE "row_bcast:31 bound_ctrl:1", FIRST + MIN(n, 31));
}

Test(exec_alu_cross_lane, dpp_masks_and_inactive_lanes)
{
    EXPECT_LANES("gfx900", ALL, "v_add_u32_dpp v0, v1, v1 quad_perm:[0,0,0,0] bank_mask:0x2",
                 n / 4 % 4 == 1 ? 2 * FIRST + n + n / 4 * 4 : KEPT + n);
    EXPECT_LANES("gfx1030", 1, MOVE "row_shl:1", KEPT + n);
    EXPECT_LANES("gfx1030", 1, MOVE "row_shl:1 bound_ctrl:1", n == 0 ? 0 : KEPT + n);
    EXPECT_LANES("gfx1030", 1, MOVE "row_shl:1 fi:1", n == 0 ? FIRST + 1 : KEPT + n);
}

#define REVERSING "s_mov_b32 s0, 0x89abcdef\ns_mov_b32 s1, 0x01234567\n"

Test(exec_alu_cross_lane, permlanes)
{
    EXPECT_LANES("gfx1030", ALL, REVERSING "v_permlane16_b32 v0, v1, s0, s1", FIRST + (n ^ 15));
    EXPECT_LANES("gfx1030", ALL, REVERSING "v_permlanex16_b32 v0, v1, s0, s1", FIRST + (n ^ 31));
    EXPECT_LANES("gfx1100", ALL, "v_permlane64_b32 v0, v1", FIRST + (n ^ 32));
    EXPECT_LANES("gfx1200", ALL, "v_permlane16_var_b32 v0, v1, v1",
                 FIRST + n / 16 * 16 + (FIRST + n) % 16);
    EXPECT_LANES("gfx950", ALL, "v_permlane32_swap_b32 v0, v1", n < 32 ? KEPT + n : FIRST + n - 32);
    EXPECT_LANES("gfx950", ALL, "v_permlane16_swap_b32 v1, v0", n & 16 ? KEPT + n : FIRST + n + 16);
}

Test(exec_alu_cross_lane, single_lanes_and_swaps)
{
    EXPECT_LANES("gfx900", 0, "v_readlane_b32 s0, v1, 41\nv_writelane_b32 v0, s0, 3",
                 n == 3 ? FIRST + 41 : KEPT + n);
    EXPECT_LANES("gfx900", 0x30, "v_readfirstlane_b32 s0, v1\nv_mov_b32 v0, s0",
                 n / 2 == 2 ? FIRST + 4 : KEPT + n);
    EXPECT_LANES("gfx900", 0xff, "v_swap_b32 v1, v0", (n < 8 ? FIRST : KEPT) + n);
}

Test(exec_alu_cross_lane, permlanes_in_groups_read_inactive_lanes)
{
    EXPECT_LANES("gfx1250", ALL, "v_permlane_bcast_b32 v0, v1, 11, 8", FIRST + n / 8 * 8 + 3);
    EXPECT_LANES("gfx1250", ALL, "v_permlane_up_b32 v0, v1, 3, 16",
                 FIRST + (n % 16 < 3 ? n : n - 3));
    EXPECT_LANES("gfx1250", ALL, "v_permlane_down_b32 v0, v1, 3, 8",
                 FIRST + (n % 8 < 5 ? n + 3 : n));
    EXPECT_LANES("gfx1250", ALL, "v_permlane_down_b32 v0, v1, -1, 8", FIRST + n);
    EXPECT_LANES("gfx1250", 1, "v_permlane_xor_b32 v0, v1, 5, 32", n == 0 ? FIRST + 5 : KEPT + n);
    EXPECT_LANES("gfx1250", ALL, "v_permlane_xor_b32 v0, v1, 8, 8", FIRST + (n & ~8U));
    EXPECT_LANES("gfx1250", ALL, "v_permlane_xor_b32 v0, v1, 33, 32", FIRST + n);
    EXPECT_LANES("gfx1250", ALL, "v_permlane_idx_gen_b32 v0, v1, 8",
                 4 * (n / 8 * 8 + (FIRST + n) % 8));
    EXPECT_LANES("gfx1250", 0xffff0000, "v_permlane16_swap_b32 v0, v1",
                 n < 16 ? KEPT + n : FIRST + n - 16);
    EXPECT_LANES("gfx1250", ALL, "v_permlane16_swap_b32 v1, v0",
                 n < 16 ? FIRST + n + 16 : KEPT + n);
}

Test(exec_alu_cross_lane, dpp_moves_both_halves_of_64_bits)
{
    EXPECT_LANES("gfx1251", ALL,
                 "v_mov_b64_dpp v[2:3], v[0:1] row_share:3\nv_add_nc_u32 v0, v2, v3",
                 KEPT + FIRST + 2 * (n / 16 * 16 + 3));
}
