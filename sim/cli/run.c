// wavesim run: wires the executor to the monitor, the timing model and the report.
#include "sim/check/check.h"
#include "sim/cli/commands.h"
#include "sim/cli/progress.h"
#include "sim/cli/reporting.h"
#include "sim/cli/run_flags.h"
#include "sim/cli/run_values.h"
#include "sim/load/device.h"
#include "sim/monitor/monitor.h"
#include "sim/report/profile.h"
#include "sim/report/repairs.h"
#include "sim/timing/timing.h"
#include "sim/trace/trace.h"

#include <inttypes.h>

// What a run is made of. An observer that is switched off is NULL.
typedef struct {
    Plan *plan;
    Device *device;
    uint32_t *resident_groups;
    Monitor *monitor;
    Timing *timing;
    Probe *probe;
    Progress progress;
    ExecResult *result;
} Simulation;

static void simulation_clear(Simulation *simulation)
{
    g_clear_pointer(&simulation->result, exec_result_free);
    g_clear_pointer(&simulation->probe, probe_free);
    g_clear_pointer(&simulation->timing, timing_free);
    g_clear_pointer(&simulation->monitor, monitor_free);
    g_clear_pointer(&simulation->resident_groups, g_free);
    g_clear_pointer(&simulation->device, device_free);
    g_clear_pointer(&simulation->plan, plan_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Simulation, simulation_clear)

static const Launch *launch_at(const Plan *plan, guint index)
{
    return &g_array_index(plan->launches, Launch, index);
}

// A trace shows the sources that the code's debug lines name.
static void declare_sources(FileUses *uses, const Program *program)
{
    g_autoptr(GPtrArray) files = program_source_files(program);
    for (guint i = 0; i < files->len; i++)
        file_uses_read(uses, files->pdata[i]);
}

static bool prepare(Simulation *simulation, const RunFlags *flags, GError **error)
{
    const Options *options = &flags->options;
    Plan *plan = load_plan(options->files[0], &options->load, &options->launch, error);
    simulation->plan = plan;
    if (plan == NULL)
        return false;
    const Target *target = plan->program->target;
    simulation->device = load_device(flags->device, target, error);
    if (simulation->device == NULL)
        return false;
    file_uses_read(options->load.uses, flags->device);
    if (flags->trace != NULL)
        declare_sources(options->load.uses, plan->program);
    if (!file_uses_check(options->load.uses, error))
        return false;
    simulation->resident_groups = g_new(uint32_t, plan->launches->len);
    for (guint i = 0; i < plan->launches->len; i++)
        simulation->resident_groups[i] =
            device_resident_groups(simulation->device, target, launch_at(plan, i));

    if (!flags->no_check)
        simulation->monitor = monitor_new(&flags->monitor);
    if (!flags->no_timing) {
        simulation->timing = timing_new(simulation->device, &flags->timing, error);
        if (simulation->timing == NULL)
            return false;
    }
    if (flags->probe.prints == NULL && !flags->probe.log)
        return true;
    simulation->probe = probe_from_flags(&flags->probe, plan, error);
    return simulation->probe != NULL;
}

static void show_progress(void *progress, uint64_t done, uint64_t total)
{
    progress_show(progress, done, total, "workgroups");
}

static bool execute(Simulation *simulation, const RunFlags *flags, GError **error)
{
    ExecOptions options = flags->exec;
    options.resident_groups = simulation->resident_groups;
    options.interrupted = catch_interrupt();
    options.progress = show_progress;
    options.progress_context = &simulation->progress;
    if (simulation->monitor != NULL)
        options.observers[options.observer_count++] = monitor_observer(simulation->monitor);
    if (simulation->timing != NULL) {
        options.observers[options.observer_count++] = timing_observer(simulation->timing);
        options.clock_mhz = simulation->device->clock_mhz;
        options.warms_up = true;
    }
    if (simulation->probe != NULL)
        options.observers[options.observer_count++] = probe_observer(simulation->probe);

    simulation->progress = progress_start();
    simulation->result = exec_run(simulation->plan, &options, error);
    progress_erase(&simulation->progress);
    return simulation->result != NULL;
}

// Only functions in which a wave waited are analysed, and only the waits that ran are kept.
static GPtrArray *priced_over_waits(const Program *program, const Profile *profile)
{
    GPtrArray *notes = findings_new();
    for (guint i = 0; i < program->functions->len; i++) {
        const Function *function = &g_array_index(program->functions, Function, i);
        Tally sum = profile_sum(profile, function->address, function->address + function->size - 1);
        if (tally_waiting(&sum) > 0)
            g_ptr_array_extend_and_steal(notes, check_over_waits(program, function));
    }
    profile_price_over_waits(profile, notes);
    return notes;
}

// A run that was cut short saves nothing, so that no file is replaced by half a result.
static bool collect_findings(Simulation *simulation, Report *report, GError **error)
{
    const Plan *plan = simulation->plan;
    ExecResult *result = simulation->result;
    if (simulation->monitor != NULL)
        monitor_take_findings(simulation->monitor, report->findings);
    report_take_findings(report, g_steal_pointer(&result->findings));
    for (guint i = 0; result->completed && i < plan->buffers->len; i++)
        if (!plan_deliver_buffer(plan, i, exec_result_buffer(result, i), report->findings, error))
            return false;
    if (simulation->monitor != NULL && simulation->timing != NULL && result->completed)
        report_take_findings(report,
                             priced_over_waits(plan->program, timing_profile(simulation->timing)));
    report->is_cut_short = !result->completed;
    report_drop_excused(report);
    repairs_assign(plan->program, report->findings);
    return true;
}

static void append_outcome(const Simulation *simulation, const Report *report, GString *text)
{
    const Plan *plan = simulation->plan;
    uint32_t matching = 0;
    for (guint i = 0; i < plan->buffers->len; i++)
        matching += g_array_index(plan->buffers, Buffer, i).expected != NULL;
    for (guint i = 0; i < report->findings->len; i++)
        if (((const Finding *)report->findings->pdata[i])->rule == RULE_WRONG_RESULT)
            matching = 0;
    g_string_append_printf(text, "%s %" PRIu64 " wave instructions on %s.",
                           simulation->result->completed ? "Ran" : "Stopped after",
                           simulation->result->wave_instructions, plan->program->target->name);
    if (simulation->result->completed && matching > 0)
        g_string_append_printf(text, " %u buffer%s the expected values.", matching,
                               matching == 1 ? " holds" : "s hold");
    g_string_append_c(text, '\n');
}

static void describe_run(const Simulation *simulation, OutputFormat format, Report *report)
{
    const ExecResult *result = simulation->result;
    GString *text = format == OUTPUT_TEXT ? g_string_new(NULL) : NULL;
    report_add_input(report, simulation->plan->program->path);
    report->functions = simulation->plan->launches->len;
    report->instructions = result->code_instructions;
    report->run = cJSON_CreateObject();
    cJSON_AddNumberToObject(report->run, "wave_instructions", (double)result->wave_instructions);
    if (simulation->probe != NULL)
        show_samples(simulation->probe, report->run, text);
    show_exports(result->exports, report->run, text);
    if (text == NULL) {
        if (simulation->timing != NULL) {
            cJSON_AddBoolToObject(report->run, "completed", result->completed);
            profile_add_json(timing_profile(simulation->timing), report->run);
        }
        return;
    }
    append_outcome(simulation, report, text);
    if (simulation->timing != NULL && result->completed)
        profile_append_text(timing_profile(simulation->timing), text);
    report->run_text = g_string_free(text, false);
}

static bool write_trace(const Simulation *simulation, const char *path, const Report *report,
                        GError **error)
{
    const Plan *plan = simulation->plan;
    const Launch *launch = launch_at(plan, simulation->result->last_launch);
    g_autoptr(Listing) listing = listing_new(plan->program, launch->function);
    const Timeline *timeline = timing_timeline(simulation->timing);
    if (timeline->is_cut_short)
        g_printerr("wavesim: the trace holds only the first %d instructions; record fewer CUs with "
                   "--trace-cus\n",
                   TIMELINE_LIMIT);
    return trace_write(path, timeline, listing, report->findings, error);
}

int command_run(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(RunFlags) flags = {0};
    g_auto(Simulation) simulation = {0};
    g_autoptr(Report) report = report_new();
    if (!run_flags_parse(&flags, argc, argv, &error) || !prepare(&simulation, &flags, &error) ||
        !execute(&simulation, &flags, &error) || !collect_findings(&simulation, report, &error))
        return fail(error);
    describe_run(&simulation, flags.options.format, report);
    if (flags.trace != NULL && !write_trace(&simulation, flags.trace, report, &error))
        return fail(error);
    return report_deliver(report, &flags.report, &flags.options);
}
