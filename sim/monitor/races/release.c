#include "sim/monitor/races/release.h"

Release *release_ref(Release *release)
{
    release->references++;
    return release;
}

void release_unref(Release *release)
{
    if (--release->references == 0) {
        clock_set_clear(&release->clocks);
        g_free(release);
    }
}

// Each holder of a clock pays its share.
int64_t release_cost(const Release *release)
{
    size_t bytes = sizeof *release;
    for (ClockKind kind = 0; kind < CLOCK_KIND_COUNT; kind++) {
        const VectorClock *clock = release->clocks.of[kind];
        if (clock != NULL)
            bytes += clock->wave_count * sizeof(Epoch) / MAX(clock->references - 1, 1);
    }
    return (int64_t)bytes;
}
