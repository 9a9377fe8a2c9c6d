#include "sim/load/text/assembly.h"

#include "sim/load/elf/code_object.h"
#include "sim/load/elf/metadata.h"
#include "sim/load/text/assembler.h"
#include "sim/load/text/tags.h"
#include "sim/model/error.h"

#include <string.h>

enum { BOTH_WAVE_SIZES = 32 | 64, MOST_ATTEMPTS = 3, MOST_ROUNDS = 6 };

typedef struct {
    const char *path;
    Source *source;
    const LoadOptions *options;
    TargetId id;
    const char *named; // the target as the text gives it, or NULL
} Job;

static bool choose_named_target(Job *job, const TargetId *mcpu, GError **error)
{
    const GPtrArray *names = job->source->traits.targets;
    g_autoptr(GError) refusal = NULL;
    for (guint i = 0; i < names->len; i++) {
        TargetId id;
        if (!target_id_parse(names->pdata[i], &id, refusal ? NULL : &refusal) ||
            !target_id_serves(&id, mcpu))
            continue;
        if (job->named && id.target != job->id.target && !mcpu->target)
            return bad_input(error, "%s: names both %s and %s: choose one with --mcpu", job->path,
                             job->id.target->name, id.target->name);
        if (!job->named) {
            job->named = names->pdata[i];
            job->id = target_id_narrow(&id, mcpu);
        }
    }
    if (job->named)
        return true;
    if (refusal) {
        g_propagate_prefixed_error(error, g_steal_pointer(&refusal), "%s: ", job->path);
        return false;
    }
    const char *first = names->pdata[0];
    const char *processor = g_strstr_len(first, -1, "gfx");
    return no_match(error, "%s: has no code for %s, only for %s", job->path, job->options->mcpu,
                    processor ? processor : first);
}

static bool has_attribute(const Job *job, const char *attribute)
{
    g_auto(GStrv) attributes = g_strsplit(job->options->mattr ? job->options->mattr : "", ",", -1);
    return g_strv_contains((const char *const *)attributes, attribute);
}

static bool choose_target(Job *job, const TargetId *mcpu, GError **error)
{
    job->id = *mcpu;
    if (job->source->traits.targets->len > 0 && !choose_named_target(job, mcpu, error))
        return false;
    if (!job->id.target)
        return bad_input(
            error, "%s: names no target: if it is AMD GPU assembly, give one, as in --mcpu gfx900",
            job->path);
    if (has_attribute(job, "+xnack") || has_attribute(job, "-xnack"))
        job->id =
            target_id_new(job->id.target, has_attribute(job, "+xnack") ? SETTING_ON : SETTING_OFF,
                          job->id.sram_ecc);
    return true;
}

static const char *triple_flag(const Job *job)
{
    const SourceTraits *traits = &job->source->traits;
    const char *named = job->named ? job->named : "";
    if (traits->has_descriptors)
        return "-triple=amdgcn-amd-amdhsa";
    // The header of code object v2 lives on only in Mesa's ABI.
    if (traits->has_headers || strstr(named, "mesa3d"))
        return "-triple=amdgcn-mesa-mesa3d";
    if (traits->has_pal_metadata || strstr(named, "amdpal"))
        return "-triple=amdgcn-amd-amdpal";
    return strstr(named, "amdgcn-") && !strstr(named, "amdhsa") ? "-triple=amdgcn--"
                                                                : "-triple=amdgcn-amd-amdhsa";
}

static char *attributes_flag(const Job *job, uint32_t wave_sizes)
{
    static const char *const xnack[] = {"", "", ",-xnack", ",+xnack"};
    static const char *const sram_ecc[] = {"", "", ",-sramecc", ",+sramecc"};
    const char *mattr = job->options->mattr;
    bool needs_true16 =
        job->source->traits.names_halves && target_has(job->id.target, FEATURE_TRUE16);
    return g_strdup_printf(
        "-mattr=%cwavefrontsize32,%cwavefrontsize64%s%s%s%s%s", wave_sizes & 32 ? '+' : '-',
        wave_sizes & 64 ? '+' : '-', xnack[job->id.xnack], sram_ecc[job->id.sram_ecc],
        needs_true16 ? ",+real-true16" : "", mattr ? "," : "", mattr ? mattr : "");
}

static void add_each(GStrvBuilder *flags, const char *flag, char *const *values)
{
    for (; values && *values; values++)
        g_strv_builder_add_many(flags, flag, *values, NULL);
}

static bool assemble_as(const Job *job, uint32_t wave_sizes, Assembled *result, GError **error)
{
    g_autofree char *attributes = attributes_flag(job, wave_sizes);
    g_autofree char *folder = g_path_get_dirname(job->path);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, triple_flag(job), "-mcpu", job->id.target->name, attributes,
                            "-I", folder, NULL);
    add_each(builder, "-I", job->options->include_folders);
    add_each(builder, "--defsym", job->options->defsyms);
    g_auto(GStrv) flags = g_strv_builder_end(builder);
    return assembler_run(job->path, job->source, flags, result, error);
}

