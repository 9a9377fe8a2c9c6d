#include "sim/monitor/races/races.h"

#include "sim/monitor/races/flags.h"

#include <string.h>

// How far back a line is searched for flags of the reader's own workgroup, which the graph of
// flags would lead to in any case; and for a wave's own among the writers of one value.
enum { NEARBY_RECORDS = 128, NEARBY_WRITERS = 64 };
// Two for each byte of a line, of a few kinds of instruction.
enum { THIN_RECORDS = 8 * LINE_BYTES };

static bool has_flags(const Visit *visit)
{
    const CodeFacts *code = code_of(visit->wave);
    return visit->in_lds ? code->has_lds_flags : code->has_global_flags;
}

static bool synchronises(const Facts *facts, bool in_lds, bool same_group)
{
    if (in_lds)
        return facts->is_poll || is_update(facts->inst);
    return facts->global_reach >= (same_group ? REACH_GROUP : REACH_DEVICE);
}

// Whether it is there to see what other waves store, as a poll or a lock is.
static bool observes(const Facts *facts, RecordKind kind, bool in_lds, bool same_group)
{
    if (kind != KIND_READ && !(is_update(facts->inst) && returns_value(facts->inst)))
        return false;
    return in_lds ? facts->observes_lds
                  : !facts->loads_data && synchronises(facts, in_lds, same_group);
}

// A wave's accesses keep their order unless they take different paths.
static bool can_overtake(const Facts *a, const Facts *b, bool in_lds)
{
    if (!in_lds)
        return is_scalar(a) || is_scalar(b);
    return is_transfer(a->inst) != is_transfer(b->inst);
}

// Whether the two need an order. One of them writes.
static bool conflicts(const Visit *visit, const Record *earlier)
{
    const Record *later = &visit->record;
    const Facts *first = record_facts(code_of(visit->wave), earlier);
    const Facts *second = visit->facts;
    bool in_lds = visit->in_lds;
    if (same_wave(earlier, later))
        return earlier->time != later->time && can_overtake(first, second, in_lds);
    bool same_group = earlier->group == later->group;
    if (synchronises(first, in_lds, same_group) && synchronises(second, in_lds, same_group))
        return false;
    if ((earlier->kind == KIND_STORE && observes(second, later->kind, in_lds, same_group)) ||
        (later->kind == KIND_STORE && observes(first, earlier->kind, in_lds, same_group)))
        return false;
    return !(first->seeds_swap && later->kind == KIND_ATOMIC) &&
           !(second->seeds_swap && earlier->kind == KIND_ATOMIC);
}

// Whether a store meets a synchronising access, and could be an atomic one that has no bit for it.
static bool may_be_atomic_store(const Visit *visit, const Record *earlier)
{
    const CodeFacts *code = code_of(visit->wave);
    if (visit->in_lds || same_wave(earlier, &visit->record) ||
        (earlier->kind != KIND_STORE && visit->record.kind != KIND_STORE))
        return false;
    const Facts *first = record_facts(code, earlier);
    const Facts *store = earlier->kind == KIND_STORE ? first : visit->facts;
    const Facts *other = earlier->kind == KIND_STORE ? visit->facts : first;
    bool same_group = earlier->group == visit->record.group;
    return !is_scalar(store) && (is_update(other->inst) || other->loads_data) &&
           synchronises(other, false, same_group) && !code->caches.stores_have_scope;
}

// A note is a race that is undecided.
static Severity severity_of(const Visit *visit, const Record *earlier, Link missing)
{
    const CodeFacts *code = code_of(visit->wave);
    const Facts *first = record_facts(code, earlier);
    if (missing == LINK_INVALIDATE_ORDER || missing == LINK_CU_MODE_WAIT)
        return SEVERITY_WARNING;
    // LLVM 22 takes a load to LDS to follow the wave's LDS accesses; later releases do not.
    if (visit->in_lds && same_wave(earlier, &visit->record))
        return is_transfer(first->inst) ? SEVERITY_ERROR : SEVERITY_WARNING;
    return may_be_atomic_store(visit, earlier) ? SEVERITY_NOTE : SEVERITY_ERROR;
}

