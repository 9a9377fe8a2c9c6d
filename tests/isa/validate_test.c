// LLVM's assembler judges random instances of every opcode.
#include "isa/print.h"
#include "isa/validate.h"
#include "tests/isa/llvm.h"

#include <criterion/criterion.h>

static const char *fault_of(Isa isa, Encoded encoded)
{
    Inst inst;
    cr_assert_eq(decode_words(isa, &encoded, &inst), DECODE_OK);
    return operand_fault(isa.target, &inst);
}

static const char *const processors[] = {"gfx700",  "gfx803",  "gfx908",  "gfx90a",  "gfx950",
                                         "gfx1030", "gfx1100", "gfx1200", "gfx1250", "gfx1251"};

Test(isa_validate, nothing_that_llvm_assembles_is_a_fault)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t p = 0; p < G_N_ELEMENTS(processors); p++) {
        const Target *target = target_by_name(processors[p]);
        Isa isa = {target, target_default_wave_size(target)};
        g_autoptr(GString) lines = g_string_new(NULL);
        uint32_t faults = 0;
        Inst inst;
        for (uint32_t slot = 0, count = opcode_slot_count(target); slot < count; slot++) {
            for (uint32_t i = 0; i < 4 && random_encoding(isa, slot, random, &inst); i++) {
                faults += operand_fault(target, &inst) != NULL;
                print_inst(lines, isa, &inst);
                g_string_append_c(lines, '\n');
            }
        }
        g_autoptr(GArray) samples = llvm_assemble(isa, lines);
        cr_assert(faults > 100 && samples->len > 1000, "%u and %u", faults, samples->len);
        for (guint i = 0; i < samples->len; i++) {
            const Sample *sample = &g_array_index(samples, Sample, i);
            bool decodes = decode_words(isa, &sample->encoded, &inst) == DECODE_OK;
            decodes &= strstr(sample->text, "/*Invalid") == NULL; // LLVM's own remark
            // LLVM 22 lets gfx1250's right shifts take two scalars, and the manual does not.
            decodes &= target->family != FAMILY_GFX1250 ||
                       (inst.op != OP_V_LSHRREV_B64 && inst.op != OP_V_ASHRREV_I64);
            const char *fault = decodes ? operand_fault(target, &inst) : NULL;
            cr_expect_null(fault, "%s: %s: %s", target->name, sample->text, fault);
        }
    }
}

Test(isa_validate, these_only_look_like_faults)
{
    Isa isa = {target_by_name("gfx950"), 64};
    g_autoptr(GString) text = g_string_new("v_cvt_pk_f32_fp8_sdwa v[2:3], v0 src0_sel:WORD_1\n"
                                           "v_div_fmas_f64 v[0:1], vcc, v[2:3], v[4:5]\n"
                                           "v_writelane_b32 v0, s1, m0\n"
                                           "ds_read_b96_tr_b6 v[1:3], v0\n");
    g_autoptr(GArray) samples = llvm_assemble(isa, text);
    cr_assert_eq(samples->len, 4);
    for (const Sample *sample = (Sample *)samples->data; sample < (Sample *)samples->data + 4;
         sample++)
        cr_expect_null(fault_of(isa, sample->encoded), "%s", sample->text);
}

// Each is LLVM's encoding of the text with one field changed, which LLVM then refuses.
Test(isa_validate, each_kind_of_fault_is_found)
{
    static const struct {
        const char *processor, *text;
        uint32_t word, flipped;
        const char *fault;
    } cases[] = {
        {"gfx900", "v_fma_f32 v0, s1, v2, v3", 1, 1 << 17, "one scalar"},
        {"gfx900", "v_cndmask_b32 v0, v1, v2, vcc", 0, 1 << 8, "one scalar"},
        {"gfx900", "v_div_fmas_f32 v0, v1, v2, v3", 1, 1 << 8, "one scalar"},
        {"gfx1030", "v_fma_f32 v0, s1, s2, v3", 1, 1 << 26, "two scalars"},
        {"gfx1030", "v_lshlrev_b64 v[0:1], s1, v[2:3]", 1, 1 << 17, "64-bit shift"},
        {"gfx1100", "v_dual_mov_b32 v2, v0 :: v_dual_mov_b32 v3, v5", 1, 1, "first source"},
        {"gfx1200", "v_dual_add_f32 v2, v0, v1 :: v_dual_add_f32 v3, v1, v4", 1, 1 << 9,
         "second source"},
        {"gfx1100", "v_dual_fmac_f32 v2, v0, v1 :: v_dual_fmamk_f32 v3, v1, 9.0, v3", 1, 1 << 9,
         "third source"},
        {"gfx1250", "v_dual_fma_f32 v11, v1, v2, v4 :: v_dual_fma_f32 v0, v2, v3, v6", 1, 6 << 24,
         "third source"},
        {"gfx90a", "global_load_dwordx2 v[0:1], v[2:3], off", 1, 1, "even one"},
        {"gfx90a", "ds_gws_init v2 gds", 1, 1, "GWS"},
        {"gfx900", "s_mov_b64 s[0:1], s[2:3]", 0, 1, "not aligned"},
        {"gfx942", "v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[20:21], v[0:15]", 1, 1 << 19,
         "partly overlaps"},
        {"gfx908", "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[128:131]", 1, 1 << 26, "constant as C"},
        {"gfx908", "v_accvgpr_write_b32 a0, v1", 1, 1 << 8, "vector register"},
        {"gfx900", "v_readlane_b32 s0, v1, s2", 1, 1 << 17, "only a scalar"},
        {"gfx900", "v_fma_f32 v0, v1, v254, v3", 1, 1 << 17, "lds_direct"},
        {"gfx90a", "v_ceil_f64_dpp v[0:1], v[2:3] row_newbcast:1", 1, 1 << 14, "row_newbcast"},
        {"gfx1100", "v_fma_f32_e64_dpp v0, v1, v2, v3 row_shl:1", 1, 1 << 17, "DPP"},
        {"gfx90a", "global_atomic_cmpswap v0, v[2:3], s[0:1]", 1, 1 << 8, "compare-and-swap"},
        {"gfx90a", "ds_write_b32 v0, v1", 0, 1 << 16, "no GDS"},
        {"gfx942", "v_dot2_u32_u16 v0, v1, v2, v3", 0, 1 << 11, "op_sel"},
        {"gfx900", "image_gather4 v[0:3], v[4:5], s[0:7], s[8:11] dmask:1", 0, 1 << 9, "gather"},
        {"gfx900", "image_atomic_add v0, v4, s[0:7] dmask:1", 0, 3 << 8, "atomic"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Target *target = target_by_name(cases[i].processor);
        Isa isa = {target, target_default_wave_size(target)};
        g_autoptr(GString) text = g_string_new(cases[i].text);
        g_autoptr(GArray) samples = llvm_assemble(isa, text);
        cr_assert_eq(samples->len, 1, "%s", text->str);
        Encoded encoded = g_array_index(samples, Sample, 0).encoded;
        cr_expect_null(fault_of(isa, encoded), "%s", text->str);
        encoded.words[cases[i].word] ^= cases[i].flipped;
        const char *fault = fault_of(isa, encoded);
        cr_expect(fault != NULL && strstr(fault, cases[i].fault), "%s: %s", text->str, fault);
    }
}
