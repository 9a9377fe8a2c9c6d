#include "sim/load/launch/launch.h"

#include "sim/load/descriptor.h"
#include "sim/load/launch/draft.h"
#include "sim/load/launch/parameters.h"
#include "sim/load/launch/scratch_inputs.h"
#include "sim/load/limits.h"
#include "sim/load/selection.h"
#include "sim/model/error.h"
#include "sim/model/names.h"

#include <inttypes.h>
#include <string.h>

// A lane's scratch beyond what the code states, if its stack can grow or it states nothing.
enum { DEFAULT_STACK_BYTES = 4096 };

// An exact name beats a demangled one, and a kernel beats a function. 0 is no match.
static uint32_t match_rank(const Function *function, const char *name)
{
    if (name && strcmp(function->name, name) == 0)
        return 3;
    return name && !symbol_matches(function->name, name) ? 0 : 1 + function->is_kernel;
}

static bool refuse_choice(const Program *program, const char *name, const GPtrArray *matches,
                          GError **error)
{
    if (matches->len == 0) {
        g_autoptr(GPtrArray) all = g_ptr_array_new();
        for (guint i = 0; i < program->functions->len; i++)
            g_ptr_array_add(all, (void *)g_array_index(program->functions, Function, i).name);
        return refuse_kernel_name(program->path, name, all, error);
    }
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s: has %u kernels", program->path, matches->len);
    if (name)
        g_string_append_printf(message, " called '%s'", name);
    g_string_append(message, "; choose one with --kernel or \"kernel\":");
    append_kernel_list(message, matches);
    return bad_input(error, "%s", message->str);
}

static Function *choose_function(Program *program, const Settings *settings, GError **error)
{
    Node node = setting(settings, "kernel");
    const char *name = NULL;
    if (!node_text(&node, &name, error))
        return NULL;
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    Function *chosen = NULL;
    uint32_t best = 1;
    for (guint i = 0; i < program->functions->len; i++) {
        Function *function = &g_array_index(program->functions, Function, i);
        uint32_t rank = match_rank(function, name);
        if (rank < best)
            continue;
        g_ptr_array_set_size(matches, rank > best ? 0 : (gint)matches->len);
        g_ptr_array_add(matches, (void *)function->name);
        best = rank;
        chosen = function;
    }
    if (matches->len == 1)
        return chosen;
    refuse_choice(program, name, matches, error);
    if (node.json && node.origin->path)
        node_blame(&node, error);
    return NULL;
}

static bool read_setting(const LaunchDraft *draft, const char *key, uint64_t most, uint64_t *count,
                         GError **error)
{
    Node node = setting(draft->settings, key);
    return node_count(&node, 0, most, count, error);
}

static bool finish_lds(const LaunchDraft *draft, const CodeNeeds *needs, GError **error)
{
    const Target *target = draft->reader->plan->program->target;
    uint32_t most = target->resources.lds_per_group;
    if (draft->lds_bytes > most)
        return draft_fail(draft, error,
                          "the launch needs %" PRIu64 " bytes of LDS, %u of them static, but a "
                          "workgroup of %s has at most %u",
                          draft->lds_bytes, draft->launch->function->descriptor.lds_bytes,
                          target->name, most);
    bool is_unstated = draft->lds_bytes == 0 && !setting(draft->settings, "lds").json;
    draft->launch->lds_bytes = is_unstated && needs->uses_lds ? most : (uint32_t)draft->lds_bytes;
    return true;
}

static bool read_scratch(const LaunchDraft *draft, const CodeNeeds *needs, GError **error)
{
    const Descriptor *descriptor = &draft->launch->function->descriptor;
    const ScratchInputs *inputs = &draft->launch->scratch_inputs;
    bool uses_scratch = needs->uses_scratch || inputs->base != SCRATCH_BASE_NONE;
    bool is_open = descriptor->has_dynamic_stack || (uses_scratch && !descriptor->scratch_bytes);
    uint64_t more = is_open ? DEFAULT_STACK_BYTES : 0;
    if (!read_setting(draft, "scratch", MAX_SCRATCH_BYTES, &more, error))
        return false;
    draft->launch->scratch_bytes = (uint32_t)(descriptor->scratch_bytes + more);
    return descriptor->scratch_bytes + more <= MAX_SCRATCH_BYTES ||
           draft_fail(draft, error, "the kernel's scratch passes the limit of 1 MiB a lane");
}

// What code without a descriptor shows of itself.
typedef struct {
    CodeNeeds needs;
    ScratchInputs scratch_inputs;
} Survey;

static Survey survey_of(Reader *reader, Function *function)
{
    const Program *program = reader->plan->program;
    Survey *survey = g_hash_table_lookup(reader->surveys, function);
    if (survey == NULL) {
        survey = g_new(Survey, 1);
        *survey = (Survey){code_needs(program, function), scratch_inputs_of(program, function)};
        descriptor_complete(program->target, &survey->needs, &function->descriptor);
        g_hash_table_insert(reader->surveys, function, survey);
    }
    return *survey;
}

bool launch_read(Reader *reader, const Settings *settings, GError **error)
{
    Plan *plan = reader->plan;
    Function *function = choose_function(plan->program, settings, error);
    if (!function)
        return false;
    parameters_take_signature(plan->program, function);
    Survey survey = function->is_kernel ? (Survey){0} : survey_of(reader, function);
    g_array_append_vals(plan->launches,
                        &(Launch){.function = function, .scratch_inputs = survey.scratch_inputs},
                        1);
    Launch *launch = &g_array_index(plan->launches, Launch, plan->launches->len - 1);
    LaunchDraft draft = {.reader = reader, .settings = settings, .launch = launch};
    if (function->undefined_symbol) {
        g_autofree char *symbol = demangle(function->undefined_symbol);
        return draft_fail(&draft, error,
                          "the kernel uses %s, which its file does not define: link it first",
                          symbol);
    }
    if (!triton_read(plan->program, function, reader->options->uses, &draft.triton, error))
        return false;
    uint64_t dynamic_lds = draft.triton.lds_bytes;
    uint64_t warmup = 0;
    if (!read_setting(&draft, "lds", UINT32_MAX, &dynamic_lds, error) ||
        !read_setting(&draft, "warmup", MAX_WARMUP, &warmup, error))
        return false;
    launch->warmup = (uint32_t)warmup;
    draft.lds_bytes = function->descriptor.lds_bytes + dynamic_lds;
    return draft_read_geometry(&draft, error) && draft_read_arguments(&draft, error) &&
           draft_read_presets(&draft, error) && finish_lds(&draft, &survey.needs, error) &&
           read_scratch(&draft, &survey.needs, error);
}
