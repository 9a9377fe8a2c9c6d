// The counts are those of "Dependency Resolution" in the CDNA manuals, written out for each pass
// count. Those that the manuals lack are what LLVM 22 inserts.
#include "tests/rules/hazards/cases.h"

#include <criterion/criterion.h>

#define CDNA FAMILIES(GFX908, GFX950)
#define CDNA2_UP FAMILIES(GFX90A, GFX950)

// The states that each kind of second instruction needs after one MFMA.
typedef struct {
    FamilySet families;
    const char *mnemonic;
    uint32_t result_registers, factor_registers;
    uint32_t same_addend, overlapping_addend, factor, read, overwrite, store, addend_overwrite;
} Shape;

static const Shape shapes[] = {
    {FAMILY(GFX908), "v_mfma_f32_4x4x4f16", 4, 2, 0, 2, 4, 4, 1, 0, 0},
    {FAMILY(GFX908), "v_mfma_f32_16x16x16f16", 4, 2, 0, 2, 4, 10, 7, 0, 5},
    {FAMILY(GFX908), "v_mfma_f32_32x32x8f16", 16, 2, 0, 2, 4, 18, 15, 0, 13},

    {FAMILY(GFX90A), "v_mfma_f32_4x4x4f16", 4, 2, 0, 2, 5, 5, 5, 5, 1},
    {FAMILY(GFX90A), "v_mfma_f32_16x16x16f16", 4, 2, 0, 8, 11, 11, 11, 11, 7},
    {FAMILY(GFX90A), "v_mfma_f32_32x32x2f32", 16, 1, 0, 16, 19, 19, 19, 19, 15},

    {GFX94X, "v_mfma_f32_4x4x1_16b_f32", 4, 1, 2, 2, 4, 4, 4, 4, 0},
    {GFX94X, "v_mfma_f32_16x16x4_f32", 4, 1, 0, 8, 10, 10, 10, 10, 0},
    {GFX94X, "v_mfma_f32_32x32x2_f32", 16, 1, 0, 16, 18, 18, 18, 18, 0},

    {FAMILY(GFX942), "v_mfma_f32_4x4x4_16b_f16", 4, 2, 2, 3, 5, 5, 5, 5, 1},
    {FAMILY(GFX942), "v_mfma_f32_16x16x16_f16", 4, 2, 0, 5, 7, 7, 7, 7, 3},
    {FAMILY(GFX942), "v_mfma_f32_16x16x8_xf32", 4, 2, 0, 5, 7, 7, 7, 7, 3},
    {FAMILY(GFX942), "v_mfma_f32_32x32x16_fp8_fp8", 16, 2, 0, 9, 11, 11, 11, 11, 7},
    {FAMILY(GFX942), "v_mfma_f32_32x32x4_2b_f16", 32, 2, 0, 17, 19, 19, 19, 19, 15},

    {FAMILY(GFX950), "v_mfma_f32_4x4x4_16b_f16", 4, 2, 2, 4, 5, 5, 5, 5, 1},
    {FAMILY(GFX950), "v_mfma_f32_16x16x32_f16", 4, 4, 0, 6, 8, 8, 8, 8, 3},
    {FAMILY(GFX950), "v_mfma_i32_32x32x32_i8", 16, 4, 0, 10, 12, 12, 12, 12, 7},
    {FAMILY(GFX950), "v_mfma_f32_32x32x64_f8f6f4", 16, 8, 0, 18, 20, 20, 20, 20, 15},

    {CDNA2_UP, "v_mfma_f64_4x4x4f64", 2, 2, 4, 0, 6, 6, 6, 9, 0},
    {FAMILIES(GFX90A, GFX942), "v_mfma_f64_16x16x4f64", 8, 2, 0, 9, 11, 11, 11, 18, 0},
    {FAMILY(GFX950), "v_mfma_f64_16x16x4f64", 8, 2, 0, 17, 19, 19, 11, 18, 0},
};

typedef struct {
    GArray *cases;
    GPtrArray *texts;
} Cases;

