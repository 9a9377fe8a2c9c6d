#include "sim/model/timeline.h"

static void clear_history(void *element)
{
    WaveHistory *history = element;
    g_clear_pointer(&history->issues, g_array_unref);
}

Timeline *timeline_new(void)
{
    Timeline *timeline = g_new0(Timeline, 1);
    timeline->waves = g_array_new(FALSE, TRUE, sizeof(WaveHistory));
    g_array_set_clear_func(timeline->waves, clear_history);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    g_array_unref(timeline->waves);
    g_free(timeline->device);
    g_free(timeline);
}

static const struct {
    const char *name, *meaning;
} STATES[STATE_COUNT] = {
#define WAVE_STATE(identifier, name, meaning) {name, meaning},
#include "sim/model/wave_states.inc"
#undef WAVE_STATE
};

const char *wave_state_name(WaveState state)
{
    return STATES[state].name;
}

const char *wave_state_meaning(WaveState state)
{
    return STATES[state].meaning;
}

const char *served_by_name(ServedBy level)
{
    static const char *const NAMES[SERVED_COUNT] = {
        [SERVED_NOWHERE] = "nowhere",           [SERVED_LDS] = "LDS",
        [SERVED_SCALAR_CACHE] = "scalar cache", [SERVED_FIRST_CACHE] = "vector cache",
        [SERVED_ARRAY_CACHE] = "array cache",   [SERVED_L2] = "L2",
        [SERVED_MEMORY_CACHE] = "memory cache", [SERVED_DRAM] = "DRAM",
    };
    return NAMES[level];
}
