#include "sim/load/load.h"

#include "sim/load/bundle.h"
#include "sim/load/descriptor.h"
#include "sim/load/elf/code_object.h"
#include "sim/load/input.h"
#include "sim/load/limits.h"
#include "sim/load/selection.h"
#include "sim/load/text/assembly.h"
#include "sim/load/text/foreign.h"
#include "sim/load/text/lines.h"
#include "sim/load/text/objdump.h"
#include "sim/load/text/objdump_text.h"
#include "sim/model/error.h"

#include <string.h>

#define BUNDLE_PART_START "__CLANG_OFFLOAD_BUNDLE____START__ "

// A part that is unsupported or not wanted does not keep the others from loading.
static bool skip_or_fail(Selection *selection, GError *reason, GError **error)
{
    if (reason->domain != WAVESIM_ERROR || reason->code == ERROR_BAD_INPUT) {
        g_propagate_error(error, reason);
        return false;
    }
    selection_postpone(selection, reason);
    return true;
}

static bool skip_foreign(Selection *selection, const char *reason)
{
    selection_postpone(
        selection, g_error_new(WAVESIM_ERROR, ERROR_BAD_INPUT, "%s: %s", selection->path, reason));
    return true;
}

static bool require_mcpu(const Selection *selection, const char *what, GError **error)
{
    return selection->mcpu.target ||
           bad_input(error, "%s: %s: give its target, as in --mcpu gfx900", selection->path, what);
}

static bool load_code_object(Selection *selection, const ElfFile *file, GError **error)
{
    TargetId id;
    GError *reason = NULL;
    if (!code_object_target(file, &id, &reason))
        return skip_or_fail(selection, reason, error);
    if (!id.target && !require_mcpu(selection, "names no processor", error))
        return false;
    if (id.target && !selection_wants_target(selection, &id))
        return true;
    id = id.target ? target_id_narrow(&id, &selection->mcpu) : target_id_unmarked(&selection->mcpu);
    Program *program = code_object_load(file, &id, selection->options->wave_size, NULL, error);
    return program && selection_offer(selection, program, error);
}

static bool load_bundle_entry(const char *id, GBytes *entry, void *context, GError **error)
{
    Selection *selection = context;
    TargetId target;
    // Judging by the name leaves the pages of other targets unread.
    if (target_id_parse(id, &target, NULL) && !selection_wants_target(selection, &target))
        return true;
    InputKind kind = input_kind(entry);
    if (kind == INPUT_FOREIGN)
        return skip_foreign(selection, input_foreign_reason(entry));
    if (kind != INPUT_ELF) // an offload binary may well hold another vendor's code
        return !*id || bad_input(error, "%s: the bundle's entry for %s is not a code object",
                                 selection->path, id);
    g_autoptr(ElfFile) file = elf_file_open(selection->path, entry, error);
    return file &&
           (file->header.e_machine != EM_AMDGPU || load_code_object(selection, file, error));
}

static bool load_host_file(Selection *selection, const ElfFile *file, GError **error)
{
    for (size_t i = 0; i < file->section_count; i++) {
        const ElfSection *section = &file->sections[i];
        g_autoptr(GBytes) content = elf_section_bytes(file, section);
        if (elf_section_holds_bundles(section)) {
            if (!bundles_visit(selection->path, content, load_bundle_entry, selection, error))
                return false;
        } else if (g_str_has_prefix(section->name, "__CLANG_OFFLOAD_BUNDLE__")) {
            const char *reason = input_foreign_reason(content);
            if (reason)
                skip_foreign(selection, reason);
        }
    }
    return true;
}

static bool load_elf(GBytes *content, void *context, GError **error)
{
    Selection *selection = context;
    if (input_kind(content) != INPUT_ELF)
        return true;
    g_autoptr(ElfFile) file = elf_file_open(selection->path, content, error);
    if (!file)
        return false;
    return (file->header.e_machine == EM_AMDGPU ? load_code_object : load_host_file)(selection,
                                                                                     file, error);
}

static bool load_raw(Selection *selection, GBytes *content, GError **error)
{
    size_t size = g_bytes_get_size(content);
    if (!require_mcpu(selection, "is not ELF, a bundle or text; if it is raw machine code", error))
        return false;
    if (size % 4 != 0)
        return bad_input(error,
                         "%s: is truncated at offset %zu, or not machine code: its %zu bytes are "
                         "no whole number of words",
                         selection->path, size - size % 4, size);
    if (size > MAX_IMAGE_BYTES)
        return bad_input(error, "%s: passes the limit of 4 GiB on a program", selection->path);
    TargetId id = target_id_unmarked(&selection->mcpu);
    Program *program = program_new_for_target(selection->path, &id);
    Segment segment = {.size = size, .bytes = g_bytes_ref(content), .is_executable = true};
    g_array_append_val(program->segments, segment);
    add_plain_function(program, UNNAMED_FUNCTION, 0, size, selection->options->wave_size);
    return selection_offer(selection, program, error);
}

