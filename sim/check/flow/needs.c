#include "sim/check/flow/needs.h"

#include "sim/check/graph/marks.h"

#define NO_NEED ((Need){0})

static Need need(Reason reason, Certainty certainty)
{
    return (Need){.reason = reason, .certainty = certainty, .lds_byte = UINT32_MAX};
}

static Need graver(Need a, Need b)
{
    return b.certainty > a.certainty ? b : a;
}

static Lanes active_lanes(const Subject *subject, const Moment *moment)
{
    return moment->registers != NULL
               ? registers_active_lanes(&subject->valuation, moment->registers)
               : ALL_LANES;
}

static Need range_need(const Subject *subject, const Moment *moment, const Operation *operation,
                       RegRange range, bool is_write)
{
    const Claim *claim = &operation->claim;
    if (!reaches_idle_lanes(moment->inst, range))
        range.use &= (uint8_t)~USE_OTHER_LANES;
    Conflict conflict = claim_conflict(&subject->counters, claim, moment->inst, range, is_write);
    if (!conflict.exists || (conflict.needs_shared_lane && moment->registers != NULL &&
                             lanes_are_disjoint(subject->valuation.terms, operation->lanes,
                                                active_lanes(subject, moment))))
        return NO_NEED;
    Need found = need(is_write ? REASON_OVERWRITE : REASON_READ,
                      conflict.is_disputed ? CERTAINTY_DISPUTED : CERTAINTY_CERTAIN);
    if (operation->step == NO_INDEX)
        found.reason = REASON_ENTRY;
    else if (queue_guards_sources(claim->queue))
        found.reason = REASON_SOURCE;
    found.registers.first = MAX(claim->first, range.first);
    found.registers.count = (uint8_t)(MIN(claim->first + claim->count, range.first + range.count) -
                                      found.registers.first);
    return found;
}

static Need register_need(const Subject *subject, const Moment *moment, const Operation *operation)
{
    const Inst *inst = moment->inst;
    Need found = NO_NEED;
    if (operation->claim.count == 0 || moment->step == NO_INDEX)
        return found;
    for (uint32_t i = 0; i < inst->read_count; i++)
        if (claim_overlaps(&operation->claim, inst->reads[i]))
            found = graver(found, range_need(subject, moment, operation, inst->reads[i], false));
    for (uint32_t i = 0; i < inst->write_count; i++)
        if (claim_overlaps(&operation->claim, inst->writes[i]))
            found = graver(found, range_need(subject, moment, operation, inst->writes[i], true));
    return found;
}

static bool has_unknown_index(const Inst *inst)
{
    return (inst->flags & INST_INDEXED) || inst->op == OP_S_SET_GPR_IDX_OFF;
}

// A compiler waits for the whole array, whose bounds machine code does not show.
static Need index_need(const Moment *moment, const Operation *operation)
{
    bool is_vector = moment->inst->unit != UNIT_SALU;
    bool may_meet =
        operation->claim.count != 0 && reg_is_vector(operation->claim.first) == is_vector;
    return may_meet ? need(REASON_UNKNOWN_INDEX, CERTAINTY_DISPUTED) : NO_NEED;
}

static Need exit_need(const Subject *subject, const Moment *moment, const Operation *operation)
{
    if (moment->exit == EXIT_RETURN && subject->is_callable &&
        return_needs(&subject->counters, operation->claim.queue, operation->role))
        return need(operation->step == NO_INDEX ? REASON_ENTRY : REASON_RETURN, CERTAINTY_CERTAIN);
    if (moment->exit == EXIT_CODE_END && operation->claim.count != 0 &&
        marks_end_part(subject->program, code_end(&subject->graph->code)))
        return need(REASON_PART_END, CERTAINTY_CERTAIN);
    return NO_NEED;
}

// Within one CU it is enough that LDS has taken the access: newer ACO waits for just that.
static bool lds_has_taken_all(const Subject *subject, uint32_t barrier)
{
    const Graph *graph = subject->graph;
    if (subject->function->is_kernel && subject->function->descriptor.wgp_mode)
        return false;
    uint32_t first = graph->blocks[graph_block_of(graph, barrier)].first_step;
    for (uint32_t step = barrier; step-- > first;) {
        const Inst *inst = graph->steps[step];
        if (inst_is_memory(inst))
            break;
        if (inst->op == OP_WAIT_ALU && inst->alu_wait.vm_vsrc == 0)
            return true;
    }
    return false;
}