static const char *mfma(Cases *all, const Shape *shape, uint32_t d, const char *a, uint32_t c)
{
    uint32_t last = shape->result_registers - 1;
    char *text =
        g_strdup_printf("%s a[%u:%u], %s[0:%u], v[0:%u], a[%u:%u]", shape->mnemonic, d, d + last, a,
                        shape->factor_registers - 1, shape->factor_registers - 1, c, c + last);
    g_ptr_array_add(all->texts, text);
    return text;
}

static void add(Cases *all, const Shape *shape, const char *second, uint32_t states)
{
    Case added = {shape->families, states != 0 ? WRONG : SAFE, mfma(all, shape, 0, "v", 64), second,
                  .states = states};
    g_array_append_val(all->cases, added);
}

Test(hazards_mfma, each_shape_needs_exactly_the_states_of_its_passes)
{
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Case));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    Cases all = {cases, texts};
    for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++) {
        add(&all, shape, mfma(&all, shape, 128, "v", 0), shape->same_addend);
        add(&all, shape, mfma(&all, shape, 128, "v", 2), shape->overlapping_addend);
        add(&all, shape, mfma(&all, shape, 128, "a", 128), shape->factor);
        add(&all, shape, mfma(&all, shape, 128, "v", 128), 0);
        add(&all, shape, "v_accvgpr_read_b32 v9, a1", shape->read);
        add(&all, shape, "v_accvgpr_write_b32 a1, 0", shape->overwrite);
        add(&all, shape, "v_accvgpr_write_b32 a65, 0", shape->addend_overwrite);
        if (shape->families == FAMILY(GFX908)) // its memory instructions take no AGPRs
            continue;
        add(&all, shape, "ds_write_b32 v9, a1", shape->store);
        add(&all, shape, "ds_read_b32 a1, v9", shape->overwrite);
    }
    expect_cases(RULE_WAIT_STATES, NULL, (const Case *)cases->data, cases->len);
}

#define XDL "v_mfma_f32_16x16x16f16 "
#define SGEMM "v_mfma_f32_16x16x4f32 "
#define DGEMM "v_mfma_f64_16x16x4f64 "
#define FIRST_XDL XDL "a[0:3], v[0:1], v[2:3], a[0:3]"
#define FIRST_DGEMM DGEMM "a[0:7], v[0:1], v[2:3], a[0:7]"
#define DOT "v_dot2_f32_f16 v0, v4, v5, v0"
#define ACC_WRITE "v_accvgpr_write_b32 a0, 0"
#define EXEC_WRITE "v_cmpx_eq_u32 vcc, v8, v9"

