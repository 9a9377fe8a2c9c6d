// One instruction meets the threats, ages them and leaves its own.
#include "sim/rules/hazards/model.h"
#include "sim/rules/hazards/repairs.h"

// LLVM's AMDGPUWaitSGPRHazards: this many ds_nop in a row, twice that in wave64, clear the marks.
enum { CULLING_NOPS = 4 };

static uint32_t overlap(const Threat *threat, const Inst *inst, Operands operands)
{
    RegRange ranges[MAX_SELECTED];
    uint32_t count = select_registers(inst, operands, ranges);
    uint32_t registers = 0;
    for (uint32_t i = 0; i < count; i++)
        registers |= threat_overlap(threat, ranges[i]);
    return registers;
}

// An access to either half counts for the whole register, as it does in ACO.
static void clear_registers(Threat *threat, const Inst *inst, Operands operands)
{
    Threat whole = *threat;
    whole.halves = USE_WHOLE;
    threat->registers &= ~overlap(&whole, inst, operands);
}

static inline uint32_t ticks(Clock clock, const InstFacts *facts)
{
    if (clock == CLOCK_STATES)
        return facts->states;
    return (clock == CLOCK_VALU && (facts->traits & IS_VALU)) ||
           (clock == CLOCK_SALU && (facts->traits & IS_SALU));
}

static inline bool cures(const Cure *cure, const InstFacts *facts)
{
    return (cure->waits & facts->waits) != 0 || pattern_fits(&cure->by, facts->traits);
}

// Whether the threat survives an instruction. inst is NULL for a repair, which has no registers.
static inline bool survives(const HazardModel *model, Threat *threat, const InstFacts *facts,
                            const Inst *inst)
{
    const LiveKind *kind = &model->kinds[threat->kind];
    const ThreatRow *row = kind->row;
    threat->age += ticks(row->clock, facts);
    if (threat->age >= kind->life || cures(&row->cure, facts) || (threat->own_cure & facts->waits))
        return false;
    // LLVM looks for no hazard across a call; ACO resolves them all before one.
    if (cures(&row->disputed_cure, facts) || (facts->traits & IS_CALL_OR_RETURN)) {
        if (!model->pedantic)
            return false;
        threat->doubt = DOUBT_DISPUTED;
    }
    if (row->cleared_by != 0 && inst != NULL)
        clear_registers(threat, inst, row->cleared_by);
    return threat->registers != 0;
}

// Ages the first old_count threats. Those after them are new, and are merged in as they are.
static inline void age_threats(const HazardModel *model, HazardState *state, uint32_t old_count,
                               const InstFacts *facts, const Inst *inst)
{
    uint32_t count = state->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        Threat threat = state->threats[i];
        if (survives(model, &threat, facts, inst))
            state->threats[kept++] = threat;
    }
    state->count = kept;
    for (uint32_t i = old_count; i < count; i++)
        hazard_state_add(state, state->threats[i]);
}

// A rule that applies to a threat.
typedef struct {
    const LiveRule *rule;
    Threat *threat;
    uint32_t registers;
    uint32_t within;
} Match;

static bool applies(const HazardModel *model, const HazardState *state, uint32_t index,
                    Match *match)
{
    const HazardRule *row = match->rule->row;
    const Threat *threat = match->threat;
    const Inst *inst = &model->insts[index];
    if (!pattern_fits(&row->second, model->steps[index].facts.traits) ||
        (row->within != 0 && threat->age >= row->within))
        return false;
    match->registers =
        row->operands != 0 ? overlap(threat, inst, row->operands) : threat->registers;
    if (match->registers == 0)
        return false;
    Meeting meeting = {model, state, threat, &model->insts[threat->producer], inst};
    if (row->only_if != NULL && !row->only_if(&meeting))
        return false;
    match->within = row->within_for != NULL ? row->within_for(&meeting) : row->within;
    return row->within == 0 || threat->age < match->within;
}

static bool is_error(const Match *match)
{
    return match->rule->row->verdict == VERDICT_ERROR && match->threat->doubt == DOUBT_NONE;
}

// Errors first, and among them the one whose repair does the most.
static uint32_t gravity(const Match *match)
{
    Repair repair = match->rule->row->repair;
    uint32_t effect = repair == REPAIR_NOPS ? match->within - match->threat->age
                                            : 64 + (repair == REPAIR_WAIT_AND_REWRITE_VCC);
    return (is_error(match) ? 128 : 0) + effect;
}

// What an instruction does with the threats that it meets.
typedef struct {
    Match gravest; // its rule is NULL if there is no hazard
    bool leads_on;
} Encounter;

