#include "tests/load/inputs.h"

#define TARGET ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n"
#define FUNCTION(name) ".type " name ",@function\n" name ":\n"
#define WRONG FUNCTION("wrong") "ds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm\n"
#define DESCRIPTOR(name, sgprs)                                                                 \
    ".rodata\n.amdhsa_kernel " name "\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr " sgprs \
    "\n.end_amdhsa_kernel\n.text\n"

Test(load_mend, a_line_that_does_not_assemble_costs_only_its_function)
{
    static const struct {
        const char *text;
        uint32_t line;
        const char *reason;
    } rows[] = {
        {"s_branch here\nhere: v_nonsense v0\ns_endpgm\n", 5, "invalid instruction"},
        {".macro m\ns_nop\n.endm\nm\ns_endpgm\n", 7, "too few operands"},
        {".rept 2\n.rept 3\ns_nop\n.endr\n.endr\ns_endpgm\n", 4, "too few operands"},
        {"v_mov_b32 v0, v_sum\ns_endpgm\n", 4, "'v_sum' is neither"},
        {".macro m r\nv_mov_b32 v0, \\r\n.endm\nm V1\ns_endpgm\n", 7, "'V1' is neither"},
        {"s_endpgm\n" DESCRIPTOR("bad", "500"), 8, "out of range"},
    };
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(TARGET FUNCTION("bad"), rows[i].text, WRONG, NULL);
        folder_write(folder, "a.s", text);
        g_autoptr(Outcome) check = run_wavesim(folder, "check", "a.s", "--format", "json", NULL);
        cr_assert_eq(check->status, 1, "%s%s", text, check->err);
        cr_expect_str_eq(json_text_at(check->json, "findings.0.rule"), "incomplete");
        cr_expect_str_eq(json_text_at(check->json, "findings.0.function"), "bad");
        cr_expect_eq(json_number_at(check->json, "findings.0.line"), rows[i].line, "%s",
                     check->out);
        EXPECT_MENTIONS(json_text_at(check->json, "findings.0.message"), rows[i].reason);
        cr_expect_str_eq(json_text_at(check->json, "findings.1.function"), "wrong");

        EXPECT_REFUSED(run_wavesim(folder, "fix", "a.s", NULL), 2, rows[i].reason);
        g_autoptr(Program) other = load_file(folder, "a.s", OPTIONS(.kernel = "wrong"));
        cr_expect_null(function_named(other, "wrong")->defect.reason);
    }
}

Test(load_mend, a_file_with_no_sound_function_or_a_bad_directive_is_bad_input)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET "v_mov_b32 v0, v_sum\n");
    EXPECT_REFUSED(run_wavesim(folder, "check", "a.s", NULL), 2, "a.s:2: 'v_sum' is neither");
    folder_write(folder, "a.s", TARGET WRONG ".include \"absent\"\n" FUNCTION("f") "s_endpgm\n");
    EXPECT_REFUSED(run_wavesim(folder, "check", "a.s", NULL), 2, "absent");
}

