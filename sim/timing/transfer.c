#include "sim/timing/transfer.h"

static void hold_for_queue(const Machine *machine, Runner *runner, uint64_t start,
                           uint32_t queue_cycles)
{
    if (start > runner->ready + queue_cycles)
        hold(runner, whole_turns(start - queue_cycles, machine->turn_shift), STATE_QUEUE_FULL,
             NO_CAUSE, NULL);
}

// Returns the cycle after the banks' last.
static uint64_t use_banks(Machine *machine, Cu *cu, uint32_t cycles, uint64_t start)
{
    machine->lds_cycles += cycles;
    return pipe_take(&cu->lds_banks, start, cycles);
}

Delivery transfer_lds(Machine *machine, Runner *runner, Cost *cost)
{
    BankUse use = (runner->event++)->banks;
    uint32_t cycles = MAX(use.cycles, 1);
    uint64_t start = runner->ready;
    uint64_t end = 0;
    if (runner->lds_port == NULL) {
        cycles = MAX(cycles, cost->turns);
    } else {
        end = pipe_take(runner->lds_port, start, cost->turns);
        start = end - cost->turns;
    }
    uint64_t served = use_banks(machine, runner->cu, cycles, start);
    hold_for_queue(machine, runner, served - cycles, machine->device->lds.queue_cycles);
    end = MAX(end, served);
    cost->tally.conflict_cycles += use.conflict_cycles;
    return (Delivery){{end + cost->latency, SERVED_LDS}, end, cycles, use.conflict_cycles};
}

static bool has_started(const Machine *machine, uint32_t group)
{
    return group < machine->next_group[group % machine->device->dies];
}

// The executor runs ahead, so the writer may have no place yet. To wait for it could deadlock.
void transfer_await_flag(const Machine *machine, Runner *runner, uint64_t retry)
{
    if (!(runner->event->transfer.extras & TRANSFER_AWAITS))
        return;
    Flag flag = runner->event[1].flag;
    const Landing *landing = &machine->landings[flag.serial % FLAG_SLOTS];
    uint64_t until = 0;
    if (landing->serial == flag.serial)
        until = landing->cycle;
    else if (landing->serial < flag.serial && has_started(machine, flag.group))
        until = retry;
    hold(runner, whole_turns(until, machine->turn_shift), STATE_SLEEP, NO_CAUSE, NULL);
}

// The events of a vector or scalar memory instruction.
typedef struct {
    TransferEvent event;
    Flag raised;
    BankUse banks;
    const Event *ranges;
    uint32_t lines;
} Request;

static Request read_request(Runner *runner)
{
    Request request = {.event = (runner->event++)->transfer};
    if (request.event.extras & TRANSFER_AWAITS)
        runner->event++;
    if (request.event.extras & TRANSFER_RAISES)
        request.raised = (runner->event++)->flag;
    if (request.event.extras & TRANSFER_USES_LDS)
        request.banks = (runner->event++)->banks;
    request.ranges = runner->event;
    runner->event += request.event.ranges;
    for (uint32_t i = 0; i < request.event.ranges; i++)
        request.lines += request.ranges[i].lines.count;
    return request;
}

// A write is visible when it is about half way to being acknowledged.
static void raise_flag(Machine *machine, Flag flag, uint64_t sent, uint64_t acknowledged)
{
    Landing *landing = &machine->landings[flag.serial % FLAG_SLOTS];
    if (flag.serial > landing->serial)
        *landing = (Landing){flag.serial, (sent + acknowledged) / 2};
}

static Reply later_of(Reply a, Reply b)
{
    return (Reply){MAX(a.cycle, b.cycle), MAX(a.level, b.level)};
}

