// A vector clock over streams: how many commands of each are known to come before. NULL is zeros.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef GArray StreamClock;

static inline uint64_t stream_clock_at(const StreamClock *clock, uint32_t slot)
{
    return clock != NULL && slot < clock->len ? g_array_index(clock, uint64_t, slot) : 0;
}

static inline void stream_clock_raise(StreamClock **clock, uint32_t slot, uint64_t tick)
{
    if (tick <= stream_clock_at(*clock, slot))
        return;
    *clock = *clock != NULL ? *clock : g_array_new(false, true, sizeof tick);
    if (slot >= (*clock)->len)
        g_array_set_size(*clock, slot + 1);
    g_array_index(*clock, uint64_t, slot) = tick;
}

static inline void stream_clock_join(StreamClock **clock, const StreamClock *other)
{
    for (guint slot = other != NULL ? other->len : 0; slot-- > 0;)
        stream_clock_raise(clock, slot, stream_clock_at(other, slot));
}

static inline bool stream_clock_covers(const StreamClock *clock, const StreamClock *other)
{
    for (guint slot = 0; other != NULL && slot < other->len; slot++)
        if (stream_clock_at(clock, slot) < stream_clock_at(other, slot))
            return false;
    return true;
}

static inline void stream_clock_clear(StreamClock **clock)
{
    g_clear_pointer(clock, g_array_unref);
}
