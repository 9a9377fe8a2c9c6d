#include "sim/monitor/instruction.h"

#include "sim/exec/step.h"
#include "sim/monitor/operands.h"
#include "sim/monitor/races/global.h"
#include "sim/monitor/races/lds.h"
#include "sim/monitor/races/order.h"
#include "sim/monitor/races/races.h"
#include "sim/monitor/undefined/undefined.h"
#include "sim/monitor/waits/async_marks.h"
#include "sim/monitor/waits/handovers.h"
#include "sim/monitor/waits/pending.h"
#include "sim/monitor/waits/scratch_stores.h"

// Which of the registers in the filter are claimed or undefined, in no particular place.
static inline RegisterWord trouble_in(const WaveWatch *wave, const RegisterFilter *filter)
{
    RegisterWord trouble = {0};
#pragma GCC unroll FILTER_WORDS
    for (uint32_t i = 0; i < FILTER_WORDS; i++) {
        const RegisterWord *word = &wave->registers[filter->words[i]];
        trouble.claimed |= word->claimed & filter->bits[i];
        trouble.undefined |= word->undefined & filter->bits[i];
    }
    return trouble;
}

static void report_hazards(WaveWatch *wave, const Stride *stride)
{
    const LaunchWatch *launch = wave->group->launch;
    const Program *program = launch->code.listing->program;
    for (const Hazard *hazard = stride->hazards; hazard < stride->hazards + stride->hazard_count;
         hazard++) {
        Cause cause = {hazard->rule, hazard->severity, stride->inst, hazard->producer};
        Finding **slot = tally_count(&wave->group->tally, cause);
        if (slot != NULL)
            *slot = hazard_finding(program, hazard);
    }
    if (stride->unallocated == REG_COUNT)
        return;
    // One change to the descriptor mends every such use, so they are counted as one.
    Cause cause = {RULE_DESCRIPTOR, SEVERITY_ERROR, launch->code.listing->insts, NULL};
    Finding **slot = tally_count(&wave->group->tally, cause);
    if (slot != NULL)
        *slot = allocation_finding(program, &launch->spacing.allocation, stride->inst,
                                   stride->unallocated);
}

static uint64_t lanes_in_lds(const Access *access)
{
    uint64_t lanes = access->lds_out_of_range;
    for (uint32_t i = 0; i < access->part_count; i++)
        if (access->parts[i].space == SPACE_LDS)
            lanes |= access->parts[i].lanes;
    return lanes;
}

static RecordKind kind_of_part(const Facts *facts, const AccessPart *part)
{
    if (part->kind == ACCESS_READ)
        return KIND_READ;
    bool bypasses = part->space == SPACE_GLOBAL && facts->global_reach == REACH_DEVICE;
    return part->kind == ACCESS_ATOMIC || bypasses ? KIND_ATOMIC : KIND_STORE;
}

static void visit_memory(WaveWatch *wave, const Facts *facts, const Access *access, FlatReach reach)
{
    GroupWatch *group = wave->group;
    Visit visit = {.wave = wave, .facts = facts, .access = access};
    for (const AccessPart *part = access->parts; part < access->parts + access->part_count;
         part++) {
        if (part->space == SPACE_SCRATCH || part->lanes == 0)
            continue;
        visit.part = part;
        visit.in_lds = part->space == SPACE_LDS;
        visit.record = (Record){.group = group->index,
                                .time = time_of(wave),
                                .inst = facts->index,
                                .wave = wave->index,
                                .kind = kind_of_part(facts, part),
                                .flat_reach = reach};
        if (visit.in_lds)
            lds_visit(&visit);
        else
            global_visit(&visit);
        if (visit.races != NULL)
            races_describe(&visit);
    }
    if (access->lds_out_of_range | access->lds_negative_base | access->lds_misaligned)
        lds_check_addresses(wave, access);
}

static void follow_order(WaveWatch *wave, const Facts *facts)
{
    const Inst *inst = facts->inst;
    if (facts->cache_effects != 0)
        order_cache_operation(wave, facts);
    else if (inst->op == OP_WAIT_ALU)
        order_alu_wait(wave, inst);
    else if (inst->op == OP_S_BARRIER_WAIT)
        order_await_barrier(wave);
    else if (arrives_at_barrier(inst))
        order_signal(wave, inst);
}