static void report(Visit *visit, const Record *earlier, Span span, Gap gap)
{
    span.bytes &= earlier->bytes;
    if (span.bytes != 0 && gap.missing != LINK_NONE)
        races_report(visit, earlier, span, gap, severity_of(visit, earlier, gap.missing));
}

static Gap gap_from(const Visit *visit, const Record *earlier)
{
    if (!conflicts(visit, earlier))
        return (Gap){LINK_NONE, NULL};
    bool bypasses =
        !visit->in_lds && synchronises(visit->facts, false, earlier->group == visit->record.group);
    return chain_gap(visit, earlier, visit->record.kind == KIND_READ && !bypasses);
}

// A bypassing read may be the read of a flag, which needs no order. But if a barrier or a flag
// does lie between the two, the write was meant to come first.
static void check_bypassing_read(Visit *visit, const Record *earlier, Span span)
{
    if (earlier->kind != KIND_STORE || visit->facts->is_poll || visit->in_lds ||
        same_wave(earlier, &visit->record) || conflicts(visit, earlier))
        return;
    Gap gap = chain_gap(visit, earlier, false);
    span.bytes &= earlier->bytes;
    if (gap.missing > LINK_ORDER && gap.missing <= LINK_WRITE_BACK_WAIT)
        races_report(visit, earlier, span, gap, SEVERITY_NOTE);
}

// A counter has a record for every atomic, so the reads that cannot conflict must not walk them.
static bool ignores_atomics(const Visit *visit)
{
    const Facts *facts = visit->facts;
    return facts->seeds_swap ||
           (facts->global_reach == REACH_DEVICE && !visit->in_lds && !is_scalar(facts));
}

// Several stores share a byte only if they gave it the same value, so any one of them will do.
static void check_read(Visit *visit, Line *line, Span span)
{
    const Record *records = line_records(line);
    bool is_for_data = !synchronises(visit->facts, visit->in_lds, true);
    uint64_t visible = 0;
    uint64_t doubtful = 0;
    uint32_t stores = line_first_of(line, KIND_ATOMIC);
    for (uint32_t i = stores; i-- > 0 && (span.bytes & ~visible) != 0;) {
        const Record *earlier = &records[i];
        if (!(earlier->bytes & span.bytes & ~visible))
            continue;
        if (!is_for_data)
            check_bypassing_read(visit, earlier, span);
        *(gap_from(visit, earlier).missing == LINK_NONE ? &visible : &doubtful) |= earlier->bytes;
    }
    for (uint32_t i = stores;
         i < line->count && records[i].kind == KIND_ATOMIC && !ignores_atomics(visit); i++)
        if (records[i].bytes & span.bytes)
            report(visit, &records[i], span, gap_from(visit, &records[i]));
    span.bytes &= doubtful & ~visible;
    for (uint32_t i = 0; span.bytes != 0 && i < stores; i++)
        if (records[i].bytes & span.bytes)
            report(visit, &records[i], span, gap_from(visit, &records[i]));
}

void races_copy_written(const Visit *visit, uint8_t *memory, uint64_t start, uint64_t size)
{
    const Access *access = visit->access;
    const AccessPart *part = visit->part;
    bool is_copy = is_transfer(access->inst);
    for (uint64_t lanes = part->lanes; lanes != 0; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
        uint64_t address = part->address[lane];
        if (address + part->bytes <= start || address >= start + size)
            continue;
        uint32_t data[MAX_ACCESS_DWORDS] = {0};
        for (uint32_t dword = 0; !is_copy && dword < MAX_ACCESS_DWORDS; dword++)
            data[dword] = access->data[dword][lane];
        for (const AccessPart *from = access->parts; is_copy && from < part; from++)
            if (from->kind == ACCESS_READ && (from->lanes >> lane & 1))
                memcpy(data + from->first_dword, access_host(from, lane), from->bytes);
        for (uint32_t i = 0; i < part->bytes; i++)
            if (address + i - start < size)
                memory[address + i - start] = ((const uint8_t *)(data + part->first_dword))[i];
    }
}

