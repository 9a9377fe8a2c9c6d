#include "tests/support/program.h"

#include "sim/load/target_id.h"

#include <criterion/criterion.h>
#include <string.h>

static const Target *target_named(const char *mcpu)
{
    TargetId id;
    cr_assert(target_id_parse(mcpu, &id, NULL), "unknown target %s", mcpu);
    return id.target;
}

Program *assemble_program(const char *mcpu, uint32_t wave_size, const char *text)
{
    LoadOptions options = {.mcpu = mcpu, .wave_size = wave_size};
    if (mcpu && !wave_size)
        options.wave_size = target_default_wave_size(target_named(mcpu));
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    Program *program = load_program_from_bytes(TEST_PROGRAM_PATH, content, &options, &error);
    cr_assert_not_null(program, "%s", error ? error->message : "");
    return program;
}

static void append_default(GString *text, const char *directives, const char *name, uint32_t value)
{
    if (!strstr(directives, name))
        g_string_append_printf(text, "%s %u\n", name, value);
}

char *kernel_text(const char *mcpu, uint32_t wave_size, const char *body, const char *directives)
{
    const Target *target = target_named(mcpu);
    directives = directives ? directives : "";
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "k: %s\n.Lk_end:\n.globl k\n.type k,@function\n.size k, .Lk_end-k\n"
        ".amdgcn_target \"amdgcn-amd-amdhsa--%s\"\n.rodata\n.p2align 6\n.amdhsa_kernel k\n%s\n",
        body, mcpu, directives);
    append_default(text, directives, ".amdhsa_user_sgpr_kernarg_segment_ptr", 1);
    append_default(text, directives, ".amdhsa_system_sgpr_workgroup_id_y", 1);
    append_default(text, directives, ".amdhsa_system_sgpr_workgroup_id_z", 1);
    append_default(text, directives, ".amdhsa_system_vgpr_workitem_id", 2);
    append_default(text, directives, ".amdhsa_float_denorm_mode_32", 3);
    append_default(text, directives, ".amdhsa_next_free_sgpr", 64);
    // The upper half of a unified file holds the AGPRs.
    bool is_unified = target_has(target, FEATURE_UNIFIED_AGPRS);
    bool sets_vgprs = strstr(directives, ".amdhsa_next_free_vgpr");
    append_default(text, directives, ".amdhsa_next_free_vgpr", is_unified ? 256 : 128);
    if (is_unified)
        append_default(text, directives, ".amdhsa_accum_offset", sets_vgprs ? 4 : 128);
    if (target_has(target, FEATURE_WAVE32))
        append_default(text, directives, ".amdhsa_wavefront_size32", wave_size != 64);
    return g_string_free(g_string_append(text, ".end_amdhsa_kernel\n"), FALSE);
}

Program *assemble_kernel(const char *mcpu, uint32_t wave_size, const char *body,
                         const char *directives)
{
    g_autofree char *text = kernel_text(mcpu, wave_size, body, directives);
    return assemble_program(NULL, 0, text);
}

uint64_t address_of_line(const Program *program, uint32_t line)
{
    for (guint i = 0; i < program->lines->len; i++) {
        const LineRow *row = &g_array_index(program->lines, LineRow, i);
        if (row->line == line && program_row_is_own(program, row))
            return row->address;
    }
    cr_assert_fail("line %u made no code", line);
    return 0;
}
