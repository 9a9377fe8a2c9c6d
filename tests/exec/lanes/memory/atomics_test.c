#include "tests/exec/lanes/memory/fixture.h"

#include <criterion/criterion.h>
#include <inttypes.h>

typedef struct {
    const char *mcpu;
    const char *instruction; // of v[6:7] and v[8:9], on address 0, returning to v[10:11]
    uint64_t old, data, second, result;
} Case;

#define F32_ONE 0x3f800000
#define F32_TWO 0x40000000
#define F32_NAN 0x7fc00000
#define F32_MINUS_ZERO 0x80000000
#define DENORM(mode) "s_denorm_mode " #mode "\n"

// The results follow the pseudocode in AMD's manuals.
static const Case cases[] = {
    {"gfx900", "ds_add_rtn_u64 v[10:11], v4, v[6:7]", UINT32_MAX, 1, 0, UINT64_C(1) << 32},
    {"gfx900", "ds_rsub_rtn_u32 v10, v4, v6", 3, 10, 0, 7},
    {"gfx900", "ds_inc_rtn_u32 v10, v4, v6", 5, 5, 0, 0},
    {"gfx900", "ds_dec_rtn_u32 v10, v4, v6", 0, 5, 0, 5},
    {"gfx900", "ds_min_rtn_i32 v10, v4, v6", 1, UINT32_MAX, 0, UINT32_MAX},
    {"gfx900", "ds_max_rtn_u32 v10, v4, v6", 1, UINT32_MAX, 0, UINT32_MAX},
    {"gfx900", "ds_max_rtn_i64 v[10:11], v4, v[6:7]", 1, UINT64_MAX, 0, 1},
    {"gfx900", "ds_mskor_rtn_b32 v10, v4, v6, v8", 0xff, 0x0f, 0x103, 0x1f3},
    {"gfx900", "ds_wrap_rtn_b32 v10, v4, v6, v8", 3, 5, 10, 13},
    {"gfx900", "ds_cmpst_rtn_b32 v10, v4, v6, v8", 4, 4, 9, 9},
    {"gfx1100", "ds_cmpstore_rtn_b32 v10, v4, v6, v8", 4, 9, 4, 9},
    {"gfx1100", "ds_cmpstore_rtn_f32 v10, v4, v6, v8", F32_MINUS_ZERO, 9, 0, 9},
    {"gfx900", "ds_condxchg32_rtn_b64 v[10:11], v4, v[6:7]", 0x100000002, 0x8000000700000008, 0,
     0x700000002},
    {"gfx900", "ds_add_rtn_f32 v10, v4, v6", F32_ONE, F32_ONE, 0, F32_TWO},
    {"gfx900", "ds_min_rtn_f32 v10, v4, v6", F32_NAN, F32_TWO, 0, F32_TWO},
    {"gfx900", "ds_min_rtn_f32 v10, v4, v6", 0, F32_MINUS_ZERO, 0, F32_MINUS_ZERO},
    {"gfx942", "ds_pk_add_rtn_f16 v10, v4, v6", 0x3c004000, 0x3c003c00, 0, 0x40004200},
    {"gfx942", "global_atomic_pk_add_bf16 v10, v4, v6, s[8:9] sc0", 0x3f80, 0x3f80, 0, 0x4000},
    {"gfx900", "global_atomic_cmpswap_x2 v[10:11], v4, v[6:9], s[8:9] glc", 4, 9, 4, 9},
    {"gfx900", "global_atomic_cmpswap_x2 v[10:11], v4, v[6:9], s[8:9] glc", 4, 9, 5, 4},
    {"gfx90a", "global_atomic_add_f32 v10, v4, v6, s[8:9] glc", 1, 1, 0, 0},
    {"gfx942", "global_atomic_add_f32 v10, v4, v6, s[8:9] sc0", 1, 1, 0, 2},
    {"gfx90a", "global_atomic_max_f64 v[10:11], v4, v[6:7], s[8:9] glc", UINT64_C(0xbff) << 52, 0,
     0, 0},
    // "Float Memory Atomics": NaNs, and denormals where MODE flushes inputs, results or both.
    {"gfx1100", "ds_add_rtn_f32 v10, v4, v6", F32_ONE, 0xff812345, 0, 0xffc12345},
    {"gfx1200", "ds_add_rtn_f32 v10, v4, v6", 0x7f800000, 0xff800000, 0, 0xffc00000},
    {"gfx942", "global_atomic_add_f32 v10, v4, v6, s[8:9] sc0", 0x7fc12345, F32_ONE, 0, 0x7fc12345},
    {"gfx1100", "ds_max_rtn_f32 v10, v4, v6", F32_ONE, 0x7f800001, 0, 0x7fc00001},
    {"gfx1200", "ds_max_num_rtn_f32 v10, v4, v6", F32_ONE, 0x7f800001, 0, F32_ONE},
    {"gfx1200", "ds_min_num_rtn_f32 v10, v4, v6", 0x7f800001, 0x7f800001, 0, 0x7fc00001},
    {"gfx1100", DENORM(13) "ds_add_rtn_f32 v10, v4, v6", 1, 2, 0, 0},
    {"gfx1100", DENORM(14) "ds_add_rtn_f32 v10, v4, v6", 0x800001, 0x80800000, 0, 1},
    {"gfx1200", DENORM(3) "ds_pk_add_rtn_f16 v10, v4, v6", 0x10001, 0x20002, 0, 0},
    {"gfx1100", DENORM(12) "ds_cmpstore_rtn_f32 v10, v4, v6, v8", F32_ONE, 5, F32_ONE, 0},
    {"gfx1200", DENORM(12) "ds_max_num_rtn_f32 v10, v4, v6", 0xbf800000, 5, 0, 0},
    {"gfx1200", DENORM(12) "global_atomic_max_num_f32 v10, v4, v6, s[8:9] th:TH_ATOMIC_RETURN", 2,
     5, 0, 5},
    {"gfx1200", "global_atomic_min_num_f32 v10, v4, v6, s[8:9] th:TH_ATOMIC_RETURN", 0x7f800001,
     0x7f800002, 0, 0x7fc00002},
    {"gfx1030", "global_atomic_csub v10, v4, v6, s[8:9] glc", 3, 5, 0, 0},
    {"gfx1200", "global_atomic_cond_sub_u32 v10, v4, v6, s[8:9] th:TH_ATOMIC_RETURN", 3, 5, 0, 3},
};