static uint64_t unchanged_bytes(const Visit *visit, Span span, uint64_t among,
                                const uint8_t *written)
{
    uint8_t fresh[LINE_BYTES];
    races_copy_written(visit, fresh, span.line * LINE_BYTES, LINE_BYTES);
    uint64_t unchanged = 0;
    for (among &= span.bytes; among != 0; among &= among - 1)
        if (fresh[__builtin_ctzll(among)] == written[__builtin_ctzll(among)])
            unchanged |= among & -among;
    return unchanged;
}

// Stores may agree on a value. A wave's own load to LDS needs its wait whatever it brings.
static bool may_agree(const Visit *visit, const Record *earlier)
{
    return !is_update(visit->facts->inst) &&
           !is_update(record_facts(code_of(visit->wave), earlier)->inst) &&
           !(visit->in_lds && same_wave(earlier, &visit->record));
}

// Whether it repeats a value that many have stored, so that it need not be compared with each.
static bool joins_crowd(const Visit *visit, Line *line, Span span, const uint8_t *written)
{
    uint32_t stores = line->count > NEARBY_WRITERS ? line_first_of(line, KIND_ATOMIC) : 0;
    if (stores <= NEARBY_WRITERS || visit->in_lds || is_update(visit->facts->inst) ||
        visit->wave->group->launch->view->threads > 1)
        return false;
    const Record *records = line_records(line);
    uint64_t foreign = 0;
    for (uint32_t i = stores - NEARBY_WRITERS; i < stores; i++)
        foreign |= same_wave(&records[i], &visit->record) ? 0 : records[i].bytes;
    return unchanged_bytes(visit, span, foreign, written) == span.bytes;
}

// Returns the bytes in which this store joins unordered ones of the same value.
static uint64_t check_against_writes(Visit *visit, Line *line, Span span, const uint8_t *written)
{
    LaunchWatch *launch = visit->wave->group->launch;
    const Record *records = line_records(line);
    RecordKind last = visit->record.kind == KIND_STORE ? KIND_ATOMIC : KIND_STORE;
    uint64_t joined = joins_crowd(visit, line, span, written) ? span.bytes : 0;
    for (uint32_t i = joined != 0 ? line_first_of(line, KIND_ATOMIC) : 0;
         i < line->count && records[i].kind <= last; i++) {
        const Record *earlier = &records[i];
        if (!(earlier->bytes & span.bytes))
            continue;
        Gap gap = gap_from(visit, earlier);
        if (gap.missing == LINK_NONE)
            continue;
        uint64_t same = 0;
        // Another thread may be writing those very bytes.
        if (earlier->group != visit->record.group && launch->view->threads > 1)
            launch->depends_on_threads = true;
        else if (may_agree(visit, earlier))
            same = unchanged_bytes(visit, span, earlier->bytes, written);
        joined |= same;
        report(visit, earlier, (Span){span.line, span.bytes & ~same}, gap);
    }
    return joined;
}

static void check_against_reads(Visit *visit, Line *line, Span span)
{
    const Record *records = line_records(line);
    for (uint32_t i = line->count; i > 0 && records[i - 1].kind == KIND_READ; i--) {
        const Record *earlier = &records[i - 1];
        if (!(earlier->bytes & span.bytes))
            continue;
        Gap gap = gap_from(visit, earlier);
        if (gap.missing == LINK_NONE && earlier->is_shared && has_flags(visit) &&
            conflicts(visit, earlier))
            gap.missing = LINK_UNKNOWN;
        report(visit, earlier, span, gap);
    }
}

