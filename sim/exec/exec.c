#include "sim/exec/exec.h"

#include "sim/exec/start.h"

static uint32_t round_up(uint32_t size, uint32_t granule)
{
    return (size + granule - 1) / granule * granule;
}

// Without a device: more than any holds, so that a spin that ends on one ends here.
enum { DEFAULT_RESIDENT_WAVES = 1 << 14 };

static uint32_t resident_limit(const ExecOptions *options, const Launch *launch, guint index)
{
    return options->resident_groups != NULL
               ? MAX(options->resident_groups[index], 1)
               : DEFAULT_RESIDENT_WAVES / launch_waves_per_group(launch);
}

static bool is_watched(const ExecOptions *options)
{
    for (uint32_t i = 0; i < options->observer_count; i++)
        if (options->observers[i].before != NULL || options->observers[i].after != NULL)
            return true;
    return false;
}

static DispatchEnd run_observed(const Dispatch *dispatch)
{
    const ExecOptions *options = dispatch->options;
    const Observer *end = options->observers + options->observer_count;
    for (const Observer *observer = options->observers; observer < end; observer++)
        if (observer->launch_begin != NULL)
            observer->launch_begin(observer->self, &dispatch->view);
    DispatchEnd outcome = dispatch_run(dispatch);
    for (const Observer *observer = options->observers; observer < end; observer++)
        if (observer->launch_end != NULL)
            observer->launch_end(observer->self, outcome == DISPATCH_COMPLETED);
    return outcome;
}

// A warm-up works on a copy of memory, and only its findings are kept.
static DispatchEnd warm_up(const Dispatch *dispatch, GError **error)
{
    g_autoptr(Memory) memory = memory_clone(dispatch->memory, error);
    if (memory == NULL)
        return DISPATCH_STOPPED;
    g_autoptr(GArray) exports = g_array_new(false, false, sizeof(Export));
    ExecResult result = {.findings = dispatch->result->findings, .exports = exports};
    Dispatch warmup = *dispatch;
    warmup.view.is_warmup = true;
    warmup.memory = memory;
    warmup.result = &result;
    return run_observed(&warmup);
}

static Care care_for(const ExecOptions *options, const Code *code)
{
    if (options->schedule == SCHEDULE_LATE || code->can_skip_vectors)
        return CARE_FULL;
    for (uint32_t i = 0; i < options->observer_count; i++)
        if (options->observers[i].after != NULL)
            return CARE_FULL;
    return is_watched(options) ? CARE_ANNOUNCE : CARE_NONE;
}

// A function's code, which is made ready once for all its launches.
typedef struct {
    guint last_launch;
    Listing *listing;
    Code *code;
    uint32_t start_vgprs;
} Prepared;

static void prepared_clear(Prepared *prepared)
{
    g_clear_pointer(&prepared->code, code_free);
    g_clear_pointer(&prepared->listing, listing_free);
}

static void prepared_free(void *prepared)
{
    prepared_clear(prepared);
    g_free(prepared);
}

// By Function.
static GHashTable *prepared_for(const Plan *plan)
{
    GHashTable *table = g_hash_table_new_full(NULL, NULL, NULL, prepared_free);
    for (guint i = 0; i < plan->launches->len; i++) {
        const Launch *launch = &g_array_index(plan->launches, Launch, i);
        if (!g_hash_table_contains(table, launch->function))
            g_hash_table_insert(table, (void *)launch->function, g_new0(Prepared, 1));
        Prepared *prepared = g_hash_table_lookup(table, launch->function);
        prepared->last_launch = i;
        prepared->start_vgprs = MAX(prepared->start_vgprs, start_vgprs(launch));
    }
    return table;
}

