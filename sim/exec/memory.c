#include "sim/exec/memory.h"

#include "sim/model/error.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

// A scalar load reads whole dwords, so it may look a little past an allocation.
enum { PADDING = 64 };
enum { TABLE_BYTES = 2 * SCRATCH_DESCRIPTOR_BYTES };

static void release(Allocation *allocation)
{
    if (allocation->host != NULL)
        munmap(allocation->host, allocation->size + PADDING);
    *allocation = (Allocation){0};
}

static bool allocate(Allocation *allocation, uint64_t size, GError **error)
{
    void *host = size > MAX_BUFFER_BYTES ? MAP_FAILED
                                         : mmap(NULL, size + PADDING, PROT_READ | PROT_WRITE,
                                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (host == MAP_FAILED) {
        g_set_error(error, WAVESIM_ERROR, ERROR_UNSUPPORTED,
                    "the host cannot provide %" PRIu64 " bytes of device memory", size);
        return false;
    }
    // Page faults would otherwise cost more than a streaming kernel does.
    madvise(host, size + PADDING, MADV_HUGEPAGE);
    *allocation = (Allocation){host, size};
    return true;
}

static void fill(Allocation *allocation, uint64_t offset, GBytes *bytes)
{
    if (bytes == NULL || g_bytes_get_size(bytes) == 0 || offset >= allocation->size)
        return;
    memcpy(allocation->host + offset, g_bytes_get_data(bytes, NULL),
           MIN(g_bytes_get_size(bytes), allocation->size - offset));
}

static uint64_t image_size(const Program *program)
{
    uint64_t size = 0;
    for (guint i = 0; i < program->segments->len; i++) {
        const Segment *segment = &g_array_index(program->segments, Segment, i);
        size = MAX(size, segment->address + segment->size);
    }
    return size;
}

uint64_t memory_table_offset(const Program *program)
{
    return (image_size(program) / TABLE_BYTES + 1) * TABLE_BYTES;
}

static bool load_image(Allocation *image, const Plan *plan, GError **error)
{
    const GArray *segments = plan->program->segments;
    uint64_t size = image_size(plan->program);
    for (guint i = 0; i < plan->launches->len; i++)
        if (scratch_has_table(&g_array_index(plan->launches, Launch, i).scratch_inputs))
            size = memory_table_offset(plan->program) + TABLE_BYTES;
    if (!allocate(image, size, error))
        return false;
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        fill(image, segment->address, segment->bytes);
    }
    for (guint i = 0; i < plan->patches->len; i++) {
        const Patch *patch = &g_array_index(plan->patches, Patch, i);
        fill(image, patch->address, patch->bytes);
    }
    return true;
}

static Memory *empty_memory(const Plan *plan)
{
    uint32_t count = REGION_FIRST_BUFFER + plan->buffers->len;
    Memory *memory = g_malloc0(sizeof *memory + count * sizeof(Allocation));
    memory->plan = plan;
    memory->region_count = count;
    return memory;
}

Memory *memory_new(const Plan *plan, GError **error)
{
    g_autoptr(Memory) memory = empty_memory(plan);
    if (!load_image(&memory->regions[REGION_PROGRAM], plan, error))
        return NULL;
    for (guint i = 0; i < plan->buffers->len; i++) {
        const Buffer *buffer = &g_array_index(plan->buffers, Buffer, i);
        Allocation *allocation = &memory->regions[REGION_FIRST_BUFFER + i];
        if (!allocate(allocation, buffer->size, error))
            return NULL;
        buffer_fill(buffer, allocation->host);
    }
    return g_steal_pointer(&memory);
}

Memory *memory_clone(const Memory *memory, GError **error)
{
    g_autoptr(Memory) clone = empty_memory(memory->plan);
    for (uint32_t region = 0; region < memory->region_count; region++) {
        const Allocation *from = &memory->regions[region];
        if (from->host != NULL && !memory_set_region(clone, region, from->host, from->size, error))
            return NULL;
    }
    return g_steal_pointer(&clone);
}

void memory_free(Memory *memory)
{
    for (uint32_t region = 0; memory != NULL && region < memory->region_count; region++)
        release(&memory->regions[region]);
    g_free(memory);
}

bool memory_set_region(Memory *memory, Region region, const void *bytes, size_t size,
                       GError **error)
{
    Allocation *allocation = &memory->regions[region];
    release(allocation);
    if (!allocate(allocation, size, error))
        return false;
    if (size > 0)
        memcpy(allocation->host, bytes, size);
    return true;
}

bool memory_is_writable(const Memory *memory, uint64_t address, uint64_t size)
{
    if (region_of(address) != REGION_PROGRAM)
        return region_of(address) >= REGION_FIRST_BUFFER;
    const GArray *segments = memory->plan->program->segments;
    uint64_t offset = address - region_base(REGION_PROGRAM);
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        if (offset >= segment->address && offset + size <= segment->address + segment->size)
            return segment->is_writable;
    }
    return false;
}

static char *region_name(const Memory *memory, uint64_t region)
{
    static const char *const names[REGION_FIRST_BUFFER] = {
        [REGION_PROGRAM] = "the program's image",
        [REGION_KERNARG] = "the kernel arguments",
        [REGION_DISPATCH] = "the dispatch packet",
    };
    if (region < REGION_FIRST_BUFFER)
        return g_strdup(names[region]);
    const Buffer *buffer =
        &g_array_index(memory->plan->buffers, Buffer, region - REGION_FIRST_BUFFER);
    return g_strdup_printf("buffer '%s'", buffer->name);
}

char *memory_describe_fault(const Memory *memory, uint64_t address, uint64_t size)
{
    uint64_t region = region_of(address);
    if (region == REGION_NULL)
        return g_strdup("near a null pointer, in no buffer");
    if (region >= memory->region_count || memory->regions[region].host == NULL)
        return g_strdup("far from every buffer");

    g_autofree char *name = region_name(memory, region);
    uint64_t base = region_base(region);
    uint64_t length = memory->regions[region].size;
    if (address < base)
        return g_strdup_printf("%" PRIu64 " bytes before the start of %s", base - address, name);
    if (address - base + size <= length)
        return g_strdup_printf("in a read-only part of %s", name);
    return g_strdup_printf("at offset %" PRIu64 " of %s, which has only %" PRIu64 " bytes",
                           address - base, name, length);
}
