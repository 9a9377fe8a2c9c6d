// Few allocations ever hold stored garbage, so its records are an annex that grows behind the
// bitmap, in the same block:
//
//     bitmap | ALL_DEFINED and the annex's size | a PageEntry for each page | pages of GarbageByte
#include "sim/exec/definedness.h"

#include <string.h>

typedef struct {
    uint64_t garbage; // an offset in the annex, or 0
    uint64_t copied_from;
} PageEntry;

static uint64_t annex_size(const Allocation *allocation)
{
    return __atomic_load_n(allocation_summary(allocation), __ATOMIC_RELAXED) & ~ALL_DEFINED;
}

static uint8_t *annex_of(const Allocation *allocation)
{
    return (uint8_t *)(allocation_summary(allocation) + 1);
}

// Returns the offset of the new zeros.
static uint64_t grow_annex(Allocation *allocation, uint64_t bytes)
{
    uint64_t start = (uint64_t)(annex_of(allocation) - (uint8_t *)allocation->defined);
    uint64_t used = annex_size(allocation);
    uint64_t room = UINT64_C(1) << g_bit_storage(used + bytes);
    if (used == 0 || room / 2 > used)
        allocation->defined = g_realloc(allocation->defined, start + room);
    memset(annex_of(allocation) + used, 0, bytes);
    *allocation_summary(allocation) += bytes;
    return used;
}

static PageEntry entry_of(const Allocation *allocation, uint64_t page)
{
    return annex_size(allocation) != 0 ? ((PageEntry *)(void *)annex_of(allocation))[page]
                                       : (PageEntry){0};
}

static PageEntry *make_entry(Allocation *allocation, uint64_t page)
{
    if (annex_size(allocation) == 0)
        grow_annex(allocation, (allocation->size / PAGE_BYTES + 1) * sizeof(PageEntry));
    return (PageEntry *)(void *)annex_of(allocation) + page;
}

const GarbageByte *allocation_garbage(const Allocation *allocation, uint64_t page)
{
    uint64_t offset = entry_of(allocation, page).garbage;
    return offset != 0 ? (void *)(annex_of(allocation) + offset) : NULL;
}

GarbageByte *allocation_make_garbage(Allocation *allocation, uint64_t page)
{
    uint64_t offset = make_entry(allocation, page)->garbage;
    if (offset == 0) {
        offset =
            grow_annex(allocation, allocation_page_bytes(allocation, page) * sizeof(GarbageByte));
        make_entry(allocation, page)->garbage = offset;
    }
    return (void *)(annex_of(allocation) + offset);
}

uint64_t allocation_copied_from(const Allocation *allocation, uint64_t page)
{
    return entry_of(allocation, page).copied_from;
}

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

void allocation_summarise(Allocation *allocation)
{
    uint64_t word = allocation->size / 64;
    uint64_t undefined = ~allocation->defined[word] & low_bits(allocation->size % 64);
    while (undefined == 0 && word > 0)
        undefined = ~allocation->defined[--word];
    if (undefined == 0)
        *allocation_summary(allocation) |= ALL_DEFINED;
}

// 64 bits from this one on.
static uint64_t bits_at(const uint64_t *words, uint64_t bit)
{
    uint64_t shift = bit % 64;
    return words[bit / 64] >> shift | (shift != 0 ? words[bit / 64 + 1] << (64 - shift) : 0);
}

// `from` is NULL for ones. Returns whether all were.
static bool copy_bits(uint64_t *to, uint64_t to_bit, const uint64_t *from, uint64_t from_bit,
                      uint64_t size)
{
    uint64_t zeros = 0;
    for (uint64_t done = 0; done < size;) {
        uint64_t bit = to_bit + done;
        uint64_t count = MIN(64 - bit % 64, size - done);
        uint64_t mask = low_bits(count) << bit % 64;
        uint64_t bits = (from != NULL ? bits_at(from, from_bit + done) : UINT64_MAX) << bit % 64;
        to[bit / 64] = (to[bit / 64] & ~mask) | (bits & mask);
        zeros |= ~bits & mask;
        done += count;
    }
    return zeros == 0;
}

// Within one page of each.
static void copy_garbage(Allocation *to, uint64_t to_offset, const Allocation *from,
                         uint64_t from_offset, uint64_t size)
{
    uint64_t to_page = to_offset / PAGE_BYTES;
    uint64_t from_page = from_offset / PAGE_BYTES;
    allocation_expect_garbage(to);
    PageEntry source = entry_of(from, from_page);
    make_entry(to, to_page)->copied_from =
        source.copied_from != 0 ? source.copied_from : from->base;
    if (source.garbage == 0 && allocation_garbage(to, to_page) == NULL)
        return;
    GarbageByte *bytes = allocation_make_garbage(to, to_page) + to_offset % PAGE_BYTES;
    if (source.garbage != 0)
        memmove(bytes, allocation_garbage(from, from_page) + from_offset % PAGE_BYTES,
                size * sizeof *bytes);
    else
        memset(bytes, 0, size * sizeof *bytes);
}

void allocation_copy_definedness(Allocation *to, uint64_t to_address, const Allocation *from,
                                 uint64_t from_address, uint64_t size)
{
    if (from == NULL || from->defined == NULL || allocation_is_all_defined(from)) {
        allocation_define(to, to_address, size);
        return;
    }
    for (uint64_t done = 0; to->defined != NULL && done < size;) {
        uint64_t to_offset = to_address - to->base + done;
        uint64_t from_offset = from_address - from->base + done;
        uint64_t count =
            MIN(size - done, PAGE_BYTES - MAX(to_offset % PAGE_BYTES, from_offset % PAGE_BYTES));
        if (!copy_bits(to->defined, to_offset, from->defined, from_offset, count))
            copy_garbage(to, to_offset, from, from_offset, count);
        done += count;
    }
    if (to->defined != NULL && size == to->size)
        allocation_summarise(to);
}

void allocation_define(Allocation *allocation, uint64_t address, uint64_t size)
{
    if (allocation->defined == NULL || allocation_is_all_defined(allocation))
        return;
    copy_bits(allocation->defined, address - allocation->base, NULL, 0, size);
    if (size == allocation->size)
        *allocation_summary(allocation) |= ALL_DEFINED;
}
