#include "sim/hip/event.h"

void event_forget(HipEvent *event)
{
    stream_clock_clear(&event->clock);
    g_clear_pointer(&event->stamp, g_rc_box_release);
    g_clear_pointer(&event->frontier, g_ptr_array_unref);
    event->capture_id = 0;
}

HipError event_record(HipEvent *event, HipStream *stream)
{
    event_forget(event);
    event->stamp = g_rc_box_new0(double);
    Command command = {COMMAND_STAMP, caller, .stamp = g_rc_box_acquire(event->stamp)};
    HipError error = queue_submit(stream, &command, false);
    stream_clock_join(&event->clock, stream->clock);
    return error;
}

void event_order(HipStream *stream, const HipEvent *event)
{
    stream_clock_join(&stream->clock, event->clock);
}
