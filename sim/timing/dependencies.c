// ALU latencies are short, so only the last few instructions of a straight run matter, and they
// are known before the launch. A taken branch is assumed to outlast them.
#include "sim/timing/dependencies.h"

// The fields of s_delay_alu (RDNA3 manual, 5.7).
enum { DELAY_VALU = 1, DELAY_TRANSCENDENTAL = 5, DELAY_OTHER = 8, DELAY_MOST_SKIPPED = 5 };

typedef struct {
    bool scalar, vector;
} SharedRegisters;

static SharedRegisters overlap_with(const Inst *producer, const RegRange *ranges, uint32_t count)
{
    SharedRegisters overlap = {0};
    for (uint32_t w = 0; w < producer->write_count; w++)
        for (uint32_t r = 0; r < count; r++)
            if (reg_ranges_overlap(producer->writes[w], ranges[r]))
                *(reg_is_vector(ranges[r].first) ? &overlap.vector : &overlap.scalar) = true;
    return overlap;
}

static bool takes_carry(const Inst *inst)
{
    return inst->unit == UNIT_VALU && inst->src[2].type == TYPE_LANE_MASK &&
           inst->src[2].kind == OPERAND_REGISTER;
}

// The cycles from the producer's issue to that of an instruction that uses its registers.
static uint32_t register_delay(const Device *device, const Cost *producer, const Inst *user)
{
    SharedRegisters read = overlap_with(producer->inst, user->reads, user->read_count);
    if (producer->inst->unit == UNIT_SALU) {
        if (!read.scalar)
            return 0;
        return user->flow != FLOW_NEXT ? device->salu.to_branch : producer->latency;
    }
    if (producer->inst->unit != UNIT_VALU)
        return 0;
    // A lane mask is forwarded to the next instruction.
    if (user->unit == UNIT_VALU)
        return read.vector || (read.scalar && !takes_carry(user)) ? producer->latency : 0;
    uint32_t longer = producer->latency - MIN(producer->latency, device->valu.latency);
    if (user->unit < UNIT_VALU)
        return read.scalar ? device->valu.to_scalar + longer : 0;
    bool overwrites = overlap_with(producer->inst, user->writes, user->write_count).vector;
    return read.scalar || read.vector || overwrites ? device->valu.to_memory + longer : 0;
}

static bool writes_any(const Inst *inst, Reg first, Reg end)
{
    RegRange range = {.first = first, .count = (uint8_t)(end - first)};
    return overlap_with(inst, &range, 1).scalar;
}

// `later` VALU instructions stand between the producer and the s_wait_alu.
static uint32_t alu_wait_delay(const Device *device, const Inst *producer, AluWait wait,
                               uint32_t later)
{
    if (producer->unit == UNIT_SALU)
        return wait.sa_sdst == 0 && writes_any(producer, REG_S0, REG_SCC) ? device->salu.to_wait
                                                                          : 0;
    if (producer->unit != UNIT_VALU)
        return 0;
    if ((wait.va_vcc == 0 && writes_any(producer, REG_VCC_LO, REG_TTMP0)) ||
        (wait.va_sdst == 0 && writes_any(producer, REG_S0, REG_VCC_LO)))
        return device->valu.to_scalar - 1;
    return wait.va_vdst != NO_WAIT && later >= wait.va_vdst ? device->valu.to_memory - 1 : 0;
}

// The delays that an s_delay_alu puts on an instruction, as a bit for each value of its fields.
static uint32_t named_delays(const Cost *cost)
{
    uint32_t delays = 0;
    uint32_t skipped = 0;
    for (uint32_t back = 1; back <= cost->index && skipped <= DELAY_MOST_SKIPPED; back++) {
        const Inst *inst = (cost - back)->inst;
        if (inst->op != OP_S_DELAY_ALU) {
            skipped++;
            continue;
        }
        if (skipped == 0)
            delays |= 1U << (inst->simm16 & 0xf);
        if (skipped == (inst->simm16 >> 4 & 7U))
            delays |= 1U << (inst->simm16 >> 7 & 0xf);
        break;
    }
    return delays & ~1U;
}

// What stands between an instruction and one before it.
typedef struct {
    uint32_t valus, transcendentals;
    uint32_t cycles; // the fewest from the earlier one's issue
} Distance;

static bool is_named(uint32_t delays, const Inst *producer, Distance gap)
{
    if (producer->flags & INST_TRANSCENDENTAL)
        return DELAY_TRANSCENDENTAL + gap.transcendentals < DELAY_OTHER &&
               (delays >> (DELAY_TRANSCENDENTAL + gap.transcendentals) & 1);
    uint32_t plain = gap.valus - gap.transcendentals;
    return producer->unit == UNIT_VALU && DELAY_VALU + plain < DELAY_TRANSCENDENTAL &&
           (delays >> (DELAY_VALU + plain) & 1);
}

static uint32_t delay_after(const Device *device, const Cost *producer, const Inst *user,
                            uint32_t delays, Distance gap)
{
    if (user->op == OP_WAIT_ALU)
        return alu_wait_delay(device, producer->inst, user->alu_wait, gap.valus);
    if (user->op == OP_WAIT || user->op == OP_S_NOP)
        return producer->inst->unit == UNIT_VALU ? device->valu.to_wait : 0;
    uint32_t delay = register_delay(device, producer, user);
    return is_named(delays, producer->inst, gap) ? MAX(delay, producer->latency) : delay;
}

// Keeps the nearest producer that can cause a stall, and the one that can cause the longest.
static void find_for(const Device *device, Cost *cost)
{
    uint32_t delays = named_delays(cost);
    uint32_t longest = 0;
    Distance gap = {0};
    for (uint32_t distance = 1; distance < DEPENDENCY_REACH && distance <= cost->index;
         distance++) {
        const Cost *producer = cost - distance;
        gap.cycles += producer->busy;
        uint32_t delay = delay_after(device, producer, cost->inst, delays, gap);
        if (delay > gap.cycles + longest) {
            delay = (uint32_t)whole_turns(delay, turn_shift_of(device->target));
            cost->dependencies[longest > 0] = (Dependency){(uint16_t)distance, (uint16_t)delay};
            longest = delay - gap.cycles;
            // From RDNA3 on, the sequencer holds a wave back only where s_delay_alu says so.
            cost->stalls_pipe = target_has(device->target, FEATURE_DELAY_ALU) && delays == 0 &&
                                cost->inst->unit == UNIT_VALU && cost->kind == COST_ALU &&
                                producer->inst->unit == UNIT_VALU && producer->kind == COST_ALU;
        }
        gap.valus += producer->inst->unit == UNIT_VALU;
        gap.transcendentals += (producer->inst->flags & INST_TRANSCENDENTAL) != 0;
    }
}

void find_dependencies(const Device *device, Cost *costs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (costs[i].inst->op != OP_S_DELAY_ALU)
            find_for(device, &costs[i]);
}
