// Garbage that the host fetches. Correct programs fetch padding and spare room along with their
// results, so it takes more than an undefined byte: a kernel has computed that byte from garbage,
// or the host gets nothing but garbage that kernels have stored.
#include "sim/exec/definedness.h"
#include "sim/monitor/undefined/origin.h"
#include "sim/monitor/undefined/undefined.h"

#include <inttypes.h>

// Zeros unless a kernel has stored garbage there.
static GarbageByte garbage_at(const Allocation *allocation, uint64_t offset)
{
    const GarbageByte *page = allocation_garbage(allocation, offset / PAGE_BYTES);
    return page != NULL && !allocation_is_defined_at(allocation, offset) ? page[offset % PAGE_BYTES]
                                                                         : (GarbageByte){0};
}

// `end` if there is none.
static uint64_t first_computed(const Allocation *allocation, uint64_t offset, uint64_t end)
{
    while (offset < end && !garbage_at(allocation, offset).is_computed) {
        uint64_t step = allocation_garbage(allocation, offset / PAGE_BYTES) == NULL ? PAGE_BYTES
                        : allocation->defined[offset / 64] == UINT64_MAX            ? 64
                                                                                    : 1;
        offset += step - offset % step;
    }
    return MIN(offset, end);
}

// POISON leaves out the top bit of some bytes.
static bool is_all_stored_garbage(const Allocation *allocation, uint64_t offset, uint64_t end)
{
    while (offset < end && (garbage_at(allocation, offset).delta & 0x7f) == 0x7f)
        offset++;
    return offset == end;
}

Finding *undefined_check_fetch(OriginTable *origins, const Fetch *fetch)
{
    const Allocation *allocation = fetch->allocation;
    if (allocation->defined == NULL || fetch->size == 0)
        return NULL;
    uint64_t start = fetch->address - allocation->base;
    uint64_t end = start + fetch->size;
    uint64_t computed = first_computed(allocation, start, end);
    if (computed == end && !(fetch->is_whole && is_all_stored_garbage(allocation, start, end)))
        return NULL;

    uint64_t offset = computed < end ? computed : start;
    const StoredOrigin *origin = origin_table_at(origins, garbage_at(allocation, offset).origin);
    g_autofree char *source =
        origin->base == allocation->base
            ? g_strdup("its own bytes, which were never given a first value")
            : g_strdup_printf("%s, which was never written", origin->location);
    g_autofree char *message = g_strdup_printf(
        "%s gives the host byte %" PRIu64 " of %s, which a kernel %s from %s", fetch->call, offset,
        allocation->name, computed < end ? "computed" : "copied", source);
    Finding *finding = finding_unchecked(NULL, message);
    finding->rule = RULE_UNINITIALISED;
    finding->severity = SEVERITY_WARNING;
    finding->target = origin->target;
    finding->count = 1;
    relate_stored_origin(finding, origin);
    return finding;
}
