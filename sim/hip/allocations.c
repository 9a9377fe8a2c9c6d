#include "sim/hip/allocations.h"

#include "sim/hip/call_sites.h"
#include "sim/hip/machine.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

static GHashTable *live;     // Allocation
static GHashTable *reserved; // sizes, by start
static uint64_t count, device_bytes, shared_count;

// What counts against the device's memory: whole pages.
static uint64_t device_share(AllocationKind kind, uint64_t size)
{
    enum { PAGE = 4096 };
    return kind == KIND_DEVICE ? (size + PAGE - 1) / PAGE * PAGE : 0;
}

static HipError add(AllocationKind kind, uint32_t flags, AllocationRequest request, void **pointer)
{
    if (kind == KIND_DEVICE && request.size > machine_memory_bytes() - device_bytes)
        return hipErrorOutOfMemory;
    g_autofree char *name = g_strdup_printf("%s #%" PRIu64 " at %s", caller.name, count + 1,
                                            call_site_text(caller.address));
    request.name = name;
    Allocation *allocation = memory_allocate(runtime.memory, &request, NULL);
    if (allocation == NULL)
        return kind == KIND_REGISTERED ? hipErrorHostMemoryAlreadyRegistered : hipErrorOutOfMemory;
    AllocationInfo info = {.kind = kind,
                           .flags = flags,
                           .id = ++count,
                           .preferred_location = NO_DEVICE,
                           .accessed_by = NO_DEVICE,
                           .last_prefetch = NO_DEVICE,
                           .origin = caller};
    allocation->client_data = g_memdup2(&info, sizeof info);
    live = live != NULL ? live : g_hash_table_new(NULL, NULL);
    g_hash_table_add(live, allocation);
    device_bytes += device_share(kind, request.size);
    shared_count += kind != KIND_DEVICE;
    *pointer = GSIZE_TO_POINTER(allocation->base);
    return hipSuccess;
}

HipError allocation_new(AllocationKind kind, size_t size, uint32_t flags, void *host,
                        void **pointer)
{
    AllocationRequest request = {.size = size,
                                 .starts_undefined = kind == KIND_DEVICE && runtime.settings.checks,
                                 .backing = kind == KIND_DEVICE       ? BACKING_PRIVATE
                                            : kind == KIND_REGISTERED ? BACKING_BORROWED
                                                                      : BACKING_SHARED,
                                 .host = host,
                                 .address = (uintptr_t)host};
    return add(kind, flags, request, pointer);
}

HipError allocation_map(void *address, void *host, size_t size, bool is_read_only)
{
    AllocationRequest request = {.size = size,
                                 .is_read_only = is_read_only,
                                 .backing = BACKING_BORROWED,
                                 .host = host,
                                 .address = (uintptr_t)address};
    return add(KIND_DEVICE, 0, request, &address);
}

void allocations_reserve(void *start, size_t size)
{
    reserved = reserved != NULL ? reserved : g_hash_table_new(NULL, NULL);
    if (size > 0)
        g_hash_table_insert(reserved, start, GSIZE_TO_POINTER(size));
    else
        g_hash_table_remove(reserved, start);
}

void allocation_release(Allocation *allocation, const Caller *call)
{
    AllocationKind kind = allocation_kind(allocation);
    device_bytes -= device_share(kind, allocation->size);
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

// ROCm 5 counts from the host, and takes managed memory for the host's.
int memory_type_number(HipMemoryType type)
{
    if (runtime.rocm_major >= 6)
        return type;
    return type == MEMORY_TYPE_DEVICE    ? 1
           : type == MEMORY_TYPE_ARRAY   ? 2
           : type == MEMORY_TYPE_UNIFIED ? 3
                                         : 0;
}

static gboolean holds_address(void *start, void *size, void *address)
{
    return (uintptr_t)address - (uintptr_t)start < GPOINTER_TO_SIZE(size);
}

// Memory that was registered is the host's own again, and so is all around it.
static bool was_for_device(uint64_t address)
{
    const Allocation *nearest = memory_nearest(runtime.memory, address);
    return memory_is_device_address(address) ||
           (reserved != NULL &&
            g_hash_table_find(reserved, holds_address, GSIZE_TO_POINTER(address)) != NULL) ||
           (nearest != NULL && nearest->backing == BACKING_SHARED &&
            address - nearest->base < nearest->host_bytes);
}

// msync does nothing here but look for holes.
bool host_has(const void *pointer, size_t size)
{
    size_t offset = (uintptr_t)pointer % (size_t)getpagesize();
    return size <= SIZE_MAX / 2 &&
           (msync((char *)pointer - offset, offset + size, MS_ASYNC) == 0 || errno != ENOMEM);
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
    bool is_of_host = !was_for_device(address);
    if (is_of_host && host_has(pointer, size))
        return true;
    if (call != NULL) {
        g_autofree char *where = is_of_host
                                     ? g_strdup("of the host's, which has no such range of memory")
                                     : memory_describe_fault(runtime.memory, address, size);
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