Test(load_mend, respelled_lines_give_the_instruction_that_was_meant)
{
    static const char *const rows[][2] = {
        {"v_add_f32 v2, V1, v0", "v_add_f32_e32 v2, v1, v0\n"},
        {"v_add_f32 V2, v1, V0", "v_add_f32_e32 v2, v1, v0\n"},
        {"s_mov_b64 s[0:1], EXEC", "s_mov_b64 s[0:1], exec\n"},
        {"s_waitcnt VMCNT(0)", "s_waitcnt vmcnt(0)\n"},
        {"HIGH = 7\nS_BRANCH S1\nS1: V_MOV_B32 V2, HIGH", "s_branch 0\nv_mov_b32_e32 v2, 7\n"},
        {"BUFFER_LOAD_DWORD V1, V0, S[0:3], 0, OFFEN, GLC",
         "buffer_load_dword v1, v0, s[0:3], 0 offen glc\n"},
        {"S1 = 7\nv_mov_b32 v2, S1", "v_mov_b32_e32 v2, 7\n"},
        {"OFFSET = 8\nDS_READ_B32 V2, V1 OFFSET:OFFSET", "ds_read_b32 v2, v1 offset:8\n"},
        {"V_MOV_B32_DPP V2, V1 ROW_SHR:1",
         "v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf\n"},
        {"image_store v[2:5], v0, s[0:7] dmask:0x5 unorm",
         "image_store v[2:3], v0, s[0:7] dmask:0x5 unorm\n"},
        {"image_store v[2:5], v0, s[0:7] dmask:0x3 d16",
         "image_store v2, v0, s[0:7] dmask:0x3 d16\n"},
    };
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        folder_write(folder, "a.s", rows[i][0]);
        g_autoptr(Program) program = load_file(folder, "a.s", OPTIONS(.mcpu = "gfx900"));
        g_autofree char *text = instructions_of(program);
        cr_expect_str_eq(text, rows[i][1]);
    }
    folder_write(folder, "a.s", TARGET FUNCTION("\"a-b\"") "s_endpgm\n" DESCRIPTOR("a-b", "8"));
    g_autoptr(Program) quoted = load_file(folder, "a.s", NO_OPTIONS);
    cr_expect(function_named(quoted, "a-b")->is_kernel);
}

Test(load_mend, a_symbol_for_the_linker_is_no_mistake_but_a_register_in_an_object_is)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s",
                 TARGET
                 ".extern size\nv_mov_b32 v0, size\ns_mov_b32 s0, table@abs32@lo\ns_endpgm\n");
    prepare_with_shell(folder, "$WAVESIM check a.s");
    folder_write(folder, "a.s", "ds_read_b32 v1, v0\nv_mov_b32 v2, V1\ns_endpgm\n");
    g_autoptr(Outcome) object = run_shell(
        folder,
        "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj a.s | $WAVESIM check -");
    cr_expect_eq(object->status, 3);
    EXPECT_MENTIONS(object->out, "undefined symbol 'V1'");
}

Test(load_mend, preprocessor_lines_are_refused_and_comments_are_not)
{
    static const char *const lines[] = {"#if 0",        "  #ifdef X",      "# endif",
                                        "#define wait", "# define WAIT x", "#include <a.h>"};
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "a.s", TARGET "s_endpgm\n.include \"b.inc\"\n");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        folder_write(folder, "b.inc", lines[i]);
        EXPECT_REFUSED(run_wavesim(folder, "check", ".", NULL), 2,
                       "b.inc:1: this line needs the C pre");
    }
    folder_write(folder, "b.inc",
                 "# if it fits\n#if so\n# else not\n# define the loop\n# include it\n# 1 \"a.S\"\n"
                 "/*\n#endif\n*/\n");
    prepare_with_shell(folder, "$WAVESIM check a.s");
}

Test(load_mend, what_llc_prints_and_its_assembler_rejects_is_read)
{
    static const char *const rows[][3] = {
        {"gfx700", "s_buffer_load_dword s1, s[4:7], 0xff glc", "s[4:7], 0xff\n"},
        {"gfx1100", "v_dual_mov_b32 v0, a@abs32@lo :: v_dual_mov_b32 v1, 42",
         ":: v_dual_mov_b32 v1, 42"},
        {"gfx900", "s_endpgm\n.amd_amdgpu_isa \"amdgcn----gfx000\"", "s_endpgm"},
        {"gfx1010",
         FUNCTION("k") "v_cmp_eq_u32_e32 vcc, 0, v0\n" DESCRIPTOR("k",
                                                                  "8\n.amdhsa_wavefront_size32 1"),
         "v_cmp_eq_u32_e32 vcc_lo"},
    };
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        folder_write(folder, "a.s", rows[i][1]);
        g_autoptr(Program) program = load_file(folder, "a.s", OPTIONS(.mcpu = rows[i][0]));
        g_autofree char *text = instructions_of(program);
        EXPECT_MENTIONS(text, rows[i][2]);
    }
}