Test(hazards_mfma, the_other_rows_need_exactly_their_states)
{
    static const Case cases[] = {
        {FAMILY(GFX90A), WRONG, FIRST_XDL, FIRST_DGEMM, .states = 9},
        {CDNA2_UP, SAFE, FIRST_DGEMM, .after = FIRST_XDL},
        {FAMILY(GFX950), WRONG, "v_mfma_f32_4x4x4f16 a[0:3], v[0:1], v[2:3], 0",
         SGEMM "a[8:11], v0, v1, a[2:5]", .states = 3},
        {FAMILY(GFX942), DISPUTED, SGEMM "a[2:5], v0, v1, 0", FIRST_XDL, .states = 8},
        {FAMILY(GFX942), WRONG, XDL "v[8:11], v[0:1], v[2:3], 0",
         "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v8", .states = 7},
        {FAMILY(GFX942), WRONG, "v_smfmac_f32_32x32x16_f16 v[8:23], v[0:1], v[2:5], v6",
         "v_mov_b32 v0, v23", .states = 11},
        {FAMILY(GFX950), WRONG,
         "v_mfma_f32_16x16x128_f8f6f4 v[8:11], v[0:3], v[4:7], 0 cbsz:4 blgp:4", "v_mov_b32 v8, 0",
         .states = 8},
        {FAMILY(GFX950), WRONG,
         "v_mfma_f32_16x16x128_f8f6f4 v[8:11], v[0:3], v[0:7], 0 cbsz:4 blgp:1", "v_mov_b32 v8, 0",
         .states = 12},
        {FAMILY(GFX950), DISPUTED, FIRST_DGEMM "\ns_nop 10", ACC_WRITE, .states = 8},
        {FAMILY(GFX90A), WRONG, XDL "a[4:7], v[0:1], v[2:3], a[0:3]", ACC_WRITE, .states = 7},

        {CDNA, WRONG, "v_mov_b32 v3, 0", FIRST_XDL, .states = 2},
        {FAMILY(GFX950), WRONG, "v_mov_b32 v9, 0",
         "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:7], v[0:7], 0, v8, v9", .states = 2},
        {CDNA, WRONG, EXEC_WRITE, FIRST_XDL, .states = 4},
        {FAMILY(GFX908), WRONG, "v_mov_b32 v0, 0", "v_accvgpr_write_b32 a0, v0", .states = 2},
        {FAMILY(GFX908), WRONG, EXEC_WRITE, ACC_WRITE, .states = 4},
        {FAMILY(GFX908), WRONG, ACC_WRITE, FIRST_XDL, .states = 1},
        {FAMILY(GFX908), WRONG, ACC_WRITE, SGEMM "a[4:7], a0, v1, a[4:7]", .states = 3},
        {FAMILY(GFX908), WRONG, ACC_WRITE, "v_accvgpr_read_b32 v0, a0", .states = 3},
        {CDNA2_UP, WRONG, ACC_WRITE, FIRST_XDL, .states = 2},
        {CDNA2_UP, SAFE, ACC_WRITE, .after = "v_accvgpr_read_b32 v0, a0"},
        {FAMILY(GFX908), DISPUTED, "v_accvgpr_read_b32 v0, a0", "ds_write_b32 v1, v0", .states = 2},
        {FAMILY(GFX908), WRONG, "v_mov_b32 v0, 0\n" ACC_WRITE, "ds_write_b32 v1, v0", .states = 1},
        {FAMILY(GFX90A), WRONG, "v_mov_b32 v8, 0\n" FIRST_DGEMM, "ds_write_b32 v9, v8",
         .states = 1},

        {CDNA2_UP, SAFE, DOT, .after = DOT},
        {CDNA2_UP, WRONG, DOT, "v_dot2_f32_f16 v1, v0, v5, v1", .states = 3},
        {CDNA2_UP, WRONG, DOT, "v_dot4_i32_i8 v1, v4, v5, v0", .states = 3},
        {CDNA2_UP, WRONG, DOT, "v_mov_b32 v0, 0", .states = 3},
        {CDNA2_UP, WRONG, DOT, "ds_write_b32 v1, v0", .states = 3},
        {CDNA2_UP, DISPUTED, DOT, FIRST_XDL, .states = 3},
        {FAMILY(GFX908), SAFE, DOT, .after = "v_mov_b32 v1, v0"},
        {CDNA2_UP, WRONG, FIRST_DGEMM, "v_fmac_f64 v[8:9], v[10:11], v[12:13]", .states = 2},
    };
    EXPECT_CASES(RULE_WAIT_STATES, &mfma_table, cases);
}

#define OTHER_XDL "\n" XDL "a[4:7], v[0:1], v[2:3], a[4:7]"
#define READ_RESULT "v_accvgpr_read_b32 v9, a1"

// On gfx942 each of these takes 4 passes, and a result needs 7 states.
Test(hazards_mfma, stalls_for_the_matrix_pipe_count_unless_pedantic)
{
    static const Case cases[] = {
        {FAMILY(GFX942), DISPUTED, FIRST_XDL OTHER_XDL OTHER_XDL, READ_RESULT, .states = 5},
        {FAMILY(GFX942), DISPUTED, XDL "v[8:11], v[0:1], v[2:3], 0" OTHER_XDL,
         "v_pk_add_f32 v[4:5], v[8:9], v[8:9]", .states = 6},
    };
    expect_cases(RULE_WAIT_STATES, NULL, cases, G_N_ELEMENTS(cases));
}
