// Source: the "Memory Model" sections of LLVM's AMDGPUUsage. Only the effect of the instructions
// counts, not their pattern, and two workgroups share no cache that they need not share.
#include "sim/monitor/races/chain.h"

#include "sim/monitor/races/flags.h"

// The earlier access, and what every test of it needs.
typedef struct {
    const Visit *visit;
    const CacheModel *caches;
    const Record *record;
    const Facts *facts;
    Queue queue;
} Earlier;

static bool reaches(const Progress *progress, ProgressMark mark, const Earlier *earlier)
{
    return progress->at[mark] >= earlier->record->time;
}

static bool is_complete(const Progress *progress, const Earlier *earlier)
{
    return reaches(progress, MARK_RETIRED + earlier->queue, earlier) ||
           (earlier->record->is_observed && reaches(progress, MARK_ISSUED, earlier));
}

static bool stays_in_a_cache(const Earlier *earlier)
{
    return earlier->record->kind == KIND_STORE && !earlier->record->is_observed;
}

static bool stays_in_scalar_cache(const Earlier *earlier)
{
    return is_scalar(earlier->facts) && stays_in_a_cache(earlier);
}

static const Progress *row_in(const Knowledge *knows, View view, const Earlier *earlier)
{
    return clock_row(knows->views[view], earlier->record->wave);
}

static Link vector_link_in_group(const Earlier *earlier, const Progress *progress)
{
    if (earlier->caches->keeps_order || is_complete(progress, earlier) ||
        reaches(progress, MARK_SENT, earlier))
        return LINK_NONE;
    return LINK_CU_MODE_WAIT;
}

static Link global_link_in_group(const Earlier *earlier, const Progress *progress, bool needs_data)
{
    const CacheModel *caches = earlier->caches;
    const Visit *visit = earlier->visit;
    bool to_scalar = is_scalar(visit->facts);
    bool from_scalar = is_scalar(earlier->facts);
    if (!to_scalar && !from_scalar && caches->shares_first)
        return vector_link_in_group(earlier, progress);

    bool share_scalar_cache = to_scalar && from_scalar &&
                              (caches->shares_scalar || same_wave(earlier->record, &visit->record));
    if (!share_scalar_cache && stays_in_scalar_cache(earlier) &&
        !reaches(progress, MARK_SCALAR_FLUSHED, earlier))
        return LINK_SCALAR_WRITE_BACK;
    if (!is_complete(progress, earlier))
        return LINK_WAIT;
    if (!needs_data || (share_scalar_cache && earlier->facts->inst->op == OP_STORE))
        return LINK_NONE;
    View view = to_scalar ? VIEW_SCALAR_INVALIDATED : VIEW_FIRST_INVALIDATED;
    if (is_complete(row_in(&visit->wave->knows, view, earlier), earlier))
        return LINK_NONE;
    return to_scalar ? LINK_SCALAR_INVALIDATE : LINK_FIRST_INVALIDATE;
}

static Link link_in_group(const Earlier *earlier, bool needs_data)
{
    const WaveWatch *wave = earlier->visit->wave;
    bool is_own = earlier->record->wave == wave->index;
    const Progress *progress = is_own ? &wave->progress : row_in(&wave->knows, VIEW_ORDER, earlier);
    if (!reaches(progress, MARK_ISSUED, earlier))
        return LINK_ORDER;
    if (!earlier->visit->in_lds)
        return global_link_in_group(earlier, progress, needs_data);
    bool is_done = is_complete(progress, earlier) ||
                   lds_access_is_done(progress, earlier->record, earlier->queue);
    return is_done ? LINK_NONE : LINK_WAIT;
}

// What a release of the earlier access's workgroup lacks, for it to reach the whole device.
static Link link_to_device(const Earlier *earlier, const Release *release)
{
    bool is_own = release->wave == earlier->record->wave;
    const Progress *progress =
        is_own ? &release->progress : row_in(&release->knows, VIEW_ORDER, earlier);
    if (!reaches(progress, MARK_ISSUED, earlier))
        return LINK_ORDER;
    if (stays_in_scalar_cache(earlier) && !reaches(progress, MARK_SCALAR_FLUSHED, earlier))
        return LINK_SCALAR_WRITE_BACK;
    // A wave cannot wait for another's accesses, and need not where one cache keeps their order.
    bool is_ahead = !is_own && earlier->caches->keeps_order && !is_scalar(earlier->facts);
    bool needs_write_back = earlier->caches->outer_holds_stores && stays_in_a_cache(earlier);
    if (needs_write_back &&
        !reaches(row_in(&release->knows, VIEW_WRITTEN_BACK, earlier), MARK_ISSUED, earlier)) {
        const Progress *started = row_in(&release->knows, VIEW_WRITE_BACK_STARTED, earlier);
        return reaches(started, MARK_ISSUED, earlier) ? LINK_WRITE_BACK_WAIT : LINK_WRITE_BACK;
    }
    return is_ahead || is_complete(progress, earlier) ? LINK_NONE : LINK_WAIT;
}

