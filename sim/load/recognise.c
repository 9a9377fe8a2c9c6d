// A folder holds host code, data and notes too. Whatever may be GPU code is loaded as if it had
// been named, and so is a file whose name promises it: a failed build leaves those empty or
// damaged.
#include "sim/load/bundle.h"
#include "sim/load/elf/elf_file.h"
#include "sim/load/input.h"
#include "sim/load/limits.h"
#include "sim/load/target_id.h"
#include "sim/load/text/foreign.h"
#include "sim/load/text/lines.h"
#include "sim/load/text/objdump.h"

#include <string.h>

enum { OPENING_STATEMENTS = 8 };

static bool has_suffix(const char *path, const char *const *suffixes)
{
    const char *dot = strrchr(path, '.');
    return dot && token_is_one_of((Token){dot, strlen(dot)}, suffixes);
}

static bool is_named_as_gpu_code(const char *path)
{
    return has_suffix(path, WORDS(".hsaco", ".co", ".hipfb", ".amdgcn", ".gcn"));
}

// Host assembly has the same suffixes.
static bool is_named_as_assembly(const char *path)
{
    return has_suffix(path, WORDS(".s", ".asm", ".isa"));
}

// A damaged file counts, so that it is reported rather than passed over.
static bool elf_has_gpu_code(const char *path, GBytes *content)
{
    g_autoptr(ElfFile) file = elf_file_open(path, content, NULL);
    for (size_t i = 0; file && i < file->section_count; i++) {
        if (elf_section_holds_bundles(&file->sections[i]) ||
            g_str_has_prefix(file->sections[i].name, "__CLANG_OFFLOAD_BUNDLE__"))
            return true;
    }
    return !file || file->header.e_machine == EM_AMDGPU;
}

static bool is_host_member(GBytes *member, void *path, G_GNUC_UNUSED GError **error)
{
    return input_kind(member) != INPUT_ELF || !elf_has_gpu_code(path, member);
}

typedef struct {
    uint32_t statements, gpu_instructions;
    bool names_target;
    bool hides_code;     // in .long words or included files
    bool opens_as_prose; // or as any language but GPU assembly
} Survey;

static void survey_statement(Survey *survey, const char *code)
{
    Statement statement = statement_parse(code);
    Token word = statement.word;
    bool is_instruction = is_gpu_mnemonic(word);
    bool is_assembly = word.length > 0 ? is_instruction || *word.start == '.'
                                       : statement.assigned.length > 0 || !*statement.rest;
    survey->opens_as_prose |= survey->statements++ < OPENING_STATEMENTS && !is_assembly;
    survey->gpu_instructions += is_instruction;
    survey->names_target |= token_is_one_of(
        word, WORDS(".amdgcn_target", ".amd_amdgpu_isa", ".hsa_code_object_isa", ".amdhsa_kernel"));
    survey->hides_code |= token_is_one_of(word, WORDS(".long", ".include", ".incbin"));
}

static bool is_gpu_text(const char *path, const GPtrArray *lines, bool has_mcpu)
{
    bool is_named = is_named_as_assembly(path);
    Survey survey = {0};
    g_autoptr(GString) code = g_string_new(NULL);
    bool in_comment = false;
    for (guint i = 0; i < lines->len && (is_named || !survey.opens_as_prose); i++) {
        strip_comments(lines->pdata[i], &in_comment, code);
        if (*skip_blanks(code->str))
            survey_statement(&survey, code->str);
        if (is_named && (survey.names_target || survey.gpu_instructions > 0))
            return true;
    }
    if (is_named)
        return has_mcpu && survey.hides_code && !survey.opens_as_prose;
    // A header is checked as part of the files that include it.
    if (survey.opens_as_prose || has_suffix(path, WORDS(".inc", ".h", ".hpp")))
        return false;
    return survey.names_target || (has_mcpu && survey.gpu_instructions > 1);
}

static bool text_has_gpu_code(const char *path, GBytes *content, bool has_mcpu)
{
    if (g_bytes_get_size(content) > MAX_TEXT_BYTES)
        return is_named_as_assembly(path);
    GStringChunk *strings = g_string_chunk_new(1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    split_lines(content, strings, lines);
    bool has_code = is_gpu_text(path, lines, has_mcpu) || is_objdump_listing(lines);
    // Notes, sources and compiler tests may quote code.
    if (has_code && !is_named_as_assembly(path))
        has_code = !has_suffix(path, WORDS(".md", ".rst")) && !text_foreign_reason(path, lines);
    g_string_chunk_free(strings);
    return has_code;
}

// Raw code has no signature, but decodes from its start to an s_endpgm.
static bool is_raw_code(GBytes *content, const char *mcpu)
{
    TargetId id;
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    if (!mcpu || !target_id_parse(mcpu, &id, NULL) || size % 4 != 0)
        return false;
    Isa isa = {id.target, target_default_wave_size(id.target)};
    Inst inst;
    for (size_t at = 0; at < size && decode(isa, bytes + at, size - at, at, &inst) == DECODE_OK;
         at += inst.size) {
        if (inst.flow == FLOW_END)
            return true;
    }
    return false;
}

bool load_recognises(const char *path, const LoadOptions *options)
{
    bool is_named = is_named_as_assembly(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) // a link to nothing
        return is_named || is_named_as_gpu_code(path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GBytes) content = load_bytes(path, NULL);
    if (!content || is_named_as_gpu_code(path))
        return true;
    switch (input_kind(content)) {
    case INPUT_EMPTY:
        return is_named || has_suffix(path, WORDS(".o"));
    case INPUT_ELF:
        return elf_has_gpu_code(path, content);
    case INPUT_ARCHIVE:
        return !archive_visit(path, content, is_host_member, (void *)path, NULL);
    case INPUT_BUNDLE:
        return true;
    case INPUT_TEXT:
        return text_has_gpu_code(path, content, options->mcpu != NULL);
    case INPUT_RAW:
        return is_named || is_raw_code(content, options->mcpu);
    default:
        return is_named;
    }
}
