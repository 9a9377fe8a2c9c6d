// An address is not given out again while it can be avoided, and a freed allocation stays on
// record, so that a late access is a fault with a name. Allocations lie far apart, so that an
// overrun lands in no other: 16 GiB at first, and 1 MiB from the millionth on.
#include "sim/exec/memory.h"

#include "sim/model/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Linux and the sanitizers put no heap, stack or library here, so a device's pointer cannot be
// taken for one of the host's.
#define HEAP_START UINT64_C(0x2c0000000000)
#define HEAP_END UINT64_C(0x500000000000)

// The oldest freed allocations are forgotten beyond these.
enum { MAX_FREED = 1 << 20 };
#define MAX_FREED_HOST_BYTES (UINT64_C(1) << 40)

enum {
    PADDING = 64,            // a scalar load reads whole dwords, so it may look past the end
    ALIGNMENT = 1 << 20,     // of an address, and the least gap
    MAPPED_BYTES = 1 << 18,  // from this size on, zeros cost nothing until they are touched
    SHARED_GAP_SHARE = 1024, // of the usual gap, since the host's address space has other users
    LEAST_SHARED_GAP = 1 << 16,
    HOST_PAGE = 1 << 12
};

struct Memory {
    GTree *by_base; // Allocation, live or freed
    GTree *by_host; // the live ones that are shared or borrowed
    GQueue freed;   // oldest first
    uint64_t freed_host_bytes;
    uint64_t next, count; // of addresses given out
    uint64_t buffer_bytes, owned_bytes;
    uint64_t generation;
};

