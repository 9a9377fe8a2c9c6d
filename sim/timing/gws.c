// The executor has already decided who passes when. So a wave here waits until its resource has had
// as many signals as it had then, and for the latest of them.
#include "sim/timing/gws.h"

static void signal_resource(GwsTiming *resource, uint64_t answered)
{
    resource->signals++;
    resource->answered = MAX(resource->answered, answered);
    for (WaveSlot **link = &resource->first_waiter; *link != NULL;) {
        WaveSlot *waiter = *link;
        if (waiter->event->gws.needed > resource->signals) {
            link = &waiter->next_waiter;
            continue;
        }
        DispatchUnit *unit = waiter->group_slot->unit;
        *link = waiter->next_waiter;
        *waiter->wake = resource->answered;
        unit->wake = MIN(unit->wake, resource->answered);
    }
}

bool gws_pass(GpuState *gpu, WaveSlot *wave)
{
    GwsUse use = wave->event->gws;
    GwsTiming *resource = &gpu->gws[use.resource];
    // AMD gives no figure. The unit lies about as far from a CU as L2 does.
    uint64_t answered = whole_turns(wave->ready + gpu->device->l2.latency, gpu->turn_shift);
    if (use.signals && !wave->is_at_barrier)
        signal_resource(resource, answered);
    wave->is_at_barrier = use.needed > resource->signals;
    if (wave->is_at_barrier) {
        wave->next_waiter = resource->first_waiter;
        resource->first_waiter = wave;
        return false;
    }
    hold(wave, use.waits ? MAX(answered, resource->answered) : wave->ready, STATE_BARRIER, NO_CAUSE,
         NULL);
    wave->event++;
    return true;
}