static Release *release_of(const Visit *visit, const Record *write)
{
    const GroupWatch *group = visit->wave->group;
    if (!visit->in_lds)
        return flags_release_at(group->launch->flags, write->flag);
    return write->flag != 0 ? g_ptr_array_index(group->lds_releases, write->flag - 1) : NULL;
}

// A synchronising read acquires from the last write of each byte, and from the atomics and the
// store that led up to it.
static void acquire(const Visit *visit, Line *line, uint64_t bytes)
{
    WaveWatch *wave = visit->wave;
    const CodeFacts *code = code_of(wave);
    Queue queue = record_queue(code, &visit->record, visit->in_lds);
    bool crosses_device = !visit->in_lds && visit->facts->global_reach == REACH_DEVICE;
    uint64_t unwritten = bytes;
    uint64_t unobserved = bytes;
    Record *records = line_records(line);
    uint32_t end = line_first_of(line, KIND_READ);
    for (uint32_t i = end; i-- > 0 && bytes != 0;) {
        Record *write = &records[i];
        bool is_near = visit->in_lds || (end - i < NEARBY_RECORDS && wave->group->wave_count > 1);
        if (unobserved == 0 && !is_near)
            break;
        bool is_ours = write->group == wave->group->index;
        if (!(write->bytes & bytes) || !(is_ours || crosses_device))
            continue;
        if (crosses_device && (write->bytes & unwritten))
            order_acquire_node(wave, queue, write->flag);
        Release *release = is_ours ? release_of(visit, write) : NULL;
        if (release != NULL)
            order_acquire_release(wave, queue, release,
                                  record_queue(code, write, visit->in_lds) == QUEUE_LDS);
        unwritten &= ~write->bytes;
        unobserved &= write->is_observed ? ~write->bytes : UINT64_MAX;
        bytes &= write->kind == KIND_STORE ? ~write->bytes : UINT64_MAX;
        // A wave's own cache can show it a write that has gone no further.
        write->is_observed |= is_update(visit->facts->inst) || !same_wave(write, &visit->record);
        wave->last_flag_read = visit->facts->inst;
    }
}

static uint32_t last_flag(Line *line, uint64_t bytes)
{
    const Record *records = line_records(line);
    for (uint32_t i = line_first_of(line, KIND_READ); i-- > 0;)
        if (records[i].bytes & bytes)
            return records[i].flag;
    return 0;
}

static uint32_t lds_flag(GroupWatch *group, Release *release)
{
    if (group->lds_releases == NULL)
        group->lds_releases = g_ptr_array_new_with_free_func((GDestroyNotify)release_unref);
    GPtrArray *releases = group->lds_releases;
    if (releases->len > 0 && g_ptr_array_index(releases, releases->len - 1) == release)
        return releases->len;
    if (is_set(&group->launch->budget.drops_flags))
        return 0;
    int64_t cost = release_cost(release);
    group->lds_release_bytes += cost;
    budget_spend_on_flags(group->launch, cost);
    g_ptr_array_add(releases, release_ref(release));
    return releases->len;
}

// Any write may turn out to be a flag.
static uint32_t flag_for(Visit *visit, Line *line, uint64_t bytes)
{
    GroupWatch *group = visit->wave->group;
    if (visit->record.kind == KIND_READ)
        return visit->in_lds ? 0 : flags_newest(group->launch->flags);
    Release *release = order_release(visit->wave, visit->facts->inst);
    if (visit->in_lds)
        return lds_flag(group, release);
    if (is_update(visit->facts->inst))
        return flags_add_write(group->launch, release, last_flag(line, bytes));
    if (visit->record.flag == 0)
        visit->record.flag = flags_add_write(group->launch, release, 0);
    return visit->record.flag;
}

