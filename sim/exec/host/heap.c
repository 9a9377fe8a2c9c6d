#include "sim/exec/host/heap.h"

#include "sim/exec/group.h"
#include "sim/exec/stop.h"
#include "sim/model/names.h"
#include "sim/rules/device_heap.h"

#include <inttypes.h>

static char *call_name(const char *function, const Wave *wave)
{
    g_autofree char *kernel =
        symbol_spelled_like(wave->group->dispatch->view.launch->function->name, "");
    return g_strdup_printf("%s in kernel %s", function, kernel);
}

// 0 if there is no room.
static uint64_t allocate(HeapChanges *changes, const Wave *wave, uint64_t size)
{
    const Dispatch *dispatch = wave->group->dispatch;
    Memory *memory = dispatch->executor->memory;
    if (changes->made == NULL) {
        changes->made = g_hash_table_new(NULL, NULL);
        changes->mark = memory_mark(memory);
    }
    g_autofree char *name = call_name("malloc", wave);
    AllocationRequest request = {.size = size,
                                 .name = name,
                                 .alignment = size == SLAB_BYTES ? SLAB_BYTES : 0,
                                 .starts_undefined = dispatch->options->heap_starts_undefined};
    Allocation *allocation = size > 0 ? memory_allocate(memory, &request, NULL) : NULL;
    if (allocation == NULL)
        return 0;
    allocation->heap_use = HEAP_BLOCK;
    allocation->is_new = true;
    g_hash_table_add(changes->made, allocation);
    return allocation->base;
}

static void refuse_free(Wave *wave, const Allocation *allocation, uint64_t address)
{
    g_autofree char *where =
        allocation != NULL
            ? g_strdup_printf("at offset %" PRIu64 " of '%s', which no kernel's malloc returned",
                              address - allocation->base, allocation->name)
            : memory_describe_fault(wave->group->dispatch->view.memory, address, 1);
    stop_wave(wave, wave->next[-1].inst, RULE_MEMORY_FAULT, "frees a pointer %s", where);
}

static void release(HeapChanges *changes, Wave *wave, uint64_t address)
{
    const Dispatch *dispatch = wave->group->dispatch;
    Memory *memory = dispatch->executor->memory;
    Allocation *allocation = memory_find(memory, address);
    if (allocation == NULL || allocation->heap_use == HEAP_NONE || allocation->base != address) {
        refuse_free(wave, allocation, address);
        return;
    }
    g_autofree char *where = call_name("a call", wave);
    // The journal, and under the late schedule an access in flight, may still point into it.
    if (allocation->is_new && !dispatch->view.lands_late) {
        g_hash_table_remove(changes->made, allocation);
        memory_release(memory, allocation, where);
    } else {
        if (changes->withdrawn == NULL)
            changes->withdrawn = g_ptr_array_new();
        g_ptr_array_add(changes->withdrawn, allocation);
        memory_withdraw(memory, allocation, where);
    }
    // The other threads' are emptied before the next round.
    wave->group->worker->tlb = (Tlb){0};
}

void heap_serve(HeapChanges *changes, Wave *wave, uint64_t *payload)
{
    if (payload[0] != 0)
        release(changes, wave, payload[0]);
    else
        payload[0] = allocate(changes, wave, payload[1]);
}

void heap_note_entries(Memory *memory, const AccessPart *part)
{
    uint64_t entry;
    if (part->bytes != sizeof entry)
        return;
    memcpy(&entry, access_host(part, (uint32_t)__builtin_ctzll(part->lanes)), sizeof entry);
    Allocation *allocation = memory_find(memory, entry);
    if (allocation == NULL || !allocation->is_new || allocation->base != entry)
        return;
    if (allocation->size == SLAB_BYTES)
        allocation->heap_use = HEAP_SLAB;
    else if (allocation->size == SLAB_LIST_BYTES)
        allocation->library_bytes = SLAB_LIST_BYTES;
}

void heap_end(HeapChanges *changes, Memory *memory, bool counts)
{
    for (guint i = 0; changes->withdrawn != NULL && i < changes->withdrawn->len; i++) {
        Allocation *allocation = changes->withdrawn->pdata[i];
        g_autofree char *where = g_steal_pointer(&allocation->freed_at);
        if (counts && allocation->is_new)
            g_hash_table_remove(changes->made, allocation);
        if (counts)
            memory_release(memory, allocation, where);
    }
    g_clear_pointer(&changes->withdrawn, g_ptr_array_unref);
    if (changes->made == NULL)
        return;
    g_autoptr(GList) made = g_hash_table_get_keys(changes->made);
    for (const GList *link = made; link != NULL; link = link->next) {
        Allocation *allocation = link->data;
        allocation->is_new = false;
        if (!counts)
            memory_release(memory, allocation, NULL);
    }
    if (!counts)
        memory_rewind(memory, changes->mark);
    g_clear_pointer(&changes->made, g_hash_table_unref);
}