// The best of the releases that the wave had acquired as of this view.
static Gap gap_through_flags(const Earlier *earlier, View view)
{
    WaveWatch *wave = earlier->visit->wave;
    GroupWatch *group = wave->group;
    const FlagGraph *graph = group->launch->flags;
    uint32_t starts[MAX_WAVES_PER_GROUP];
    uint32_t newest = 0;
    for (uint32_t i = 0; i < group->wave_count; i++) {
        bool is_own = view == VIEW_ORDER && i == wave->index;
        const Progress *row = is_own ? &wave->progress : clock_row(wave->knows.views[view], i);
        starts[i] = row->at[MARK_ACQUIRED];
        newest = MAX(newest, starts[i]);
    }
    Gap best = {LINK_ORDER, NULL};
    if (newest == 0 || newest < earlier->record->flag)
        return best;
    search_from(&group->searches[view], graph, starts, group->wave_count);
    Search *search = group->searches[view];
    do {
        for (const GSList *link = search_found(search, earlier->record->group); link != NULL;
             link = link->next) {
            const Release *release = link->data;
            Link missing = link_to_device(earlier, release);
            if (missing > best.missing)
                best = (Gap){missing, release->inst};
        }
    } while (best.missing != LINK_NONE &&
             search_further(search, graph, earlier->record->group, earlier->record->flag));
    return best;
}

static bool is_covered(const Earlier *earlier, View view)
{
    return gap_through_flags(earlier, view).missing == LINK_NONE;
}

static Link missing_invalidate(const Earlier *earlier)
{
    const Facts *reader = earlier->visit->facts;
    bool has_outer = earlier->caches->has_outer;
    if (!is_scalar(reader) && has_outer && is_covered(earlier, VIEW_BOTH_INVALIDATED))
        return LINK_NONE;
    if (has_outer && !is_covered(earlier, VIEW_OUTER_INVALIDATED))
        return LINK_OUTER_INVALIDATE;
    if (reader->global_reach == REACH_GROUP && !reader->is_poll)
        return LINK_NONE;
    if (is_scalar(reader))
        return is_covered(earlier, VIEW_SCALAR_INVALIDATED) ? LINK_NONE : LINK_SCALAR_INVALIDATE;
    if (!is_covered(earlier, VIEW_FIRST_INVALIDATED))
        return LINK_FIRST_INVALIDATE;
    return has_outer ? LINK_INVALIDATE_ORDER : LINK_NONE;
}

static Gap gap_across_device(const Earlier *earlier, bool needs_data)
{
    if (!code_of(earlier->visit->wave)->has_global_flags)
        return (Gap){LINK_ORDER, NULL};
    Gap gap = gap_through_flags(earlier, VIEW_ORDER);
    if (gap.missing == LINK_NONE && needs_data)
        gap.missing = missing_invalidate(earlier);
    return gap;
}

Gap chain_gap(const Visit *visit, const Record *record, bool needs_data)
{
    const GroupWatch *group = visit->wave->group;
    const CodeFacts *code = &group->launch->code;
    Earlier earlier = {visit, &code->caches, record, record_facts(code, record),
                       record_queue(code, record, visit->in_lds)};
    Gap gap = {LINK_ORDER, NULL};
    if (record->group == group->index)
        gap = (Gap){link_in_group(&earlier, needs_data), group->waves[record->wave].last_signal};
    // Even within a workgroup, the only path may lead through another.
    if (gap.missing == LINK_ORDER)
        gap = visit->in_lds ? (Gap){LINK_ORDER, NULL} : gap_across_device(&earlier, needs_data);
    if (gap.missing != LINK_NONE && is_set(&group->launch->budget.drops_flags) &&
        !same_wave(record, &visit->record))
        gap.missing = LINK_UNKNOWN;
    return gap;
}
