#include "sim/monitor/races/order.h"

#include "sim/monitor/races/flags.h"
#include "sim/monitor/races/lds.h"

typedef struct {
    uint32_t time;
    Queue queue;
    uint32_t node;          // a flag that it read, or 0
    Release *release;       // that of a flag from its own workgroup, or NULL
    bool follows_lds;       // that flag kept its place among its wave's LDS accesses
    uint32_t cache_effects; // CacheEffect bits
    Clock *covered;         // by them
} Deferred;

static void deferred_clear(void *pointer)
{
    Deferred *deferred = pointer;
    g_clear_pointer(&deferred->release, release_unref);
    clock_unref(deferred->covered);
}

static void defer(WaveWatch *wave, Deferred deferred)
{
    if (wave->deferred == NULL) {
        wave->deferred = g_array_new(false, false, sizeof deferred);
        g_array_set_clear_func(wave->deferred, deferred_clear);
    }
    deferred.time = time_of(wave);
    g_array_append_val(wave->deferred, deferred);
}

// A cache operation helps the other waves of the workgroup only if they use that cache.
static uint32_t shared_views(const CacheModel *caches)
{
    uint32_t views = (1U << VIEW_COUNT) - 1;
    if (!caches->shares_first)
        views &= ~(1U << VIEW_FIRST_INVALIDATED | 1U << VIEW_BOTH_INVALIDATED);
    if (!caches->shares_scalar)
        views &= ~(1U << VIEW_SCALAR_INVALIDATED);
    return views;
}

static void learn(Knowledge *into, const GroupWatch *group, const Knowledge *knows, uint32_t wave,
                  const Progress *progress)
{
    knowledge_join(into, knows, shared_views(&group->launch->code.caches));
    clock_join_row(&into->views[VIEW_ORDER], group->wave_count, wave, progress);
}

Release *release_ref(Release *release)
{
    release->references++;
    return release;
}

void release_unref(Release *release)
{
    if (--release->references == 0) {
        knowledge_clear(&release->knows);
        g_free(release);
    }
}

Release *order_release(WaveWatch *wave, const Inst *inst)
{
    if (wave->release != NULL && wave->release->progress.at[MARK_ISSUED] == time_of(wave))
        return wave->release;
    g_clear_pointer(&wave->release, release_unref);
    Release *release = g_new(Release, 1);
    *release = (Release){1, wave->group->index, wave->index, inst, wave->progress, wave->knows};
    for (View view = 0; view < VIEW_COUNT; view++)
        clock_ref(release->knows.views[view]);
    wave->release = release;
    return release;
}

void order_acquire_node(WaveWatch *wave, Queue queue, uint32_t node)
{
    // A poll reads the same flags over and over.
    enum { RECENT_FLAGS = 251 };
    if (wave->recent_flags == NULL)
        wave->recent_flags = g_new0(uint32_t, RECENT_FLAGS);
    if (node == 0 || wave->recent_flags[node % RECENT_FLAGS] == node)
        return;
    wave->recent_flags[node % RECENT_FLAGS] = node;
    defer(wave, (Deferred){.queue = queue, .node = node});
}

void order_acquire_release(WaveWatch *wave, Queue queue, Release *release, bool follows_lds)
{
    const Progress *known = clock_row(wave->knows.views[VIEW_ORDER], release->wave);
    if (release->wave != wave->index && known->at[MARK_ISSUED] < release->progress.at[MARK_ISSUED])
        defer(wave, (Deferred){.queue = queue,
                               .release = release_ref(release),
                               .follows_lds = follows_lds});
}

static void cover(WaveWatch *wave, View view, Clock *clock)
{
    clock_unref(wave->knows.views[view]);
    wave->knows.views[view] = clock_ref(clock);
}

void order_cache_operation(WaveWatch *wave, const Facts *facts)
{
    uint32_t effects = facts->cache_effects;
    Clock *now = clock_with(wave->knows.views[VIEW_ORDER], wave->group->wave_count, wave->index,
                            &wave->progress);
    if (effects & INVALIDATES_OUTER)
        cover(wave, VIEW_OUTER_INVALIDATED, now);
    if (effects & INVALIDATES_FIRST) {
        cover(wave, VIEW_FIRST_INVALIDATED, now);
        cover(wave, VIEW_BOTH_INVALIDATED, wave->knows.views[VIEW_OUTER_INVALIDATED]);
    }
    if (effects & WRITES_BACK_OUTER)
        cover(wave, VIEW_WRITE_BACK_STARTED, now);
    if (effects & CACHE_EFFECTS_NEEDING_WAIT)
        defer(wave, (Deferred){.queue = facts->issues->effect.queues[0],
                               .cache_effects = effects,
                               .covered = clock_ref(now)});
    clock_unref(now);
}