static inline Encounter meet_threats(const HazardModel *model, HazardState *state, uint32_t index)
{
    Traits traits = model->steps[index].facts.traits;
    Encounter encounter = {0};
    for (uint32_t i = 0; i < state->count; i++) {
        const LiveKind *kind = &model->kinds[state->threats[i].kind];
        if ((kind->watched & traits) == 0)
            continue;
        for (uint32_t r = kind->first_rule; r < kind->end_rule; r++) {
            Match match = {.rule = &model->rules[r], .threat = &state->threats[i]};
            if (!applies(model, state, index, &match))
                continue;
            if (match.rule->row->leads_to != NO_THREAT)
                encounter.leads_on = true;
            else if (encounter.gravest.rule == NULL ||
                     gravity(&match) > gravity(&encounter.gravest))
                encounter.gravest = match;
        }
    }
    return encounter;
}

static Hazard hazard_of(const HazardModel *model, const Match *match, uint32_t index)
{
    const HazardRule *row = match->rule->row;
    const Threat *threat = match->threat;
    Hazard hazard = {
        .source = row,
        .rule = match->rule->rule,
        .severity = is_error(match) ? SEVERITY_ERROR : SEVERITY_WARNING,
        .consumer = index,
        .producer = threat->producer,
        .reg = threat->first == REG_COUNT ? REG_COUNT
                                          : threat->first + __builtin_ctz(match->registers),
        .is_assumed = threat->doubt == DOUBT_UNSEEN,
    };
    if (row->repair == REPAIR_NOPS) {
        hazard.states = threat->age;
        hazard.states_needed = (uint8_t)match->within;
    }
    hazard.repair =
        repair_text(model->program->target, row->repair, hazard.states_needed - hazard.states);
    if (row->verdict == VERDICT_INCOMPLETE) {
        hazard.rule = RULE_INCOMPLETE;
        hazard.severity = SEVERITY_NOTE;
    }
    return hazard;
}

// A warning's repair is not applied: that could hide an error further on.
static void settle(const HazardModel *model, HazardState *state, const Match *match,
                   const Hazard *hazard)
{
    Repair repair = match->rule->row->repair;
    InstFacts facts = {0};
    if (is_error(match) && repair != REPAIR_NONE)
        facts = repair_facts(repair, hazard->states_needed - hazard->states);
    else if (is_error(match) || match->threat->doubt != DOUBT_NONE ||
             !model->kinds[match->threat->kind].can_be_error)
        match->threat->registers = 0;
    age_threats(model, state, state->count, &facts, NULL);
    if (facts.states != 0)
        state->clause_length = 0;
}

// Appends the threats that the instruction makes of those that it meets.
static void lead_on(const HazardModel *model, HazardState *state, uint32_t index)
{
    const Inst *inst = &model->insts[index];
    for (uint32_t i = 0, count = state->count; i < count; i++) {
        const LiveKind *kind = &model->kinds[state->threats[i].kind];
        for (uint32_t r = kind->first_rule; r < kind->end_rule; r++) {
            Match match = {.rule = &model->rules[r], .threat = &state->threats[i]};
            const HazardRule *row = match.rule->row;
            if (row->leads_to == NO_THREAT || !applies(model, state, index, &match))
                continue;
            const LiveKind *next = &model->kinds[row->leads_to];
            Threat threat = *match.threat;
            threat.kind = row->leads_to;
            threat.is_per_producer = next->row->is_per_producer;
            threat.producer = row->blames_second ? index : threat.producer;
            threat.age = row->keeps_age
                             ? threat.age + ticks(next->row->clock, &model->steps[index].facts)
                             : 0;
            threat.registers = match.registers;
            if (row->operands == 0 && next->row->cleared_by != 0)
                clear_registers(&threat, inst, next->row->cleared_by);
            RegClass class = next->row->registers;
            bool is_in_class =
                class.end == 0 || (threat.first >= class.first && threat.first < class.end);
            if (threat.registers != 0 && threat.age < next->life && is_in_class)
                hazard_state_append(state, threat);
        }
    }
}

static uint64_t pairs_of(RegRange range)
{
    return range.first < REG_M0 ? 1ULL << range.first / 2 : 0;
}

static bool ends_cull(const HazardModel *model, uint32_t index)
{
    uint32_t needed = CULLING_NOPS * model->function->wave_size / 32;
    uint32_t nops = 0;
    while (nops < needed && nops <= index && model->insts[index - nops].op == OP_DS_NOP)
        nops++;
    return nops == needed;
}