static void check_registers(WaveWatch *wave, const Wave *state, const Facts *facts,
                            const Access *access)
{
    RegisterWord trouble = {UINT64_MAX, UINT64_MAX};
    const Inst *inst = facts->inst;
    Inst indexed;
    if (facts->is_filtered && !(state->mode & MODE_GPR_INDEXING))
        trouble = trouble_in(wave, &facts->touched);
    else
        inst = resolve_indexing(state, inst, &indexed);

    if (trouble.claimed != 0)
        pending_check_registers(wave, state, inst, facts->inst);
    if (access != NULL)
        undefined_move(wave, state, access);
    else if (trouble.undefined != 0)
        undefined_compute(wave, state, inst);
}

static void watch_event(WaveWatch *wave, const Wave *state, const Facts *facts,
                        const Access *access)
{
    uint64_t lanes = wave_exec(state);
    uint64_t lds_lanes = access != NULL && inst_is_flat(facts->inst) ? lanes_in_lds(access) : 0;
    FlatReach reach = flat_reach(lds_lanes != 0, lanes != lds_lanes);
    const Issue *issue = facts->issues != NULL ? issue_of(facts, reach) : NULL;
    if (issue != NULL && pending_wait(wave, &issue->effect.wait) && wave->deferred != NULL)
        order_after_wait(wave);
    check_registers(wave, state, facts, access);
    handovers_check(wave, facts->inst);
    if (access != NULL && code_of(wave)->frees_scratch)
        scratch_stores_follow(wave, state, access);
    if (issue != NULL && issue->effect.queue_count > 0)
        pending_issue(wave, facts, issue, lanes, lds_lanes);
    if (access != NULL)
        visit_memory(wave, facts, access, reach);
    else
        follow_order(wave, facts);
}

G_GNUC_NO_INLINE
static void watch_closely(WaveWatch *wave, const Wave *state, const Inst *inst, Stride *stride,
                          const Access *access)
{
    GroupWatch *group = wave->group;
    const Inst *previous = wave->stride->inst;
    if (stride == NULL || stride->index != index_in_use(state, inst))
        stride = spacing_explore(&group->launch->spacing, wave->stride, state, inst,
                                 &wave->spare_stride);
    wave->stride = stride;
    group->tally.occasion++;

    const Facts *facts = stride->facts;
    if (stride->has_findings)
        report_hazards(wave, stride);
    if (facts->is_marked || facts->checks_marks)
        async_marks_pass(wave, facts, previous);
    if (facts->is_plain)
        check_registers(wave, state, facts, NULL);
    else
        watch_event(wave, state, facts, access);
}

// Most instructions only compute, from registers that are ready and defined.
void watch_instruction(void *group, const Wave *state, const Inst *inst, const Access *access)
{
    if (group == NULL)
        return;
    WaveWatch *wave = &((GroupWatch *)group)->waves[state->index];
    Stride *stride = stride_follow(wave->stride, inst);
    if (G_LIKELY(stride != NULL && stride->is_plain && !(state->mode & MODE_GPR_INDEXING))) {
        RegisterWord trouble = trouble_in(wave, &stride->facts->touched);
        if (G_LIKELY((trouble.claimed | trouble.undefined) == 0)) {
            wave->stride = stride;
            return;
        }
    }
    watch_closely(wave, state, inst, stride, access);
}

void watch_stopped_wave(WaveWatch *wave, const Wave *state)
{
    const Step *step = state->next - 1;
    if (step->kind != STEP_ANNOUNCES_ITSELF || !inst_is_memory(step->inst))
        return;
    wave->stride = spacing_explore(&wave->group->launch->spacing, wave->stride, state, step->inst,
                                   &wave->spare_stride);
    wave->group->tally.occasion++;
    pending_check_registers(wave, state, step->inst, step->inst);
    undefined_check_address(wave, state, step->inst);
}
