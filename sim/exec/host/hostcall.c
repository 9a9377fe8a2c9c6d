// A wave pops a packet from the free stack, fills it, pushes it on the ready stack, and polls its
// header until the host has answered in the payload. Source: rocclr/device/devhostcall.hpp of AMD's
// runtime, and ockl/src/hostcall_impl.cl of ROCm-Device-Libs.
//
// The kernel can write anything to the buffer, so the host takes no size or address from it.
#include "sim/exec/host/hostcall.h"

#include "sim/exec/group.h"
#include "sim/exec/host/places.h"
#include "sim/exec/stop.h"

enum { SERVICE_PRINTF = 2, SERVICE_MEMORY = 3, CONTROL_READY = 1, PAYLOAD_WORDS = 8 };

typedef struct {
    uint64_t next, lanes;
    uint32_t service, control;
} PacketHeader;

typedef struct {
    uint64_t lanes[MAX_LANES][PAYLOAD_WORDS];
} Payload;

// A stack holds a packet's index, with a tag above index_mask. 0 is the empty one.
typedef struct {
    uint64_t headers, payloads, doorbell, free_stack, ready_stack, index_mask;
    _Alignas(64) uint8_t signal[64]; // one without a mailbox, so that ringing raises no interrupt
} BufferHead;

static uint64_t payloads_offset(uint64_t packet_count)
{
    return sizeof(BufferHead) + packet_count * sizeof(PacketHeader);
}

static BufferHead *head_of(const Hostcalls *hostcalls)
{
    return (BufferHead *)(void *)hostcalls->buffer->host;
}

static PacketHeader *headers_of(const Hostcalls *hostcalls)
{
    return (PacketHeader *)(head_of(hostcalls) + 1);
}

// A wave takes for granted that there is a packet for it.
static uint64_t packets_needed(const Dispatch *dispatch)
{
    enum { LEAST_PACKETS = 8 }; // which keeps the payloads aligned
    const Launch *launch = dispatch->view.launch;
    uint64_t waves = MIN(launch_group_count(launch), dispatch->options->resident_groups) *
                     launch_waves_per_group(launch);
    return UINT64_C(1) << g_bit_storage(MAX(waves, LEAST_PACKETS) - 1);
}

Hostcalls *hostcalls_begin(const Dispatch *dispatch, GError **error)
{
    uint64_t count = packets_needed(dispatch);
    Allocation *buffer = place_provide(dispatch->executor->memory, HOSTCALL_ADDRESS,
                                       payloads_offset(count) + count * sizeof(Payload),
                                       "the hostcall buffer", error);
    if (buffer == NULL)
        return NULL;
    buffer->library_bytes = buffer->size;
    Hostcalls *hostcalls = g_new(Hostcalls, 1);
    *hostcalls = (Hostcalls){.buffer = buffer, .packet_count = count};
    *head_of(hostcalls) = (BufferHead){.headers = HOSTCALL_ADDRESS + sizeof(BufferHead),
                                       .payloads = HOSTCALL_ADDRESS + payloads_offset(count),
                                       .doorbell = HOSTCALL_ADDRESS + offsetof(BufferHead, signal),
                                       .free_stack = count,
                                       .index_mask = count - 1};
    for (uint64_t i = 0; i < count; i++)
        headers_of(hostcalls)[i] = (PacketHeader){.next = (i + 1) % count};
    return hostcalls;
}

static void serve_packet(Hostcalls *hostcalls, Wave *wave, uint64_t index)
{
    PacketHeader *header = &headers_of(hostcalls)[index];
    Payload *payloads = (Payload *)(headers_of(hostcalls) + hostcalls->packet_count);
    for (uint64_t left = header->lanes; left != 0 && wave->status != WAVE_STOPPED;
         left &= left - 1) {
        uint64_t *payload = payloads[index].lanes[__builtin_ctzll(left)];
        if (header->service == SERVICE_PRINTF)
            messages_serve(&hostcalls->messages, wave, payload);
        else if (header->service == SERVICE_MEMORY)
            heap_serve(&hostcalls->heap, wave, payload);
        else
            stop_wave(wave, wave->next[-1].inst, RULE_INCOMPLETE,
                      "calls service %u of the host, which is not implemented", header->service);
    }
    header->control &= ~(uint32_t)CONTROL_READY;
}

// A packet that is not ready ends the stack, so one that runs in a circle ends too.
static void serve_ready_stack(Hostcalls *hostcalls, Wave *wave)
{
    uint64_t top = head_of(hostcalls)->ready_stack;
    head_of(hostcalls)->ready_stack = 0;
    while (top != 0 && wave->status != WAVE_STOPPED) {
        uint64_t index = top & (hostcalls->packet_count - 1);
        const PacketHeader *header = &headers_of(hostcalls)[index];
        if (header->control & CONTROL_READY)
            serve_packet(hostcalls, wave, index);
        else
            stop_wave(wave, wave->next[-1].inst, RULE_TRAP,
                      "sends the host a packet that is not marked as ready");
        top = header->next;
    }
}

bool hostcalls_attend(Hostcalls *hostcalls, Wave *wave, const Access *access)
{
    const AccessPart *part = access->parts;
    if (access->part_count == 0 || part->space != SPACE_GLOBAL || part->lanes == 0)
        return false;
    if (part->allocation == hostcalls->buffer) {
        // Before code object 5 the two buffers share an argument, and metadata can name the wrong
        // one. Only the other kind has a counter at its start.
        if (part->low == HOSTCALL_ADDRESS)
            stop_at_buffered_printf(wave, access->inst);
        serve_ready_stack(hostcalls, wave);
        // A refused request stops the workgroup, but the wave's own instruction did issue.
        wave->status = WAVE_RUNNING;
        return wave->group->stop == NULL;
    }
    if (part->kind == ACCESS_ATOMIC && access->inst->memory.atomic == ATOMIC_CMPSWAP &&
        allocation_is_librarys(part->allocation, part->low, part->high))
        heap_note_entries(wave->group->dispatch->executor->memory, part);
    return false;
}

void hostcalls_end(Hostcalls *hostcalls, const Dispatch *dispatch, bool is_last, bool counts)
{
    messages_end(&hostcalls->messages, dispatch, is_last);
    heap_end(&hostcalls->heap, dispatch->executor->memory, counts);
    g_free(hostcalls);
}