static bool load_listing(Selection *selection, GBytes *content, const GPtrArray *lines,
                         GError **error)
{
    if (!require_mcpu(selection, "is a listing, which names no processor", error))
        return false;
    TargetId id = target_id_unmarked(&selection->mcpu);
    g_autoptr(Program) program = program_new_for_target(selection->path, &id);
    split_lines(content, program->strings, program->text);
    return objdump_load(program, lines, selection->options->wave_size, error) &&
           listing_verify(program, &selection->mcpu, error) &&
           selection_offer(selection, g_steal_pointer(&program), error);
}

static bool load_assembly(Selection *selection, GBytes *content, const Excerpt *excerpt,
                          GError **error)
{
    GError *reason = NULL;
    Program *program = assembly_load(excerpt, &selection->mcpu, selection->options, &reason);
    if (!program)
        return skip_or_fail(selection, reason, error);
    split_lines(content, program->strings, program->text);
    return selection_offer(selection, program, error);
}

// The id that follows the comment with which a part of a text bundle starts, or NULL.
static const char *part_id(const char *line)
{
    const char *comment = skip_blanks(line + strspn(line, "#;/"));
    return comment != line && g_str_has_prefix(comment, BUNDLE_PART_START)
               ? comment + strlen(BUNDLE_PART_START)
               : NULL;
}

static bool load_text_lines(Selection *selection, GBytes *content, const GPtrArray *lines,
                            GError **error)
{
    const char *reason = text_foreign_reason(selection->path, lines);
    if (reason)
        return skip_foreign(selection, reason);
    if (is_objdump_listing(lines))
        return load_listing(selection, content, lines, error);
    Excerpt part = {selection->path, lines, 0, 0};
    bool is_host = false;
    for (; part.end <= lines->len; part.end++) {
        const char *id = part.end < lines->len ? part_id(lines->pdata[part.end]) : "";
        if (!id)
            continue;
        if (!is_host && !load_assembly(selection, content, &part, error))
            return false;
        part.first = part.end;
        is_host = g_str_has_prefix(id, "host-");
    }
    return true;
}

static bool load_text(Selection *selection, GBytes *content, GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(content, &size);
    if (size > MAX_TEXT_BYTES)
        return bad_input(error, "%s: passes the limit of 256 MiB on text", selection->path);
    const char *zero = memchr(text, '\0', size);
    if (zero)
        return bad_input(error, "%s: is damaged: its text has a zero byte at offset %td",
                         selection->path, zero - text);
    GStringChunk *strings = g_string_chunk_new(1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    split_lines(content, strings, lines);
    bool is_loaded = load_text_lines(selection, content, lines, error);
    g_string_chunk_free(strings);
    return is_loaded;
}

static bool load_by_kind(Selection *selection, GBytes *content, GError **error)
{
    switch (input_kind(content)) {
    case INPUT_EMPTY:
        return skip_foreign(selection, "is empty");
    case INPUT_ELF:
        return load_elf(content, selection, error);
    case INPUT_ARCHIVE:
        return archive_visit(selection->path, content, load_elf, selection, error);
    case INPUT_BUNDLE:
        return bundles_visit(selection->path, content, load_bundle_entry, selection, error);
    case INPUT_JSON:
        return skip_foreign(selection, "is JSON, not code; a launch file is for 'wavesim run'");
    case INPUT_TEXT:
        return load_text(selection, content, error);
    case INPUT_RAW:
        return load_raw(selection, content, error);
    default:
        return bad_input(error, "%s: %s", selection->path, input_foreign_reason(content));
    }
}

bool load_content(const char *path, GBytes *content, const LoadOptions *options,
                  ProgramVisitor visit, void *context, GError **error)
{
    g_auto(Selection) selection = {0};
    file_uses_read(options->uses, path);
    return selection_init(&selection, path, options, visit, context, error) &&
           load_by_kind(&selection, content, error) && selection_finish(&selection, error);
}

bool load_programs(const char *path, const LoadOptions *options, ProgramVisitor visit,
                   void *context, GError **error)
{
    g_autoptr(GBytes) content = load_bytes(path, error);
    return content && load_content(path, content, options, visit, context, error);
}

bool load_is_partial(const GError *error, uint64_t programs)
{
    return programs > 0 && g_error_matches(error, WAVESIM_ERROR, ERROR_UNSUPPORTED);
}
