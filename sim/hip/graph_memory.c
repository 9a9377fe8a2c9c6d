#include "sim/hip/graph_memory.h"

#include "sim/hip/allocations.h"

uint64_t graph_memory_counts[GRAPH_COUNTS];

// Each count is followed by its high mark.
static void count(uint32_t which, uint64_t change)
{
    uint64_t *counts = &graph_memory_counts[which];
    counts[0] += change;
    counts[1] = MAX(counts[1], counts[0]);
}

static AllocationInfo *info_of(const void *pointer)
{
    const Allocation *allocation = allocation_starting_at(pointer);
    AllocationInfo *info = allocation != NULL ? allocation->client_data : NULL;
    return info != NULL && info->node_count > 0 ? info : NULL;
}

bool is_graph_memory(const void *pointer)
{
    return info_of(pointer) != NULL;
}

HipError graph_memory_new(void **pointer, size_t size)
{
    TRY(allocation_new(KIND_DEVICE, size, 0, NULL, pointer));
    ((AllocationInfo *)allocation_at(*pointer)->client_data)->node_count = 1;
    count(GRAPH_RESERVED, size);
    return hipSuccess;
}

void graph_memory_ref(const void *pointer)
{
    if (is_graph_memory(pointer))
        info_of(pointer)->node_count++;
}

// What is still allocated then is as any other memory.
void graph_memory_unref(const void *pointer)
{
    AllocationInfo *info = info_of(pointer);
    if (info == NULL || --info->node_count > 0)
        return;
    Allocation *allocation = allocation_at(pointer);
    Caller origin = caller.name != NULL ? caller : info->origin; // a thread of ours is in no call
    count(GRAPH_RESERVED, -allocation->size);
    if (info->is_allocated)
        count(GRAPH_USED, -allocation->size);
    else
        allocation_release(allocation, &origin);
}

void graph_memory_set_allocated(const void *pointer, bool is_allocated)
{
    AllocationInfo *info = info_of(pointer);
    if (info == NULL || info->is_allocated == is_allocated)
        return;
    info->is_allocated = is_allocated;
    uint64_t size = allocation_at(pointer)->size;
    count(GRAPH_USED, is_allocated ? size : -size);
}

HipError graph_memory_free(const void *pointer)
{
    bool was_allocated = info_of(pointer)->is_allocated;
    graph_memory_set_allocated(pointer, false);
    return was_allocated ? hipSuccess : hipErrorInvalidValue;
}
