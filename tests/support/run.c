#include "tests/support/run.h"

#include "sim/context/plan.h"
#include "sim/load/device.h"
#include "sim/load/plan.h"

#include <criterion/criterion.h>

static void *watch_first_group(void *run, const GroupView *group)
{
    return group->index == 0 ? run : NULL;
}

static void keep_registers(void *group, const Wave *wave)
{
    Run *run = group;
    if (run == NULL || wave->index != 0)
        return;
    size_t bytes = wave->layout.lanes * sizeof(uint32_t);
    memcpy(run->s, wave->scalars, sizeof run->s);
    for (uint32_t i = 0; i < wave->layout.vgprs; i++)
        memcpy(run->v[i], wave_vector(wave, (Reg)(REG_V0 + i)), bytes);
    for (uint32_t i = 0; i < wave->layout.agprs; i++)
        memcpy(run->a[i], wave_vector(wave, (Reg)(REG_A0 + i)), bytes);
}

static Plan *plan_of(const RunSetup *setup)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = g_bytes_new(setup->text, strlen(setup->text));
    LoadOptions options = {.mcpu = setup->mcpu, .wave_size = setup->wave_size};
    Program *program = load_program_from_bytes("test.s", text, &options, &error);
    cr_assert_not_null(program, "%s", error != NULL ? error->message : "");

    g_autofree char *one_wave =
        g_strdup_printf("{\"grid\": [1], \"block\": [%u]}",
                        g_array_index(program->functions, Function, 0).wave_size);
    Plan *plan = load_plan_for_program(program, setup->launch ? setup->launch : one_wave, &error);
    cr_assert_not_null(plan, "%s", error != NULL ? error->message : "");
    return plan;
}

Run *run_plan(const Plan *plan, const RunSetup *setup)
{
    Run *run = g_new0(Run, 1);
    ContextOptions options = {.threads = setup->threads,
                              .exec = setup->options,
                              .checks = setup->monitor != NULL,
                              .monitor = setup->monitor ? *setup->monitor : (MonitorOptions){0}};
    options.exec.observers[options.exec.observer_count++] =
        (Observer){.self = run, .group_begin = watch_first_group, .wave_end = keep_registers};
    run->context = context_new(load_device(NULL, plan->program->target, NULL), &options, NULL);
    cr_assert(plan_run(plan, run->context, &run->execution, NULL));
    run->result = &run->execution.result;
    if (setup->monitor != NULL)
        monitor_take_findings(run->context->monitor, run->result->findings);
    return run;
}

Run *run_setup(const RunSetup *setup)
{
    Plan *plan = plan_of(setup);
    Run *run = run_plan(plan, setup);
    run->plan = plan;
    return run;
}

static const char *first_message(const Run *run)
{
    const GPtrArray *findings = run->result->findings;
    return findings->len > 0 ? ((const Finding *)findings->pdata[0])->message : "no finding";
}

Run *run_cleanly(const RunSetup *setup)
{
    Run *run = run_setup(setup);
    cr_assert(run->result->completed, "%s: %s", setup->mcpu, first_message(run));
    return run;
}

void run_free(Run *run)
{
    execution_clear(&run->execution);
    context_free(run->context);
    plan_free(run->plan);
    g_free(run);
}

const uint32_t *run_buffer(const Run *run, uint32_t index)
{
    return (const uint32_t *)plan_buffer(run->context, index);
}

const Finding *run_only_finding(const Run *run, Rule rule)
{
    cr_assert_eq(run->result->findings->len, 1, "%s", first_message(run));
    const Finding *finding = run->result->findings->pdata[0];
    cr_assert_eq(finding->rule, rule, "%s", finding->message);
    return finding;
}
