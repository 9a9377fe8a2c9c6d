#include "sim/exec/host/places.h"

#include "sim/rules/device_heap.h"

#include <string.h>

// What hidden_multigrid_sync_arg points to, and after it the counter of all grids. Source: struct
// mg_info in ockl/src/cg.cl of ROCm-Device-Libs.
typedef struct {
    uint64_t shared_counter_address;
    uint32_t grid_index, grid_count;
    uint64_t items_before, items;
    uint32_t counter[2];
    uint32_t group_count;
    _Alignas(64) uint32_t shared_counter[2];
} GridSync;

Allocation *place_provide(Memory *memory, uint64_t address, uint64_t size, const char *name,
                          GError **error)
{
    Allocation *allocation = memory_find(memory, address);
    if (allocation != NULL && allocation->size >= size)
        return allocation;
    if (allocation != NULL)
        memory_release(memory, allocation, NULL);
    return memory_allocate(
        memory, &(AllocationRequest){.size = size, .name = name, .address = address}, error);
}

static bool prepare_heap_table(Memory *memory, GError **error)
{
    Allocation *table =
        place_provide(memory, HEAP_TABLE_ADDRESS, HEAP_TABLE_BYTES, "the heap's table", error);
    if (table != NULL)
        table->library_bytes = table->size;
    return table != NULL;
}

static bool prepare_grid_sync(Memory *memory, const Launch *launch, GError **error)
{
    const Allocation *allocation =
        place_provide(memory, GRID_SYNC_ADDRESS, sizeof(GridSync), "the grid's barrier", error);
    GridSync sync = {.shared_counter_address =
                         GRID_SYNC_ADDRESS + offsetof(GridSync, shared_counter),
                     .grid_count = 1,
                     .items = (uint64_t)launch->global[0] * launch->global[1] * launch->global[2],
                     .group_count = (uint32_t)launch_group_count(launch)};
    if (allocation != NULL)
        memcpy(allocation->host, &sync, sizeof sync);
    return allocation != NULL;
}

bool places_prepare(Memory *memory, const Launch *launch, GError **error)
{
    return (!launch->has_heap_table || prepare_heap_table(memory, error)) &&
           (!launch->is_cooperative || prepare_grid_sync(memory, launch, error));
}
