#include "sim/load/launch/launch.h"

#include "sim/load/launch/draft.h"
#include "sim/load/launch/kernel.h"
#include "sim/load/limits.h"

static Function *choose_function(Program *program, const Settings *settings, GError **error)
{
    Node node = setting(settings, "kernel");
    const char *name = NULL;
    if (!node_text(&node, &name, error))
        return NULL;
    Function *function = kernel_named(program, name, error);
    if (!function && node.json && node.origin->path)
        node_blame(&node, error);
    return function;
}

static bool read_setting(const LaunchDraft *draft, const char *key, uint64_t most, uint64_t *count,
                         GError **error)
{
    Node node = setting(draft->settings, key);
    return node_count(&node, 0, most, count, error);
}

static bool read_memory(const LaunchDraft *draft, const KernelUses *uses, GError **error)
{
    bool is_unstated = draft->lds_bytes == 0 && !setting(draft->settings, "lds").json;
    uint64_t stack = UNSTATED;
    return read_setting(draft, "scratch", MAX_SCRATCH_BYTES, &stack, error) &&
           (launch_set_memory(draft->launch, draft->reader->plan->program->target, uses,
                              is_unstated ? UNSTATED : draft->lds_bytes, stack, error) ||
            draft_blame(draft, error));
}

static const KernelUses *uses_of(Reader *reader, Function *function)
{
    KernelUses *uses = g_hash_table_lookup(reader->uses_by_function, function);
    if (uses == NULL) {
        uses = g_new(KernelUses, 1);
        *uses = kernel_prepare(reader->plan->program, function);
        g_hash_table_insert(reader->uses_by_function, function, uses);
    }
    return uses;
}

bool launch_read(Reader *reader, const Settings *settings, GError **error)
{
    Plan *plan = reader->plan;
    Function *function = choose_function(plan->program, settings, error);
    if (!function)
        return false;
    const KernelUses *uses = uses_of(reader, function);
    g_array_append_vals(plan->launches,
                        &(Launch){.function = function, .scratch_inputs = uses->scratch_inputs}, 1);
    Launch *launch = &g_array_index(plan->launches, Launch, plan->launches->len - 1);
    LaunchDraft draft = {.reader = reader, .settings = settings, .launch = launch};
    if (!kernel_check_linked(function, error))
        return draft_blame(&draft, error);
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
           draft_read_presets(&draft, error) && read_memory(&draft, uses, error);
}
