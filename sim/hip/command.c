#include "sim/hip/command.h"

#include "sim/exec/definedness.h"
#include "sim/hip/allocations.h"
#include "sim/hip/call_sites.h"
#include "sim/hip/kernel_run.h"
#include "sim/hip/machine.h"

#include <string.h>
#include <time.h>

// For simulated time: PCIe 4 with 16 lanes, and the least that any command takes.
#define HOST_LINK_GB_S 25.0
#define COMMAND_NS 1.0

static double simulated_ns;

Command command_copy(const Command *command)
{
    Command copy = *command;
    if (command->kind == COMMAND_LAUNCH)
        g_bytes_ref(copy.launch.kernarg);
    if (command->kind == COMMAND_STAMP)
        copy.stamp = g_rc_box_acquire(command->stamp);
    return copy;
}

void command_clear(Command *command)
{
    if (command->kind == COMMAND_LAUNCH)
        launch_clear(&command->launch);
    if (command->kind == COMMAND_STAMP)
        g_rc_box_release(command->stamp);
    if (command->kind == COMMAND_RELEASE)
        command->host.function(command->host.data);
    command->kind = COMMAND_NOTHING;
}

bool command_can_run(const Command *command)
{
    Located place;
    if (command->kind != COMMAND_WAIT_VALUE ||
        !locate(command->to.start, command->value_size, NULL, NULL, &place))
        return true;
    uint64_t all = lanes_below(8 * command->value_size);
    uint64_t mask = command->mask & all;
    uint64_t seen = command->value_size == 4
                        ? __atomic_load_n((uint32_t *)place.host, __ATOMIC_ACQUIRE)
                        : __atomic_load_n((uint64_t *)place.host, __ATOMIC_ACQUIRE);
    seen &= mask;
    return command->wait == WAIT_AT_LEAST ? seen >= command->value
           : command->wait == WAIT_EQUAL  ? seen == command->value
           : command->wait == WAIT_AND    ? (seen & command->value) != 0
                                          : (~(seen | command->value) & mask) != 0;
}

static size_t offset_of_row(const Rows3D *rows, const HipExtent *extent, size_t row)
{
    return row % extent->height * rows->pitch + row / extent->height * rows->slice;
}

static void touch(const Located *place, size_t offset, size_t size, AccessKind kind)
{
    if (place->allocation != NULL && runtime.settings.checks)
        stream_races_touch(place->address + offset, size, kind);
}

static bool fetches_garbage(const Command *command, const Located *from, size_t offset)
{
    const HipExtent *extent = &command->extent;
    Fetch fetch = {command->caller.name, from->allocation, from->address + offset, extent->width,
                   extent->height * extent->depth == 1};
    Finding *finding = monitor_check_fetch(runtime.context->monitor, &fetch);
    if (finding == NULL)
        return false;
    finding->site = call_site_of(command->caller.address);
    finding->input = g_strdup(call_site_binary(command->caller.address));
    runtime_report(finding);
    return true;
}

// A graph runs long after its pointers were checked, so they are checked again.
static void run_copy(const Command *command)
{
    const HipExtent *extent = &command->extent;
    Located to;
    Located from;
    if (!locate(command->to.start, rows_reach(&command->to, extent), &command->caller, "writes",
                &to) ||
        !locate(command->from.start, rows_reach(&command->from, extent), &command->caller, "reads",
                &from))
        return;
    bool looks_for_garbage = is_on_device(&from) && !is_on_device(&to) && runtime.context != NULL &&
                             runtime.context->monitor != NULL && !kernel_has_stopped();
    for (size_t row = 0; row < extent->height * extent->depth; row++) {
        size_t to_offset = offset_of_row(&command->to, extent, row);
        size_t from_offset = offset_of_row(&command->from, extent, row);
        touch(&from, from_offset, extent->width, ACCESS_READ);
        touch(&to, to_offset, extent->width, ACCESS_WRITE);
        looks_for_garbage = looks_for_garbage && !fetches_garbage(command, &from, from_offset);
        memmove(to.host + to_offset, from.host + from_offset, extent->width);
        if (to.allocation != NULL)
            allocation_copy_definedness(to.allocation, to.address + to_offset, from.allocation,
                                        from.address + from_offset, extent->width);
    }
    if (runtime.settings.times) {
        bool stays = is_on_device(&to) && is_on_device(&from);
        simulated_ns += (double)(extent->width * extent->height * extent->depth) /
                        (stays ? machine_device()->dram.mixed_gb_s / 2 : HOST_LINK_GB_S);
    }
}

static void fill_row(uint8_t *row, size_t size, uint64_t value, uint32_t value_size)
{
    if (value_size == 1) {
        memset(row, (uint8_t)value, size);
        return;
    }
    memcpy(row, &value, value_size);
    for (size_t done = value_size; done < size; done *= 2)
        memcpy(row + done, row, MIN(done, size - done));
}

static void run_fill(const Command *command)
{
    const HipExtent *extent = &command->extent;
    Located to;
    if (!locate(command->to.start, rows_reach(&command->to, extent), &command->caller, "writes",
                &to))
        return;
    for (size_t row = 0; row < extent->height * extent->depth; row++) {
        size_t offset = offset_of_row(&command->to, extent, row);
        if (command->kind == COMMAND_FILL)
            touch(&to, offset, extent->width, ACCESS_WRITE);
        fill_row(to.host + offset, extent->width, command->value, command->value_size);
        if (to.allocation != NULL)
            allocation_define(to.allocation, to.address + offset, extent->width);
    }
    if (runtime.settings.times)
        simulated_ns += (double)(extent->width * extent->height * extent->depth) /
                        (is_on_device(&to) ? machine_device()->dram.write_gb_s : HOST_LINK_GB_S);
}

// To whatever still uses the memory, a free is a write.
static void run_free(const Command *command, Accessor *accessor)
{
    Allocation *allocation = memory_find(runtime.memory, (uintptr_t)command->to.start);
    if (allocation == NULL)
        return;
    if (runtime.settings.checks)
        stream_races_touch(allocation->base, allocation->size, ACCESS_WRITE);
    allocation_release(allocation, &accessor->caller);
}

static double now_ns(void)
{
    if (runtime.settings.times)
        return simulated_ns += COMMAND_NS;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

void command_run(const Command *command, Accessor *accessor, const StreamClock *host)
{
    accessor->caller = command->caller;
    accessor->is_awaited |= command->kind == COMMAND_FREE;
    if (command->kind == COMMAND_LAUNCH) {
        simulated_ns += kernel_run(command->function, &command->launch, accessor, host);
        return;
    }
    if (command->kind == COMMAND_STAMP)
        *command->stamp = now_ns();
    g_autoptr(GPtrArray) findings = findings_new();
    stream_races_begin(accessor, host, findings);
    if (command->kind == COMMAND_COPY)
        run_copy(command);
    else if (command->kind == COMMAND_FILL || command->kind == COMMAND_WRITE_VALUE)
        run_fill(command);
    else if (command->kind == COMMAND_FREE)
        run_free(command, accessor);
    stream_races_end();
    if (findings->len > 0)
        runtime_send(NULL, findings);
}
