#include "sim/hip/allocations.h"

#include "sim/hip/call_sites.h"
#include "sim/hip/machine.h"

#include <inttypes.h>

static GHashTable *live; // Allocation
static uint64_t count, device_bytes, shared_count;

HipError allocation_new(AllocationKind kind, size_t size, uint32_t flags, void *host,
                        void **pointer)
{
    if (kind == KIND_DEVICE && size > machine_memory_bytes() - device_bytes)
        return hipErrorOutOfMemory;
    g_autofree char *name = g_strdup_printf("%s #%" PRIu64 " at %s", caller.name, count + 1,
                                            call_site_text(caller.address));
    AllocationRequest request = {.size = size,
                                 .name = name,
                                 .starts_undefined = kind == KIND_DEVICE && runtime.settings.checks,
                                 .backing = kind == KIND_DEVICE       ? BACKING_PRIVATE
                                            : kind == KIND_REGISTERED ? BACKING_BORROWED
                                                                      : BACKING_SHARED,
                                 .host = host,
                                 .address = (uintptr_t)host};
    Allocation *allocation = memory_allocate(runtime.memory, &request, NULL);
    if (allocation == NULL)
        return kind == KIND_REGISTERED ? hipErrorHostMemoryAlreadyRegistered : hipErrorOutOfMemory;
    AllocationInfo info = {kind, flags, ++count, NULL, false, NO_DEVICE, NO_DEVICE, NO_DEVICE};
    allocation->client_data = g_memdup2(&info, sizeof info);
    live = live != NULL ? live : g_hash_table_new(NULL, NULL);
    g_hash_table_add(live, allocation);
    device_bytes += kind == KIND_DEVICE ? size : 0;
    shared_count += kind != KIND_DEVICE;
    *pointer = GSIZE_TO_POINTER(allocation->base);
    return hipSuccess;
}

void allocation_release(Allocation *allocation, const Caller *call)
{
    AllocationKind kind = allocation_kind(allocation);
    device_bytes -= kind == KIND_DEVICE ? allocation->size : 0;
    shared_count -= kind != KIND_DEVICE;
    g_hash_table_remove(live, allocation);
    g_clear_pointer(&allocation->client_data, g_free);
    memory_release(runtime.memory, allocation, call_site_text(call->address));
}

void allocations_release_all(void)
{
    g_autoptr(GList) all = live != NULL ? g_hash_table_get_keys(live) : NULL;
    for (const GList *link = all; link != NULL; link = link->next)
        allocation_release(link->data, &caller);
}

uint64_t allocations_device_bytes(void)
{
    return device_bytes;
}

bool allocations_are_shared(void)
{
    return shared_count > 0;
}

// Memory that was registered is the host's own again, and so is all around it.
static bool was_for_device(uint64_t address)
{
    const Allocation *nearest = memory_nearest(runtime.memory, address);
    return memory_is_device_address(address) ||
           (nearest != NULL && nearest->backing == BACKING_SHARED &&
            address - nearest->base < nearest->host_bytes);
}

bool locate(const void *pointer, size_t size, const Caller *call, const char *verb, Located *place)
{
    uint64_t address = (uintptr_t)pointer;
    Allocation *allocation = memory_find(runtime.memory, address);
    if (allocation != NULL && allocation_holds(allocation, address, size)) {
        *place = (Located){allocation, address, allocation_host(allocation, address)};
        return true;
    }
    *place = (Located){NULL, address, (uint8_t *)pointer};
    if (!was_for_device(address))
        return size <= SIZE_MAX / 2;
    if (call != NULL) {
        g_autofree char *where = memory_describe_fault(runtime.memory, address, size);
        runtime_report(finding_at_call(call, RULE_MEMORY_FAULT, SEVERITY_ERROR, "%s %zu byte%s %s",
                                       verb, size, size == 1 ? "" : "s", where));
    }
    return false;
}

void report_bad_free(const void *pointer)
{
    uint64_t address = (uintptr_t)pointer;
    const Allocation *allocation = allocation_at(pointer);
    if (!was_for_device(address))
        return;
    g_autofree char *where = allocation != NULL
                                 ? g_strdup_printf("at offset %" PRIu64 " of buffer '%s'",
                                                   address - allocation->base, allocation->name)
                                 : memory_describe_fault(runtime.memory, address, 1);
    runtime_report(
        finding_at_call(&caller, RULE_MEMORY_FAULT, SEVERITY_ERROR, "frees a pointer %s", where));
}
