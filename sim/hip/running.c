#include "sim/hip/running.h"

// The count ends a loop that spins, and the time one that sleeps.
enum { QUERIES = 8, MICROSECONDS = 100000, LAUNCHES = 64 };

typedef struct {
    uint32_t slot, queries_left;
    uint64_t tick;
    gint64 time;
} RecentLaunch;

static RecentLaunch recent[LAUNCHES];
static uint64_t count;
static gint64 simulating; // for so long, which on a GPU the host would not have waited

static gint64 program_time(void)
{
    return g_get_monotonic_time() - simulating;
}

void running_add(uint32_t slot, uint64_t tick, gint64 started_at)
{
    simulating += g_get_monotonic_time() - started_at;
    recent[count++ % LAUNCHES] = (RecentLaunch){slot, QUERIES, tick, program_time()};
}

bool running_query(const StreamClock *clock, const StreamClock *host)
{
    gint64 now = program_time();
    bool seems_running = false;
    for (RecentLaunch *launch = recent; launch < recent + LAUNCHES; launch++) {
        if (launch->queries_left > 0 && now - launch->time < MICROSECONDS &&
            launch->tick > stream_clock_at(host, launch->slot) &&
            launch->tick <= stream_clock_at(clock, launch->slot)) {
            launch->queries_left--;
            seems_running = true;
        }
    }
    return seems_running;
}