// Only addresses could show that another wave touches the same bytes.
static Need barrier_need(const Subject *subject, const Moment *moment, const Operation *operation)
{
    uint32_t group_size = stated_group_size(subject->function);
    if ((operation->role != ROLE_LDS_WRITE && operation->role != ROLE_LDS_READ) ||
        (group_size != 0 && group_size <= subject->function->wave_size) ||
        lds_has_taken_all(subject, moment->step))
        return NO_NEED;
    return operation->role == ROLE_LDS_WRITE ? need(REASON_WRITE_AT_BARRIER, CERTAINTY_POSSIBLE)
                                             : need(REASON_READ_AT_BARRIER, CERTAINTY_DISPUTED);
}

static Need lds_need(const Subject *subject, const Moment *moment, const Operation *operation)
{
    bool loads = moment->inst->op == OP_LOAD_TO_LDS;
    bool is_access = operation->role == ROLE_LDS_READ || operation->role == ROLE_LDS_WRITE;
    if (loads ? !is_access : operation->role != ROLE_LOAD_TO_LDS)
        return NO_NEED;
    const Valuation *valuation = &subject->valuation;
    uint32_t waves = moment->registers != NULL ? moment->registers->facts.waves : UINT32_MAX;
    Lanes lanes = active_lanes(subject, moment);
    Need found = need(REASON_LDS_OVERLAP, CERTAINTY_CERTAIN);
    if (loads) {
        found = need(REASON_LDS_REFILL, CERTAINTY_DISPUTED);
        return spans_overlap(valuation, moment->span, lanes, operation->span, operation->lanes,
                             waves, &found.lds_byte) == OVERLAP_CERTAIN
                   ? found
                   : NO_NEED;
    }
    Overlap overlap = spans_overlap(valuation, operation->span, operation->lanes, moment->span,
                                    lanes, waves, &found.lds_byte);
    if (overlap == OVERLAP_UNDECIDED && subject->graph->step_marks == NULL)
        return need(REASON_LDS_UNDECIDED, CERTAINTY_POSSIBLE);
    return overlap == OVERLAP_CERTAIN ? found : NO_NEED;
}

// A fence at the start of a function has nothing to release but what a caller stored.
static Certainty write_back_certainty(const Subject *subject, const Operation *operation)
{
    if (!(operation->excuses & EXCUSE_FENCE))
        return CERTAINTY_CERTAIN;
    return subject->is_callable ? CERTAINTY_POSSIBLE : CERTAINTY_DISPUTED;
}

static Need memory_need(const Subject *subject, const Moment *moment, const Operation *operation)
{
    const Inst *inst = moment->inst;
    if (moment->step == NO_INDEX)
        return NO_NEED;
    if (operation->role == ROLE_WRITE_BACK && follows_write_back(inst))
        return need(REASON_WRITE_BACK, write_back_certainty(subject, operation));
    if (operation->role == ROLE_SCRATCH_WRITE && frees_scratch(subject->program->target, inst))
        return need(REASON_FREED_SCRATCH,
                    operation->excuses & EXCUSE_READ_BACK ? CERTAINTY_DISPUTED : CERTAINTY_CERTAIN);
    if (arrives_at_barrier(inst))
        return barrier_need(subject, moment, operation);
    if (has_unknown_index(inst))
        return index_need(moment, operation);
    return moment->touches_lds ? lds_need(subject, moment, operation) : NO_NEED;
}

static Need gravest_need(const Subject *subject, const Moment *moment, const Operation *operation)
{
    if (operation->marks == MARKS_DUE && moment->inst->op != OP_WAIT &&
        moment->inst->op != OP_S_NOP)
        return need(REASON_MARK, CERTAINTY_CERTAIN);
    Need found = register_need(subject, moment, operation);
    if (found.certainty == CERTAINTY_CERTAIN || !may_need_more_than_registers(moment))
        return found;
    found = graver(found, exit_need(subject, moment, operation));
    return graver(found, memory_need(subject, moment, operation));
}

Need need_of(const Subject *subject, const Moment *moment, const Operation *operation)
{
    Need found = gravest_need(subject, moment, operation);
    if (operation->excuses & EXCUSE_FLATS)
        found.certainty = MIN(found.certainty, CERTAINTY_DISPUTED);
    return found;
}

bool may_need_more_than_registers(const Moment *moment)
{
    const Inst *inst = moment->inst;
    return moment->exit != EXIT_NONE || moment->touches_lds || inst->op == OP_STORE ||
           inst->op == OP_ATOMIC || inst->op == OP_S_SENDMSG || arrives_at_barrier(inst) ||
           has_unknown_index(inst);
}
