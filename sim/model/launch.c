#include "sim/model/launch.h"

static void clear_buffer(void *buffer)
{
    buffer_clear(buffer);
}

static void patch_clear(void *patch)
{
    g_bytes_unref(((Patch *)patch)->bytes);
}

void launch_clear(Launch *launch)
{
    g_bytes_unref(launch->kernarg);
    g_clear_pointer(&launch->presets, g_array_unref);
}

static void clear_launch(void *launch)
{
    launch_clear(launch);
}

Plan *plan_new(Program *program)
{
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){.program = program,
                   .buffers = g_array_new(FALSE, TRUE, sizeof(Buffer)),
                   .patches = g_array_new(FALSE, TRUE, sizeof(Patch)),
                   .launches = g_array_new(FALSE, TRUE, sizeof(Launch))};
    g_array_set_clear_func(plan->buffers, clear_buffer);
    g_array_set_clear_func(plan->patches, patch_clear);
    g_array_set_clear_func(plan->launches, clear_launch);
    return plan;
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_array_unref(plan->buffers);
    g_array_unref(plan->patches);
    g_array_unref(plan->launches);
    program_free(plan->program);
    g_free(plan);
}