static gint compare_addresses(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void *key_of(uint64_t address)
{
    return GSIZE_TO_POINTER(address);
}

static Allocation *value_of(GTreeNode *node)
{
    return node != NULL ? g_tree_node_value(node) : NULL;
}

// The last that starts at or before the address.
static Allocation *last_up_to(GTree *tree, uint64_t address)
{
    GTreeNode *after = g_tree_upper_bound(tree, key_of(address));
    return value_of(after != NULL ? g_tree_node_previous(after) : g_tree_node_last(tree));
}

static uint64_t round_up(uint64_t size, uint64_t granule)
{
    return (size + granule - 1) / granule * granule;
}

static void drop_host(Allocation *allocation)
{
    if (allocation->backing == BACKING_SHARED)
        munmap(key_of(allocation->base), allocation->host_bytes);
    else if (allocation->host_bytes >= MAPPED_BYTES)
        munmap(allocation->host, allocation->host_bytes);
    else if (allocation->backing == BACKING_PRIVATE)
        free(allocation->host);
    allocation->host = NULL;
    allocation->host_bytes = 0;
    g_clear_pointer(&allocation->defined, g_free);
}

static void allocation_free(void *pointer)
{
    Allocation *allocation = pointer;
    drop_host(allocation);
    g_free(allocation->name);
    g_free(allocation->freed_at);
    g_free(allocation);
}

static void add_launch_data(Memory *memory, uint64_t base, const char *name)
{
    Allocation *data = g_new(Allocation, 1);
    *data = (Allocation){
        .base = base, .physical = base, .holds = HOLDS_LAUNCH_DATA, .name = g_strdup(name)};
    g_tree_insert(memory->by_base, key_of(base), data);
}

Memory *memory_new(void)
{
    Memory *memory = g_new(Memory, 1);
    *memory = (Memory){.by_base = g_tree_new_full(compare_addresses, NULL, NULL, allocation_free),
                       .by_host = g_tree_new_with_data(compare_addresses, NULL),
                       .next = HEAP_START};
    add_launch_data(memory, KERNARG_ADDRESS, "the kernel arguments");
    add_launch_data(memory, DISPATCH_ADDRESS, "the dispatch packet");
    return memory;
}

void memory_free(Memory *memory)
{
    if (memory == NULL)
        return;
    g_queue_clear(&memory->freed);
    g_tree_unref(memory->by_host);
    g_tree_unref(memory->by_base);
    g_free(memory);
}

void memory_set_launch_data(Memory *memory, uint64_t base, const void *bytes, size_t size)
{
    Allocation *data = g_tree_lookup(memory->by_base, key_of(base));
    g_free(data->host);
    data->host = g_malloc0(size + PADDING);
    data->size = size;
    if (size > 0)
        memcpy(data->host, bytes, size);
}

uint64_t memory_capacity(void)
{
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static bool is_released(const Allocation *allocation)
{
    return allocation->freed_at != NULL && allocation->host == NULL;
}

// The queue keeps the address of one that has gone early, and skips it.
static void forget(Memory *memory, Allocation *freed)
{
    memory->freed_host_bytes -= freed->host_bytes;
    g_tree_remove(memory->by_base, key_of(freed->base));
}

// Forgets the freed allocations in [start, end). Returns a live one that is in the way, or NULL.
static const Allocation *clear_range(Memory *memory, uint64_t start, uint64_t end)
{
    for (;;) {
        Allocation *last = last_up_to(memory->by_base, end - 1);
        if (last == NULL || last->base + MAX(last->size, 1) <= start)
            return NULL;
        if (!is_released(last))
            return last;
        forget(memory, last);
    }
}

static uint64_t gap_of(const Memory *memory)
{
    return round_up((UINT64_C(1) << 40) / (64 + memory->count), ALIGNMENT);
}

// 0 if a whole turn round the heap finds no room.
static uint64_t take_address(Memory *memory, uint64_t size)
{
    uint64_t gap = gap_of(memory);
    uint64_t room = round_up(size, ALIGNMENT) + gap;
    for (uint32_t turns = 0; turns < 2;) {
        if (room > HEAP_END - MIN(memory->next, HEAP_END)) {
            memory->next = HEAP_START;
            turns++;
        }
        uint64_t address = memory->next;
        const Allocation *obstacle = clear_range(memory, address, address + room);
        memory->next = obstacle == NULL
                           ? address + room
                           : round_up(obstacle->base + obstacle->size, ALIGNMENT) + gap;
        if (obstacle == NULL) {
            memory->count++;
            return address;
        }
    }
    return 0;
}

static uint8_t *map_zeros(uint64_t size, int flags)
{
    void *host =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return host != MAP_FAILED ? host : NULL;
}

// A shared allocation maps its gap too: neighbours then merge, and Linux allows few mappings.
static void provide_host(const Memory *memory, Allocation *allocation)
{
    uint64_t size = allocation->size;
    if (allocation->backing == BACKING_SHARED) {
        uint64_t gap = gap_of(memory) / SHARED_GAP_SHARE;
        allocation->host_bytes = round_up(size + gap + LEAST_SHARED_GAP, LEAST_SHARED_GAP);
        allocation->host = map_zeros(allocation->host_bytes, MAP_NORESERVE);
        return;
    }
    allocation->host_bytes = round_up(size + PADDING, PADDING);
    if (allocation->host_bytes >= MAPPED_BYTES) {
        allocation->host = map_zeros(allocation->host_bytes, 0);
        // Page faults would otherwise cost more than a streaming kernel does.
        if (allocation->host != NULL)
            madvise(allocation->host, allocation->host_bytes, MADV_HUGEPAGE);
    } else if ((allocation->host = aligned_alloc(PADDING, allocation->host_bytes)) != NULL) {
        memset(allocation->host, 0, allocation->host_bytes);
    }
}

// Two addresses for one byte would hide the races between them.
static bool may_borrow(const Memory *memory, const AllocationRequest *request, GError **error)
{
    uint64_t start = (uintptr_t)request->host;
    if (start == 0 || request->size == 0 || start >= LDS_APERTURE ||
        request->size > LDS_APERTURE - start)
        return bad_input(error, "%" PRIu64 " bytes at %p are no range of the host's memory",
                         request->size, request->host);
    const Allocation *last = last_up_to(memory->by_host, start + request->size - 1);
    return last == NULL || (uintptr_t)last->host + last->size <= start ||
           bad_input(error, "some of that memory already belongs to buffer '%s'", last->name);
}

static bool back(const Memory *memory, Allocation *allocation, GError **error)
{
    // Zeros cost nothing until they are written, but then they would get the process killed.
    if (allocation->size <= memory_capacity() - MIN(memory->owned_bytes, memory_capacity()))
        provide_host(memory, allocation);
    if (allocation->host != NULL)
        return true;
    allocation->host_bytes = 0;
    return no_memory(error, "the host cannot provide %" PRIu64 " bytes of device memory",
                     allocation->size);
}

static bool place(Memory *memory, Allocation *allocation, const AllocationRequest *request,
                  GError **error)
{
    uint64_t address = request->address;
    uint64_t host = (uintptr_t)allocation->host;
    if (allocation->backing == BACKING_SHARED)
        address = host;
    allocation->base = allocation->physical = address;
    if (address == 0 || address == host) {
        uint64_t offset = address % HOST_PAGE;
        uint64_t start = take_address(memory, offset + allocation->size + request->alignment);
        if (start == 0)
            return no_memory(error, "the device has no addresses left for %" PRIu64 " bytes",
                             allocation->size);
        start = round_up(start, MAX(request->alignment, 1));
        allocation->physical = start + offset;
        allocation->base = address != 0 ? address : start;
    }
    const Allocation *obstacle =
        clear_range(memory, allocation->base, allocation->base + MAX(allocation->size, 1));
    return obstacle == NULL ||
           bad_input(error, "0x%" PRIx64 " is taken by '%s'", allocation->base, obstacle->name);
}

Allocation *memory_allocate(Memory *memory, const AllocationRequest *request, GError **error)
{
    bool is_borrowed = request->backing == BACKING_BORROWED;
    Allocation fresh = {.size = request->size,
                        .host = is_borrowed ? request->host : NULL,
                        .holds = request->program != NULL ? HOLDS_IMAGE
                                 : request->is_read_only  ? HOLDS_CONSTANTS
                                                          : HOLDS_BUFFER,
                        .backing = request->backing,
                        .program = request->program};
    if (is_borrowed ? !may_borrow(memory, request, error) : !back(memory, &fresh, error))
        return NULL;
    if (!place(memory, &fresh, request, error)) {
        drop_host(&fresh);
        return NULL;
    }
    if (request->starts_undefined)
        fresh.defined = g_new0(uint64_t, fresh.size / 64 + 2);
    fresh.name = request->name != NULL ? g_strdup(request->name)
                                       : g_strdup_printf("allocation %" PRIu64, memory->count);
    Allocation *allocation = g_memdup2(&fresh, sizeof fresh);
    g_tree_insert(memory->by_base, key_of(allocation->base), allocation);
    if (allocation->backing != BACKING_PRIVATE)
        g_tree_insert(memory->by_host, allocation->host, allocation);
    memory->owned_bytes += is_borrowed ? 0 : allocation->size;
    memory->buffer_bytes += allocation->holds == HOLDS_BUFFER ? allocation->size : 0;
    return allocation;
}

static void forget_oldest(Memory *memory)
{
    Allocation *oldest = g_tree_lookup(memory->by_base, g_queue_pop_head(&memory->freed));
    if (oldest != NULL && is_released(oldest))
        forget(memory, oldest);
}

void memory_release(Memory *memory, Allocation *allocation, const char *where)
{
    memory->generation++;
    memory->owned_bytes -= allocation->backing == BACKING_BORROWED ? 0 : allocation->size;
    memory->buffer_bytes -= allocation->holds == HOLDS_BUFFER ? allocation->size : 0;
    if (allocation->backing != BACKING_PRIVATE)
        g_tree_remove(memory->by_host, allocation->host);
    // A shared one keeps its addresses, or the host would soon give them to another.
    if (allocation->backing == BACKING_SHARED)
        madvise(g_steal_pointer(&allocation->host), allocation->host_bytes, MADV_DONTNEED);
    else
        drop_host(allocation);
    allocation->program = NULL;
    allocation->freed_at = g_strdup(where != NULL ? where : "");
    memory->freed_host_bytes += allocation->host_bytes;
    g_queue_push_tail(&memory->freed, key_of(allocation->base));
    while (memory->freed.length > MAX_FREED || memory->freed_host_bytes > MAX_FREED_HOST_BYTES)
        forget_oldest(memory);
}

void memory_withdraw(Memory *memory, Allocation *allocation, const char *where)
{
    memory->generation++;
    allocation->freed_at = g_strdup(where);
}

MemoryMark memory_mark(const Memory *memory)
{
    return (MemoryMark){memory->next, memory->count};
}

void memory_rewind(Memory *memory, MemoryMark mark)
{
    memory->next = mark.next;
    memory->count = mark.count;
}

Allocation *memory_find(const Memory *memory, uint64_t address)
{
    Allocation *last = last_up_to(memory->by_base, address);
    bool is_live = last != NULL && last->host != NULL && last->freed_at == NULL;
    return is_live && address - last->base < MAX(last->size, 1) ? last : NULL;
}

Allocation *memory_find_by_host(const Memory *memory, const void *host)
{
    Allocation *last = last_up_to(memory->by_host, (uintptr_t)host);
    return last != NULL && (uintptr_t)host - (uintptr_t)last->host < MAX(last->size, 1) ? last
                                                                                        : NULL;
}

const Allocation *memory_nearest(const Memory *memory, uint64_t address)
{
    const Allocation *below = last_up_to(memory->by_base, address);
    const Allocation *above = value_of(g_tree_upper_bound(memory->by_base, key_of(address)));
    uint64_t past = below != NULL ? address - MIN(address, below->base + below->size) : UINT64_MAX;
    uint64_t before = above != NULL ? above->base - address : UINT64_MAX;
    return MIN(past, before) > PLACE_SPACING / 2 ? NULL : past < before ? below : above;
}

char *memory_describe_fault(const Memory *memory, uint64_t address, uint64_t size)
{
    const Allocation *nearest = memory_nearest(memory, address);
    bool is_inside = nearest != NULL && allocation_holds(nearest, address, 0);
    if (is_at_place(address, 0) && !is_inside)
        return g_strdup("near a null pointer, in no buffer");
    if (nearest == NULL)
        return g_strdup("far from every buffer");

    g_autofree char *name = nearest->holds == HOLDS_BUFFER || nearest->holds == HOLDS_CONSTANTS
                                ? g_strdup_printf("buffer '%s'", nearest->name)
                                : g_strdup(nearest->name);
    uint64_t base = nearest->base;
    if (address < base)
        return g_strdup_printf("%" PRIu64 " bytes before the start of %s", base - address, name);
    if (nearest->freed_at != NULL)
        return g_strdup_printf("at offset %" PRIu64 " of %s, which was freed%s%s", address - base,
                               name, *nearest->freed_at != '\0' ? " at " : "", nearest->freed_at);
    if (allocation_holds(nearest, address, size))
        return g_strdup_printf("in a read-only part of %s", name);
    return g_strdup_printf("at offset %" PRIu64 " of %s, which has only %" PRIu64 " bytes",
                           address - base, name, nearest->size);
}

bool memory_is_device_address(uint64_t address)
{
    return address >= HEAP_START - PLACE_SPACING && address < HEAP_END;
}

uint64_t memory_buffer_bytes(const Memory *memory)
{
    return memory->buffer_bytes;
}

uint64_t memory_generation(const Memory *memory)
{
    return memory->generation;
}

bool allocation_is_writable(const Allocation *allocation, uint64_t address, uint64_t size)
{
    if (allocation->holds != HOLDS_IMAGE)
        return allocation->holds == HOLDS_BUFFER;
    uint64_t offset = address - allocation->base;
    const Segment *segment = program_segment_at(allocation->program, offset);
    return segment != NULL && segment->is_writable &&
           offset + size <= segment->address + segment->size;
}
