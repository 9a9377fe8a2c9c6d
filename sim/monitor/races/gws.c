// A resource is a flag that each signal updates, and that a wave reads as it passes. As with a flag
// in memory, waits and cache operations are still the program's to make.
#include "sim/monitor/races/gws.h"

#include "sim/exec/step.h"
#include "sim/monitor/races/flags.h"
#include "sim/monitor/races/order.h"

void order_follow_gws(void *group, const Wave *state, GwsEvent event, uint32_t resource)
{
    if (group == NULL)
        return;
    MonitoredWave *wave = &((MonitoredGroup *)group)->waves[state->index];
    MonitoredLaunch *launch = wave->group->launch;
    const Inst *inst = state->next[-1].inst;
    uint32_t *node = flags_of_gws(launch->flags, resource);
    if (event == GWS_RESTARTS) {
        *node = 0;
    } else if (event == GWS_SIGNALS) {
        *node = flags_add_write(launch, order_release(wave, inst), *node);
    } else if (event == GWS_PASSES) {
        order_acquire_node(wave, QUEUE_GDS, *node);
        wave->last_flag_read = inst;
    }
}
