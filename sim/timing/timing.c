// Connects the model to the executor, and keeps what lasts from one launch to the next.
#include "sim/timing/timing.h"

#include "sim/model/error.h"
#include "sim/timing/summary.h"

// Between launches, so that the next meets nothing of the last one in the calendars.
enum { LAUNCH_GAP = LINK_BUCKETS * LINK_BUCKET_CYCLES };

struct Timing {
    const Device *device;
    bool records;
    bool *recorded_cus; // as in Setting
    Hierarchy *hierarchy;
    uint64_t clock;
    Profile *profile;
    Timeline *timeline;
    const LaunchView *launch;
    Scheduler *scheduler;
    GHashTable *prices; // PriceList, by Listing
};

typedef struct {
    Cost *costs;
    uint32_t count;
} PriceList;

static void price_list_free(void *pointer)
{
    PriceList *list = pointer;
    costs_free(list->costs, list->count);
    g_free(list);
}

static Cost *costs_for(const Timing *timing, const Listing *listing)
{
    PriceList *list = g_hash_table_lookup(timing->prices, listing);
    if (list != NULL) {
        costs_reset(list->costs, list->count);
        return list->costs;
    }
    list = g_new(PriceList, 1);
    *list = (PriceList){costs_new(timing->device, listing), listing->count};
    g_hash_table_insert(timing->prices, (void *)listing, list);
    return list->costs;
}

static Timeline *empty_timeline(const Device *device)
{
    Timeline *timeline = timeline_new();
    timeline->device = g_strdup(device->name);
    timeline->clock_mhz = device->clock_mhz;
    timeline->cu_count = device->cu_count;
    timeline->simds_per_cu = SIMDS_PER_UNIT / device_cus_per_unit(device);
    timeline->slots_per_simd = device->target->resources.waves_per_simd;
    timeline->scalar_units_per_cu = device_cus_per_unit(device);
    return timeline;
}

static void forget(Timing *timing)
{
    g_hash_table_remove_all(timing->prices);
    g_clear_pointer(&timing->hierarchy, hierarchy_free);
    g_clear_pointer(&timing->profile, profile_free);
    g_clear_pointer(&timing->timeline, timeline_free);
}

static void begin_plan(void *self)
{
    Timing *timing = self;
    forget(timing);
    timing->hierarchy = hierarchy_new(timing->device);
    timing->profile = profile_new(timing->device);
    timing->timeline = timing->records ? empty_timeline(timing->device) : NULL;
    timing->clock = 0;
}

Timing *timing_new(const Device *device, const TimingOptions *options, GError **error)
{
    g_autoptr(Timing) timing = g_new0(Timing, 1);
    timing->device = device;
    timing->prices = g_hash_table_new_full(NULL, NULL, NULL, price_list_free);
    timing->records = options->record;
    if (options->recorded_cu_count > 0)
        timing->recorded_cus = g_new0(bool, device->cu_count);
    for (uint32_t i = 0; i < options->recorded_cu_count; i++) {
        uint32_t cu = options->recorded_cus[i];
        if (cu >= device->cu_count) {
            bad_input(error, "cannot record CU %u: those of %s are 0 to %u", cu, device->name,
                      device->cu_count - 1);
            return NULL;
        }
        timing->recorded_cus[cu] = true;
    }
    return g_steal_pointer(&timing);
}

void timing_free(Timing *timing)
{
    if (timing == NULL)
        return;
    forget(timing);
    g_hash_table_unref(timing->prices);
    g_free(timing->recorded_cus);
    g_free(timing);
}

static void begin_launch(void *self, const LaunchView *launch)
{
    Timing *timing = self;
    if (timing->timeline != NULL)
        g_array_set_size(timing->timeline->waves, 0);
    hierarchy_begin_launch(timing->hierarchy);
    timing->clock += LAUNCH_GAP;
    timing->launch = launch;
    Setting setting = {timing->device,
                       timing->hierarchy,
                       costs_for(timing, launch->listing),
                       timing->clock,
                       launch->is_warmup ? NULL : timing->timeline,
                       timing->recorded_cus};
    timing->scheduler = scheduler_new(&setting, launch);
}

static gint by_start(const void *a, const void *b)
{
    uint64_t first = ((const WaveHistory *)a)->start;
    uint64_t second = ((const WaveHistory *)b)->start;
    return (first > second) - (first < second);
}

static void end_launch(void *self, G_GNUC_UNUSED bool completed)
{
    Timing *timing = self;
    scheduler_finish(timing->scheduler);
    Totals totals = scheduler_totals(timing->scheduler);
    timing->clock += totals.cycles;
    if (!timing->launch->is_warmup)
        summarise_launch(timing->profile, timing->launch, &totals);
    if (timing->timeline != NULL) {
        timing->timeline->cycles = totals.cycles;
        timing->timeline->is_cut_short = totals.machine->recordable == 0;
        g_array_sort(timing->timeline->waves, by_start);
    }
    g_clear_pointer(&timing->scheduler, scheduler_free);
    if (!timing->launch->is_warmup && !timing->launch->listing_returns)
        g_hash_table_remove(timing->prices, timing->launch->listing);
}

static void *begin_group(void *self, const GroupView *group)
{
    return scheduler_begin_group(((Timing *)self)->scheduler, group);
}

static uint64_t groups_allowed(void *self)
{
    return scheduler_group_limit(((Timing *)self)->scheduler);
}

static bool work(void *self)
{
    return scheduler_advance(((Timing *)self)->scheduler);
}

static Verdict end_round(void *self)
{
    scheduler_publish(((Timing *)self)->scheduler);
    return VERDICT_GO_ON;
}

Observer timing_observer(Timing *timing)
{
    return (Observer){.self = timing,
                      .plan_begin = begin_plan,
                      .launch_begin = begin_launch,
                      .launch_end = end_launch,
                      .group_begin = begin_group,
                      .group_end = record_group_end,
                      .before = record_instruction,
                      .wave_end = record_wave_end,
                      .room = recording_room,
                      .groups_allowed = groups_allowed,
                      .clock = recording_clock,
                      .work = work,
                      .round_end = end_round};
}

const Profile *timing_profile(const Timing *timing)
{
    return timing->profile;
}

const Timeline *timing_timeline(const Timing *timing)
{
    return timing->timeline;
}