// Whether whatever conflicts with one of the two would conflict with the other.
static bool are_alike(const CodeFacts *code, const Record *a, const Record *b, bool in_lds)
{
    if (a->inst == b->inst && a->flat_reach == b->flat_reach)
        return true;
    const Facts *x = record_facts(code, a);
    const Facts *y = record_facts(code, b);
    return x->global_reach == y->global_reach && x->seeds_swap == y->seeds_swap &&
           x->loads_data == y->loads_data && x->observes_lds == y->observes_lds &&
           x->inst->op == y->inst->op &&
           record_queue(code, a, in_lds) == record_queue(code, b, in_lds);
}

static size_t add(const CodeFacts *code, Line *line, const Record *record)
{
    // With nothing to order waves, when a vector access was made does not matter.
    Record *records = line_records(line);
    Record *last = line->count > 0 ? &records[line->count - 1] : NULL;
    if (last != NULL && same_wave(last, record) && last->inst == record->inst &&
        last->kind == record->kind && last->flag == record->flag &&
        last->is_shared == record->is_shared && last->flat_reach == record->flat_reach &&
        (last->time == record->time ||
         (!code->has_ordering && !code->has_transfers && !is_scalar(record_facts(code, record))))) {
        last->bytes |= record->bytes;
        return 0;
    }
    return line_insert(line, record);
}

// A store replaces all that came before it, except in the bytes where it joined other stores.
// Where no flag orders workgroups, a few of those are as good as all: they are of two at least.
static size_t remember_store(const CodeFacts *code, Line *line, const Record *record,
                             uint64_t joined)
{
    Record *records = line_records(line);
    bool keeps_all = code->has_global_flags;
    uint32_t stores = keeps_all && joined == record->bytes ? line_first_of(line, KIND_ATOMIC) : 0;
    uint32_t first = stores - MIN(stores, NEARBY_WRITERS);
    uint32_t writers = 0;
    for (uint32_t i = line->count; i-- > first;) {
        Record *earlier = &records[i];
        bool is_store = earlier->kind != KIND_READ && (earlier->bytes & joined);
        bool is_spare =
            is_store && (same_wave(earlier, record) || (!keeps_all && ++writers >= NEARBY_WRITERS));
        earlier->bytes &= ~(is_spare ? record->bytes : record->bytes & ~joined);
    }
    line_compact(line, first);
    return add(code, line, record);
}

// A read or an atomic replaces only its own wave's earlier ones.
static size_t remember_beside(const CodeFacts *code, Line *line, const Record *record, bool in_lds)
{
    Record *records = line_records(line);
    uint32_t i = record->kind == KIND_READ ? line->count : line_first_of(line, KIND_READ);
    uint32_t first_changed = line->count;
    while (i > 0 && records[i - 1].kind == record->kind && records[i - 1].group == record->group) {
        Record *earlier = &records[--i];
        if (earlier->wave == record->wave && (earlier->bytes & record->bytes) &&
            are_alike(code, earlier, record, in_lds)) {
            earlier->bytes &= ~record->bytes;
            first_changed = i;
        }
    }
    line_compact(line, first_changed);
    return add(code, line, record);
}

size_t races_remember(const CodeFacts *code, Line *line, Record record, bool in_lds)
{
    if (record.kind != KIND_READ && !is_update(record_facts(code, &record)->inst))
        return remember_store(code, line, &record, 0);
    return remember_beside(code, line, &record, in_lds);
}

// Where nothing orders workgroups, a write conflicts with at least one of any two of them, so two
// readers of a byte are as good as all. So it is with atomics.
static size_t remember_thinly(const CodeFacts *code, Line *line, Record record)
{
    Record *records = line_records(line);
    uint64_t shared = 0;
    uint64_t foreign = 0;
    // A line may have grown long before the budget made it thin.
    uint32_t end = line_first_of(line, record.kind + 1);
    for (const Record *other = records + end - MIN(end, THIN_RECORDS); other < records + end;
         other++) {
        if (other->kind != record.kind || !are_alike(code, other, &record, false))
            continue;
        shared |= other->is_shared ? other->bytes : 0;
        foreign |= other->group != record.group ? other->bytes : 0;
    }
    record.bytes &= ~shared;
    Record second = record;
    second.bytes &= foreign;
    second.is_shared = true;
    record.bytes &= ~foreign;

    size_t gained = second.bytes != 0 ? line_insert(line, &second) : 0;
    if (record.bytes != 0)
        gained += remember_beside(code, line, &record, false);
    const Facts *facts = record_facts(code, &record);
    if ((shared | second.bytes) == UINT64_MAX && line_records(line)->kind == KIND_READ &&
        facts->global_reach == REACH_NONE && !facts->seeds_swap)
        atomic_store_explicit(&line->is_saturated, true, memory_order_relaxed);
    return gained;
}

