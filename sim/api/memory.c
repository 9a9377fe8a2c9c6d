#include "sim/api/handles.h"

#include <inttypes.h>
#include <string.h>

enum { MEMORY_FLAGS = WAVESIM_SAME_ADDRESS | WAVESIM_READ_ONLY };

static wavesim_status add(const wavesim_context *context, const AllocationRequest *request,
                          uint64_t *address)
{
    GError *error = NULL;
    const Allocation *allocation = memory_allocate(context->context->memory, request, &error);
    *address = allocation != NULL ? allocation->base : 0;
    return allocation != NULL ? WAVESIM_OK : api_fail(error);
}

wavesim_status wavesim_allocate(wavesim_context *context, uint64_t size, uint32_t flags,
                                const char *name, uint64_t *address)
{
    REQUIRE(context);
    REQUIRE(address);
    REQUIRE_KNOWN(flags, MEMORY_FLAGS, NULL);
    AllocationRequest request = {.size = size,
                                 .name = name,
                                 .is_read_only = flags & WAVESIM_READ_ONLY,
                                 .backing = flags & WAVESIM_SAME_ADDRESS ? BACKING_SHARED
                                                                         : BACKING_PRIVATE};
    return add(context, &request, address);
}

wavesim_status wavesim_register(wavesim_context *context, void *host, uint64_t size, uint32_t flags,
                                const char *name, uint64_t *address)
{
    REQUIRE(context);
    REQUIRE(address);
    REQUIRE_KNOWN(flags, MEMORY_FLAGS, NULL);
    AllocationRequest request = {.size = size,
                                 .name = name,
                                 .is_read_only = flags & WAVESIM_READ_ONLY,
                                 .backing = BACKING_BORROWED,
                                 .host = host,
                                 .address = flags & WAVESIM_SAME_ADDRESS ? (uintptr_t)host : 0};
    return add(context, &request, address);
}

static wavesim_status refuse_range(const Memory *memory, const char *verb, uint64_t address,
                                   uint64_t size)
{
    g_autofree char *where = memory_describe_fault(memory, address, size);
    return api_refuse("cannot %s %" PRIu64 " bytes at 0x%" PRIx64 ", %s", verb, size, address,
                      where);
}

wavesim_status wavesim_free_at(wavesim_context *context, uint64_t address, const char *file,
                               uint32_t line)
{
    REQUIRE(context);
    Memory *memory = context->context->memory;
    Allocation *allocation = memory_find(memory, address);
    if (allocation == NULL) {
        g_autofree char *where = memory_describe_fault(memory, address, 1);
        return api_refuse("cannot free 0x%" PRIx64 ", %s", address, where);
    }
    if (allocation->base != address ||
        (allocation->holds != HOLDS_BUFFER && allocation->holds != HOLDS_CONSTANTS))
        return api_refuse("cannot free 0x%" PRIx64 ", which is at offset %" PRIu64 " of %s",
                          address, address - allocation->base, allocation->name);
    g_autofree char *where = file != NULL ? g_strdup_printf("%s:%u", file, line) : NULL;
    memory_release(memory, allocation, where);
    return WAVESIM_OK;
}

// The host may fill constants, unless they are its own: those may lie in pages that it protects.
static bool host_may_write(const Allocation *allocation)
{
    return allocation->holds != HOLDS_CONSTANTS || allocation->backing != BACKING_BORROWED;
}

wavesim_status wavesim_write(wavesim_context *context, uint64_t address, const void *bytes,
                             uint64_t size)
{
    REQUIRE(context);
    if (size == 0)
        return WAVESIM_OK;
    REQUIRE(bytes);
    const Memory *memory = context->context->memory;
    const Allocation *allocation = memory_find(memory, address);
    if (allocation == NULL || !allocation_holds(allocation, address, size) ||
        !host_may_write(allocation))
        return refuse_range(memory, "write", address, size);
    // Kernels are decoded from the program, and would not see the change.
    const Segment *segment =
        allocation->program != NULL
            ? program_segment_at(allocation->program, address - allocation->base)
            : NULL;
    if (segment != NULL && segment->is_executable)
        return refuse_range(memory, "write", address, size);
    memmove(allocation_host(allocation, address), bytes, size);
    return WAVESIM_OK;
}

wavesim_status wavesim_read(const wavesim_context *context, uint64_t address, void *bytes,
                            uint64_t size)
{
    REQUIRE(context);
    if (size == 0)
        return WAVESIM_OK;
    REQUIRE(bytes);
    const Allocation *allocation = memory_find(context->context->memory, address);
    if (allocation == NULL || !allocation_holds(allocation, address, size))
        return refuse_range(context->context->memory, "read", address, size);
    memmove(bytes, allocation_host(allocation, address), size);
    return WAVESIM_OK;
}