static void mark_read_pairs(const HazardModel *model, HazardState *state, uint32_t index)
{
    const Inst *inst = &model->insts[index];
    Traits traits = model->steps[index].facts.traits;
    if ((traits & IS_VALU) && (traits & READS_SGPR)) {
        for (uint32_t i = 0; i < inst->read_count; i++)
            state->valu_read_pairs |= pairs_of(inst->reads[i]);
    } else if ((traits & IS_DS) && ends_cull(model, index)) {
        state->valu_read_pairs = 0;
        state->follows_unseen_code = false;
    }
}

static void add_for_each_counter(const HazardModel *model, HazardState *state, Threat threat)
{
    CounterEffect effect =
        counter_effect(&model->counters, &model->insts[threat.producer], FLAT_MAY_TOUCH_LDS);
    bool is_counted = false;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        if (effect.increments[counter] == 0 || counter == COUNTER_EXP)
            continue;
        threat.own_cure = WAITS_FOR_ZERO(counter);
        hazard_state_add(state, threat);
        is_counted = true;
    }
    if (!is_counted) {
        threat.own_cure = WAITS_FOR_ZERO(COUNTER_VM) | WAITS_FOR_ZERO(COUNTER_STORE);
        hazard_state_add(state, threat);
    }
}

static void leave_threats(const HazardModel *model, HazardState *state, uint32_t index,
                          const ThreatRow *row)
{
    Threat threat = {.producer = index,
                     .registers = 1,
                     .first = REG_COUNT,
                     .is_per_producer = row->is_per_producer,
                     .kind = row->kind,
                     .halves = USE_WHOLE};
    if (row->operands == 0) {
        hazard_state_add(state, threat);
        return;
    }
    RegRange ranges[MAX_SELECTED];
    uint32_t count = select_registers(&model->insts[index], row->operands, ranges);
    for (const RegRange *range = ranges; range < ranges + count; range++) {
        if (range->first < row->registers.first || range->first >= row->registers.end)
            continue;
        bool is_unread = row->needs_valu_read && !(state->valu_read_pairs & pairs_of(*range));
        if (is_unread && !state->follows_unseen_code)
            continue;
        threat.doubt = is_unread ? DOUBT_UNSEEN : DOUBT_NONE;
        threat.first = range->first;
        threat.registers = (uint32_t)((1ULL << MIN(range->count, 32)) - 1);
        threat.halves = model->has_halves ? range->use & USE_WHOLE : USE_WHOLE;
        if (row->is_cured_by_own_count)
            add_for_each_counter(model, state, threat);
        else
            hazard_state_add(state, threat);
    }
}

static bool is_wrong_alone(const HazardModel *model, HazardState *state, uint32_t index,
                           Hazard *hazard)
{
    const LiveKind *kind = &model->kinds[NO_THREAT];
    Threat itself = {.producer = index, .registers = 1, .first = REG_COUNT};
    for (uint32_t r = kind->first_rule; r < kind->end_rule; r++) {
        Match match = {.rule = &model->rules[r], .threat = &itself};
        if (applies(model, state, index, &match)) {
            *hazard = hazard_of(model, &match, index);
            return true;
        }
    }
    return false;
}

uint32_t hazard_step(const HazardModel *model, HazardState *state, uint32_t index,
                     Hazard found[MAX_HAZARDS_A_STEP])
{
    const Step *step = &model->steps[index];
    uint32_t count = 0;
    if (step->facts.traits & model->kinds[NO_THREAT].watched)
        count += is_wrong_alone(model, state, index, &found[count]);

    Encounter encounter = meet_threats(model, state, index);
    // One place is kept for the clause.
    while (encounter.gravest.rule != NULL && count < MAX_HAZARDS_A_STEP - 1) {
        bool was_error = is_error(&encounter.gravest);
        found[count] = hazard_of(model, &encounter.gravest, index);
        settle(model, state, &encounter.gravest, &found[count++]);
        if (!was_error)
            break;
        encounter = meet_threats(model, state, index);
    }

    if (step->facts.traits & model->clause_members)
        count += xnack_clause_step(model, state, index, &found[count]);
    else
        state->clause_length = 0;

    uint32_t old_count = state->count;
    if (encounter.leads_on)
        lead_on(model, state, index);
    age_threats(model, state, old_count, &step->facts, &model->insts[index]);
    if (model->marks_read_pairs)
        mark_read_pairs(model, state, index);
    for (uint64_t leaves = step->leaves; leaves != 0; leaves &= leaves - 1)
        leave_threats(model, state, index, model->kinds[__builtin_ctzll(leaves)].row);
    return count;
}