// The atomic stands for the load that gave it its first guess. Under contention, every later
// attempt would otherwise be checked against all such loads.
static void forget_seeds(const CodeFacts *code, Line *line, const Record *update)
{
    Record *records = line_records(line);
    uint32_t first_read = line_first_of(line, KIND_READ);
    for (Record *read = records + first_read; read < records + line->count; read++)
        if (same_wave(read, update) && record_facts(code, read)->seeds_swap)
            read->bytes &= ~update->bytes;
    line_compact(line, first_read);
}

static size_t remember(const Visit *visit, Line *line, const Record *record, uint64_t joined)
{
    const LaunchWatch *launch = visit->wave->group->launch;
    const CodeFacts *code = &launch->code;
    bool is_read = record->kind == KIND_READ;
    if (!is_read && is_set(&line->is_saturated))
        atomic_store_explicit(&line->is_saturated, false, memory_order_relaxed);
    if (!is_read && !is_update(visit->facts->inst))
        return remember_store(code, line, record, joined);
    if (!is_read)
        forget_seeds(code, line, record);
    bool is_thin = !code->has_global_flags ||
                   is_set(is_read ? &launch->budget.thins_readers : &launch->budget.drops_flags);
    if (!visit->in_lds && is_thin)
        return remember_thinly(code, line, *record);
    return remember_beside(code, line, record, visit->in_lds);
}

// A read of a flag that bypasses every cache conflicts with no later write, unless that overtakes
// it.
static bool is_worth_remembering(const Visit *visit)
{
    return visit->record.kind != KIND_READ || visit->in_lds || is_scalar(visit->facts) ||
           visit->facts->global_reach != REACH_DEVICE || visit->facts->loads_data;
}

void races_visit(Visit *visit, Line *line, Span span, const uint8_t *written)
{
    uint64_t joined = 0;
    if (line->count > 0 && visit->record.kind == KIND_READ) {
        check_read(visit, line, span);
    } else if (line->count > 0) {
        joined = check_against_writes(visit, line, span, written);
        check_against_reads(visit, line, (Span){span.line, span.bytes & ~joined});
    }

    Record record = visit->record;
    record.bytes = span.bytes;
    if (has_flags(visit)) {
        if (returns_value(visit->facts->inst) && synchronises(visit->facts, visit->in_lds, true))
            acquire(visit, line, span.bytes);
        record.flag = flag_for(visit, line, span.bytes);
    }
    size_t gained = is_worth_remembering(visit) ? remember(visit, line, &record, joined) : 0;
    if (gained > 0 && !visit->in_lds)
        budget_spend_on_history(visit->wave->group->launch, gained);
}

uint32_t races_spans(const Visit *visit, Span spans[MAX_SPANS])
{
    const AccessPart *part = visit->part;
    if (!is_update(visit->facts->inst) || !has_flags(visit))
        return spans_of_part(part, spans);
    uint32_t count = 0;
    uint64_t previous = UINT64_MAX;
    for (uint64_t lanes = part->lanes; lanes != 0; lanes &= lanes - 1) {
        uint64_t address = part->address[__builtin_ctzll(lanes)];
        if (address != previous)
            count += spans_add(spans + count, 0, address, part->bytes);
        previous = address;
    }
    return count;
}