static DispatchEnd run_launch(const Plan *plan, guint index, Prepared *prepared,
                              const ExecOptions *options, ExecResult *result, GError **error)
{
    const Launch *launch = &g_array_index(plan->launches, Launch, index);
    const Target *target = plan->program->target;
    if (prepared->code == NULL) {
        bool needs_accesses = is_watched(options) || options->schedule == SCHEDULE_LATE;
        prepared->listing = listing_new(plan->program, launch->function);
        prepared->code = code_new(prepared->listing, lane_path(options->force_baseline),
                                  prepared->start_vgprs, needs_accesses);
    }
    const Listing *listing = prepared->listing;
    const Code *code = prepared->code;
    if (code_step_at(code, function_start_address(launch->function)) == NULL) {
        g_ptr_array_add(result->findings,
                        finding_new(RULE_INCOMPLETE, SEVERITY_NOTE, plan->program, NULL,
                                    "%s has no instruction at its entry", launch->function->name));
        return DISPATCH_STOPPED;
    }
    result->code_instructions += listing->count;
    if (!start_launch(result->memory, launch, error))
        return DISPATCH_STOPPED;

    Dispatch dispatch = {
        .view = {.plan = plan,
                 .launch = launch,
                 .listing = listing,
                 .layout = code->layout,
                 .lds_bytes = round_up(launch->lds_bytes, target->resources.lds_granule),
                 .scratch_bytes = round_up(launch->scratch_bytes, sizeof(uint32_t)),
                 .threads = options->threads,
                 .listing_returns = index < prepared->last_launch,
                 .lands_late = options->schedule == SCHEDULE_LATE},
        .options = options,
        .code = code,
        .memory = result->memory,
        .resident_limit = resident_limit(options, launch, index),
        .care = care_for(options, code),
        .result = result};
    start_defined_registers(target, launch, dispatch.view.defined_at_start);

    result->last_launch = index;
    DispatchEnd outcome = DISPATCH_COMPLETED;
    uint32_t warmups = options->warms_up ? launch->warmup : 0;
    for (uint32_t i = 0; i < warmups && outcome == DISPATCH_COMPLETED; i++)
        outcome = warm_up(&dispatch, error);
    return outcome == DISPATCH_COMPLETED ? run_observed(&dispatch) : outcome;
}

static DispatchEnd run_plan(const Plan *plan, const ExecOptions *options, ExecResult *result,
                            GError **error)
{
    *result = (ExecResult){.findings = findings_new(),
                           .exports = g_array_new(false, false, sizeof(Export)),
                           .memory = memory_new(plan, error)};
    if (result->memory == NULL)
        return DISPATCH_STOPPED;
    for (uint32_t i = 0; i < options->observer_count; i++)
        if (options->observers[i].plan_begin != NULL)
            options->observers[i].plan_begin(options->observers[i].self);

    DispatchEnd outcome = DISPATCH_COMPLETED;
    g_autoptr(GHashTable) table = prepared_for(plan);
    for (guint i = 0; i < plan->launches->len && outcome == DISPATCH_COMPLETED; i++) {
        Prepared *prepared =
            g_hash_table_lookup(table, g_array_index(plan->launches, Launch, i).function);
        outcome = run_launch(plan, i, prepared, options, result, error);
        // After a stop in a warm-up, observers still hold the listing.
        if (i == prepared->last_launch && outcome == DISPATCH_COMPLETED)
            prepared_clear(prepared);
    }
    for (uint32_t i = 0; i < options->observer_count; i++)
        if (options->observers[i].plan_end != NULL)
            options->observers[i].plan_end(options->observers[i].self);
    result->completed = outcome == DISPATCH_COMPLETED;
    return outcome;
}

static void clear_result(ExecResult *result)
{
    g_clear_pointer(&result->findings, g_ptr_array_unref);
    g_array_unref(result->exports);
    memory_free(result->memory);
}

ExecResult *exec_run(const Plan *plan, const ExecOptions *options, GError **error)
{
    ExecOptions settled = *options;
    settled.threads = MAX(options->threads, 1);
    if (settled.instruction_limit == 0)
        settled.instruction_limit = DEFAULT_INSTRUCTION_LIMIT;

    g_autoptr(ExecResult) result = g_new(ExecResult, 1);
    GError *failure = NULL;
    if (run_plan(plan, &settled, result, &failure) == DISPATCH_RERUN) {
        clear_result(result);
        settled.threads = 1;
        run_plan(plan, &settled, result, &failure);
    }
    if (failure != NULL) {
        g_propagate_error(error, failure);
        return NULL;
    }
    return g_steal_pointer(&result);
}

void exec_result_free(ExecResult *result)
{
    if (result != NULL)
        clear_result(result);
    g_free(result);
}

const uint8_t *exec_result_buffer(const ExecResult *result, uint32_t index)
{
    return result->memory->regions[REGION_FIRST_BUFFER + index].host;
}
