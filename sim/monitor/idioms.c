// Two kinds of load race on purpose and have no bit that says so. Their loops give them away.
#include "sim/monitor/facts.h"

// In instructions. Both leave room for the spills of unoptimised code.
enum { LONGEST_LOOP = 160, LONGEST_LEAD_IN = 64 };

typedef struct {
    const Inst *first, *last;
} Loop;

static bool is_address(const Inst *inst, RegRange range)
{
    return !(range.use & USE_IMPLICIT) && (!inst_is_memory(inst) || (range.use & USE_ADDRESS));
}

// Whether the register has the same value at `user` on every trip.
static bool is_invariant(Loop loop, const Inst *user, Reg reg)
{
    const Inst *writer = user;
    while (writer > loop.first && !inst_writes(writer - 1, reg))
        writer--;
    if (writer == loop.first) {
        for (writer = user; writer <= loop.last; writer++)
            if (inst_writes(writer, reg))
                return false;
        return true;
    }
    // Compilers rebuild an address with moves inside the loop when registers are short.
    writer--;
    if (writer->op != OP_V_MOV_B32 && writer->op != OP_V_MOV_B64 && writer->op != OP_S_MOV_B32)
        return false;
    const Operand *source = &writer->src[0];
    return source->kind != OPERAND_REGISTER ||
           is_invariant(loop, writer, (Reg)(source->reg + reg - writer->dst[0].reg));
}

static bool has_invariant_address(Loop loop, const Inst *inst)
{
    for (uint32_t i = 0; i < inst->read_count; i++) {
        RegRange range = inst->reads[i];
        for (Reg reg = range.first; is_address(inst, range) && reg_range_contains(range, reg);
             reg++)
            if (!is_invariant(loop, inst, reg))
                return false;
    }
    return true;
}

// Whether the result reaches a comparison, through whatever the rest of the loop makes of it.
static bool decides_a_branch(Loop loop, const Inst *load)
{
    bool derived[REG_COUNT] = {0};
    for (const Inst *inst = load; inst <= loop.last; inst++) {
        bool uses_it = inst == load;
        for (uint32_t i = 0; i < inst->read_count; i++)
            for (uint32_t k = 0; k < inst->reads[i].count; k++)
                uses_it |= derived[inst->reads[i].first + k];
        if (uses_it && inst->flow == FLOW_CONDITIONAL)
            return true;
        for (uint32_t i = 0; i < inst->write_count; i++)
            for (uint32_t k = 0; k < inst->writes[i].count; k++)
                derived[inst->writes[i].first + k] = uses_it;
    }
    return false;
}

// In a loop with no store or barrier, only another wave can change what such a load sees, and a
// compiler would have hoisted it unless that was the point.
static void find_polls(Loop loop, Facts *facts)
{
    for (const Inst *inst = loop.first; inst <= loop.last; inst++) {
        bool stores = inst->op == OP_STORE && inst->memory.segment != SEGMENT_SCRATCH;
        if (stores || inst->op == OP_LOAD_TO_LDS || arrives_at_barrier(inst))
            return;
    }
    for (const Inst *inst = loop.first; inst <= loop.last; inst++) {
        bool reads = inst->op == OP_LOAD || (inst->op == OP_ATOMIC && returns_value(inst));
        if (reads && has_invariant_address(loop, inst) && decides_a_branch(loop, inst))
            facts[inst - loop.first].is_poll = true;
    }
}

static bool has_compare_and_swap(Loop loop)
{
    for (const Inst *inst = loop.first; inst <= loop.last; inst++)
        if (inst->op == OP_ATOMIC && inst->memory.atomic == ATOMIC_CMPSWAP)
            return true;
    return false;
}

// LLVM's AtomicExpandPass makes a plain load and such a loop of an atomic that a target lacks.
static void find_seeds(Facts *facts, uint32_t head)
{
    for (uint32_t i = head; i > 0 && head - i < LONGEST_LEAD_IN; i--) {
        const Inst *inst = facts[i - 1].inst;
        if (arrives_at_barrier(inst) || inst->flow == FLOW_END)
            return;
        facts[i - 1].seeds_swap |= inst->op == OP_LOAD;
    }
}

void find_idioms(const Listing *listing, Facts *facts)
{
    for (uint32_t i = 0; i < listing->count; i++) {
        const Inst *branch = &listing->insts[i];
        bool is_direct = branch->flow == FLOW_BRANCH || branch->flow == FLOW_CONDITIONAL;
        if (!is_direct || branch->branch_target > branch->address)
            continue;
        uint32_t head = listing_index_at(listing, branch->branch_target);
        if (head == NO_INST || i - head > LONGEST_LOOP)
            continue;
        Loop loop = {&listing->insts[head], branch};
        find_polls(loop, facts + head);
        if (has_compare_and_swap(loop))
            find_seeds(facts, head);
    }
}