static Reply request_line(Machine *machine, Path *path, const Cost *cost, const Request *request,
                          uint64_t address, uint64_t cycle)
{
    Hierarchy *hierarchy = machine->hierarchy;
    switch (cost->inst->op) {
    case OP_STORE:
    case OP_STORE_FROM_LDS:
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): this line is one of them.
        return write_vector_line(hierarchy, path, address, request->event.bytes / request->lines,
                                 cycle, cost->policy);
    case OP_ATOMIC:
        return update_vector_line(hierarchy, path, address, request->event.repeats, cycle,
                                  cost->policy);
    default:
        return read_vector_line(hierarchy, path, address, cycle, cost->policy);
    }
}

// The lines are asked for at even steps over `cycles`.
static Reply request_lines(Machine *machine, Runner *runner, const Cost *cost,
                           const Request *request, uint64_t start, uint32_t cycles)
{
    Reply reply = {start + cycles + machine->device->vector_cache.latency, SERVED_NOWHERE};
    uint32_t step = request->lines > 0 ? cycles / request->lines : 0;
    for (uint32_t i = 0; i < request->event.ranges; i++) {
        LineRange range = request->ranges[i].lines;
        uint64_t base = range.is_scratch ? runner->scratch : 0;
        for (uint64_t line = range.first; line < (uint64_t)range.first + range.count; line++) {
            start += step;
            reply = later_of(reply, request_line(machine, &runner->cu->path, cost, request,
                                                 base + (line << machine->line_shift), start));
        }
    }
    return reply;
}

Delivery transfer_vector(Machine *machine, Runner *runner, Cost *cost)
{
    const Device *device = machine->device;
    const Inst *inst = cost->inst;
    Request request = read_request(runner);
    uint32_t cycles = MAX(request.event.cycles, machine->dword_cycles);
    uint64_t end = pipe_take(&runner->cu->addresses, runner->ready, cycles);
    uint64_t start = end - cycles;
    machine->address_cycles += cycles;
    hold_for_queue(machine, runner, start, device->vector_cache.queue_cycles);

    // The device's latencies include the cycles of the simplest access.
    Reply reply =
        inst->op == OP_CACHE_CONTROL
            ? control_cache(machine->hierarchy, &runner->cu->path, inst->memory.cache_op,
                            cost->policy.scope, start)
            : request_lines(machine, runner, cost, &request, start, cycles - machine->dword_cycles);
    if (request.banks.cycles > 0) {
        // The banks are taken now, though a load's data reaches them only when it returns.
        uint64_t served = use_banks(machine, runner->cu, request.banks.cycles, start);
        reply = request.lines > 0 ? (Reply){reply.cycle + served - start, reply.level}
                                  : (Reply){served + device->lds.read_latency, SERVED_LDS};
    }
    raise_flag(machine, request.raised, end, reply.cycle);
    cost->tally.conflict_cycles += request.banks.conflict_cycles;
    cost->tally.lines += request.lines;
    cost->tally.ideal_lines +=
        (request.event.bytes + device->vector_cache.line_bytes - 1) >> machine->line_shift;
    return (Delivery){reply, end, (uint16_t)cycles, request.banks.conflict_cycles};
}

Delivery transfer_scalar(Machine *machine, Runner *runner, Cost *cost)
{
    Request request = read_request(runner);
    Path *path = &runner->cu->path;
    uint64_t start = runner->ready;
    Reply reply = {start + machine->device->scalar_cache.latency, SERVED_NOWHERE};
    if (cost->inst->op == OP_CACHE_CONTROL)
        reply = control_cache(machine->hierarchy, path, cost->inst->memory.cache_op,
                              cost->policy.scope, start);
    for (uint32_t i = 0; i < request.event.ranges; i++) {
        LineRange range = request.ranges[i].lines;
        for (uint64_t line = range.first; line < (uint64_t)range.first + range.count; line++)
            reply = later_of(
                reply, read_scalar_line(machine->hierarchy, path, line << SCALAR_LINE_SHIFT,
                                        request.event.bytes / request.lines, start, cost->policy));
    }
    raise_flag(machine, request.raised, start, reply.cycle);
    return (Delivery){reply, start, .unit_cycles = 1};
}