static void append_pair(GString *text, uint32_t first, uint64_t value)
{
    g_string_append_printf(text, "v_mov_b32 v%u, %" PRIu64 "\n v_mov_b32 v%u, %" PRIu64 "\n", first,
                           value & UINT32_MAX, first + 1, value >> 32);
}

Test(exec_atomics, each_makes_its_value_and_returns_the_old_one)
{
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        bool is_lds = strstr(test->instruction, "ds_") != NULL;
        g_autoptr(GString) body = g_string_new("s_mov_b64 exec, 1\n");
        append_pair(body, 6, test->data);
        append_pair(body, 8, test->second);
        append_pair(body, 12, test->old);
        g_string_append_printf(
            body, "%s\n%s\n%s\n",
            is_lds ? "ds_write_b64 v4, v[12:13]" : "global_store_dwordx2 v4, v[12:13], s[8:9]",
            test->instruction,
            is_lds ? "ds_read_b64 v[12:13], v4" : "global_load_dwordx2 v[12:13], v4, s[8:9]");
        g_autoptr(Run) run = run_on_bytes(test->mcpu, body->str);
        cr_expect_eq((uint64_t)run->v[11][0] << 32 | run->v[10][0], test->old, "%s",
                     test->instruction);
        cr_expect_eq((uint64_t)run->v[13][0] << 32 | run->v[12][0], test->result, "%s",
                     test->instruction);
    }
}

Test(exec_atomics, lanes_on_one_address_take_turns)
{
    g_autoptr(Run) run = run_on_bytes("gfx900", "v_mov_b32 v4, 0\n ds_add_rtn_u32 v10, v4, v0\n");
    for (uint32_t lane = 1; lane < 64; lane++)
        cr_assert_eq(run->v[10][lane], lane * (lane - 1) / 2);
}