// Mesa's ACO relies on this in place of a wait before a barrier.
void order_alu_wait(WaveWatch *wave, const Inst *inst)
{
    if (hands_accesses_to_cu(&code_of(wave)->caches, inst))
        wave->progress.at[MARK_SENT] = time_of(wave);
}

static void take_effect(WaveWatch *wave, const Deferred *deferred)
{
    uint32_t *acquired = &wave->progress.at[MARK_ACQUIRED];
    if (deferred->node != 0)
        *acquired = flags_add_acquire(wave->group->launch, *acquired, deferred->node);
    const Release *release = deferred->release;
    if (release != NULL) {
        Progress progress = release->progress;
        if (deferred->follows_lds)
            progress.at[MARK_RETIRED + QUEUE_LDS] = progress.at[MARK_ISSUED];
        learn(&wave->knows, wave->group, &release->knows, release->wave, &progress);
    }
    if (deferred->cache_effects & WRITES_BACK_OUTER)
        clock_join(&wave->knows.views[VIEW_WRITTEN_BACK], deferred->covered);
    if (deferred->cache_effects & INVALIDATES_SCALAR)
        clock_join(&wave->knows.views[VIEW_SCALAR_INVALIDATED], deferred->covered);
    if (deferred->cache_effects & WRITES_BACK_SCALAR)
        wave->progress.at[MARK_SCALAR_FLUSHED] = deferred->time;
}

void order_after_wait(WaveWatch *wave)
{
    guint kept = 0;
    for (guint i = 0; i < wave->deferred->len; i++) {
        Deferred deferred = g_array_index(wave->deferred, Deferred, i);
        g_array_index(wave->deferred, Deferred, i) = (Deferred){0};
        if (deferred.time <= wave->progress.at[MARK_RETIRED + deferred.queue]) {
            take_effect(wave, &deferred);
            deferred_clear(&deferred);
        } else {
            g_array_index(wave->deferred, Deferred, kept++) = deferred;
        }
    }
    g_array_set_size(wave->deferred, kept);
}

// What every wave learnt at the last barrier is in `arriving` already.
static void arrive(WaveWatch *wave)
{
    GroupWatch *group = wave->group;
    Knowledge news = wave->knows;
    for (View view = 0; view < VIEW_COUNT; view++)
        if (news.views[view] == group->passed.views[view])
            news.views[view] = NULL;
    learn(&group->arriving, group, &news, wave->index, &wave->progress);
}

static void stop_leaving(WaveWatch *wave)
{
    wave->barrier = BARRIER_AWAY;
    if (--wave->group->leaving == 0)
        lds_forget_ordered(wave->group);
}

static void leave(WaveWatch *wave)
{
    knowledge_join(&wave->knows, &wave->group->passed, UINT32_MAX);
    stop_leaving(wave);
}

void order_signal(WaveWatch *wave, const Inst *inst)
{
    arrive(wave);
    wave->last_signal = inst;
    wave->barrier = inst->op == OP_S_BARRIER ? BARRIER_WAITING : BARRIER_SIGNALLED;
}

void order_barrier_complete(GroupWatch *group)
{
    // A wave that ends without signalling lets the others through.
    group->leaving = 0;
    for (WaveWatch *wave = group->waves; wave < group->waves + group->wave_count; wave++) {
        if (wave->has_ended && wave->barrier == BARRIER_AWAY)
            arrive(wave);
        group->leaving += !wave->has_ended;
    }
    knowledge_clear(&group->passed);
    knowledge_join(&group->passed, &group->arriving, UINT32_MAX);
    for (WaveWatch *wave = group->waves; wave < group->waves + group->wave_count; wave++) {
        if (wave->has_ended)
            wave->barrier = BARRIER_AWAY;
        else if (wave->barrier == BARRIER_WAITING)
            leave(wave);
        else
            wave->barrier = BARRIER_OPEN;
    }
}

void order_await_barrier(WaveWatch *wave)
{
    if (wave->barrier == BARRIER_OPEN)
        leave(wave);
    else
        wave->barrier = BARRIER_WAITING;
}

void order_wave_end(WaveWatch *wave)
{
    wave->has_ended = true;
    if (wave->barrier == BARRIER_OPEN)
        stop_leaving(wave);
}

void order_clear(GroupWatch *group)
{
    for (WaveWatch *wave = group->waves; wave < group->waves + group->wave_count; wave++) {
        knowledge_clear(&wave->knows);
        g_clear_pointer(&wave->deferred, g_array_unref);
        g_clear_pointer(&wave->release, release_unref);
        g_free(wave->recent_flags);
    }
    knowledge_clear(&group->arriving);
    knowledge_clear(&group->passed);
}