// The wave sizes to try, likeliest first and ended by 0. Code without a descriptor shows its
// size only by the width of its lane masks.
static void list_attempts(const Job *job, uint32_t attempts[MOST_ATTEMPTS + 1])
{
    const SourceTraits *traits = &job->source->traits;
    if (!target_has(job->id.target, FEATURE_WAVE32)) {
        attempts[0] = 64;
    } else if (target_has(job->id.target, FEATURE_ONLY_WAVE32)) {
        attempts[0] = 32;
    } else if (traits->wave_sizes) {
        // A function may have been compiled for another size than the kernels.
        attempts[0] = traits->wave_sizes;
        attempts[1] = traits->wave_sizes != BOTH_WAVE_SIZES ? BOTH_WAVE_SIZES : 0;
    } else if (job->options->wave_size) {
        attempts[0] = job->options->wave_size;
    } else if (has_attribute(job, "+wavefrontsize32") != has_attribute(job, "+wavefrontsize64")) {
        attempts[0] = has_attribute(job, "+wavefrontsize32") ? 32 : 64;
    } else {
        attempts[0] =
            traits->names_whole_masks && !traits->names_half_masks && !traits->has_descriptors ? 64
                                                                                               : 32;
        attempts[1] = attempts[0] ^ BOTH_WAVE_SIZES;
        attempts[2] = BOTH_WAVE_SIZES;
    }
}

// Without an object, `closest` gets the attempt with the fewest errors.
static bool assemble(const Job *job, uint32_t *wave_size, Assembled *closest, GError **error)
{
    uint32_t attempts[MOST_ATTEMPTS + 1] = {0};
    list_attempts(job, attempts);
    for (const uint32_t *attempt = attempts; *attempt && !closest->object; attempt++) {
        g_auto(Assembled) result = {0};
        if (!assemble_as(job, *attempt, &result, error))
            return false;
        if (result.object || !closest->rejections ||
            result.rejections->len < closest->rejections->len) {
            *wave_size = *attempt == BOTH_WAVE_SIZES ? job->options->wave_size : *attempt;
            assembled_clear(closest);
            *closest = result;
            result = (Assembled){0};
        }
    }
    return true;
}

// Gives NULL without an error if the lines that were taken out cost more than their functions.
static Program *load_object(const Job *job, GBytes *object, uint32_t wave_size, GArray *rejections,
                            GError **error)
{
    g_autoptr(ElfFile) file = elf_file_open(job->path, object, error);
    TargetId made;
    if (!file || !code_object_target(file, &made, error))
        return NULL;
    // For a processor that it does not know, the assembler only warns.
    if (made.target != job->id.target) {
        bad_input(error,
                  "%s: this llvm-mc does not know %s: install LLVM 22, or set WAVESIM_LLVM_MC",
                  job->path, job->id.target->name);
        return NULL;
    }
    g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(Reference));
    TargetId id = job->named ? job->id : target_id_unmarked(&job->id);
    g_autoptr(Program) program = code_object_load(file, &id, wave_size, markers, error);
    if (!program || !apply_tags(program, job->source, markers, wave_size, rejections))
        return NULL;
    g_autoptr(GBytes) yaml = g_bytes_new(job->source->yaml->str, job->source->yaml->len);
    if (!job->source->traits.has_descriptors && !apply_yaml_metadata(program, yaml, error))
        return NULL;
    return g_steal_pointer(&program);
}

static bool is_usable(const Program *program, const LoadOptions *options)
{
    guint defective = 0;
    for (guint i = 0; i < program->functions->len; i++) {
        const Function *function = &g_array_index(program->functions, Function, i);
        if (function->defect.reason && !options->keeps_defective && load_selects(options, function))
            return false;
        defective += function->defect.reason != NULL;
    }
    return defective < program->functions->len;
}

static char *complaint_about(const Source *source, const Rejection *rejection)
{
    Origin origin = g_array_index(source->origins, Origin, rejection->line - 1);
    return g_strdup_printf("%s:%u: %s", origin.file, origin.line, rejection->reason);
}

// Each round mends the lines that the one before rejected.
static Program *assemble_and_load(const Job *job, GError **error)
{
    g_autofree char *complaints = NULL;
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        g_auto(Assembled) result = {0};
        uint32_t wave_size = 0;
        if (!assemble(job, &wave_size, &result, error))
            return NULL;
        if (result.object) {
            result.rejections = rejections_new();
            GError *reason = NULL;
            g_autoptr(Program) program =
                load_object(job, result.object, wave_size, result.rejections, &reason);
            if (reason) {
                g_propagate_error(error, reason);
                return NULL;
            }
            if (program && result.rejections->len == 0 &&
                (!job->source->has_defects || is_usable(program, job->options)))
                return g_steal_pointer(&program);
            if (!program || result.rejections->len == 0)
                break;
            result.complaints = complaint_about(job->source, (Rejection *)result.rejections->data);
        }
        // Those of a round that only respelled are out of date.
        if (!job->source->has_defects) {
            g_free(complaints);
            complaints = g_steal_pointer(&result.complaints);
        }
        if (!source_mend(job->source, result.rejections, job->id.target))
            break;
    }
    bad_input(error, "%s", complaints);
    return NULL;
}

Program *assembly_load(const Excerpt *excerpt, const TargetId *mcpu, const LoadOptions *options,
                       GError **error)
{
    g_autoptr(Source) source = source_prepare(excerpt, options, error);
    if (!source)
        return NULL;
    if (source->text->len == 0) {
        no_match(error, "%s: holds no instructions", excerpt->path);
        return NULL;
    }
    Job job = {.path = excerpt->path, .source = source, .options = options};
    return choose_target(&job, mcpu, error) ? assemble_and_load(&job, error) : NULL;
}
