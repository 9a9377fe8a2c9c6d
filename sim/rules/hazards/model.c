#include "sim/rules/hazards/model.h"

#include "isa/validate.h"

static const HazardTable *const tables[] = {&wait_state_table, &mfma_table,  &vccz_table,
                                            &rdna1_table,      &rdna3_table, &cdna5_table};

static bool may_fit(const Pattern *pattern, Traits present)
{
    return (pattern->any & present) != 0 && (pattern->with & ~present) == 0;
}

typedef struct {
    LiveRule rules[MAX_LIVE_RULES];
    uint32_t count;
    const Target *members[MAX_TARGET_FAMILIES];
    uint32_t member_count;
} Candidates;

static void collect_row(Rule rule, const HazardRule *row, Candidates *candidates)
{
    const Target *const *members = candidates->members;
    for (uint32_t i = 0; i < candidates->member_count; i++) {
        if (!target_in(members[i], row->families))
            continue;
        g_assert(candidates->count < MAX_LIVE_RULES);
        candidates->rules[candidates->count++] = (LiveRule){row, members[i], rule};
        if (row->within_for == NULL) // else the members may differ
            return;
    }
}

static bool may_apply(const HazardModel *model, const HazardRule *row, Traits present)
{
    const ThreatRow *threat = model->kinds[row->threat].row;
    bool is_handed_over =
        model->options.hands_over && threat != NULL && threat->must_end_before_call;
    return (may_fit(&row->second, present) || is_handed_over) &&
           (!row->wave64_only || model->function->wave_size == 64) &&
           (row->verdict != VERDICT_DISPUTED || model->options.pedantic);
}

static void collect_rows(HazardModel *model, Traits present, Candidates *candidates)
{
    candidates->count = 0;
    candidates->member_count = target_members(model->program->target, candidates->members);
    FamilySet families = 0;
    for (uint32_t i = 0; i < candidates->member_count; i++)
        families |= 1U << candidates->members[i]->family;
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        const HazardTable *table = tables[t];
        for (size_t i = 0; i < table->threat_count; i++)
            model->kinds[table->threats[i].kind].row = &table->threats[i];
        for (const HazardRule *row = table->rules; row < table->rules + table->rule_count; row++)
            if ((row->families & families) && may_apply(model, row, present))
                collect_row(table->rule, row, candidates);
    }
}

// A rule only ever leads to a later kind, so the kinds are settled from the last to the first.
// Returns those that have a rule.
static uint64_t arrange_rules(HazardModel *model, const Candidates *candidates)
{
    uint64_t threatened = 0;
    for (uint32_t i = 0; i < candidates->count; i++)
        threatened |= 1ULL << candidates->rules[i].row->threat;

    uint64_t live = 0;
    uint8_t count = 0;
    while (threatened != 0) {
        ThreatKind index = 63 - __builtin_clzll(threatened);
        threatened &= ~(1ULL << index);
        LiveKind *kind = &model->kinds[index];
        kind->first_rule = count;
        kind->life = kind->row != NULL ? MAX(kind->row->least_life, 1) : 0;
        for (uint32_t i = 0; i < candidates->count; i++) {
            const HazardRule *row = candidates->rules[i].row;
            if (row->threat != index ||
                (row->leads_to != NO_THREAT && !(live >> row->leads_to & 1)))
                continue;
            model->rules[count++] = candidates->rules[i];
            kind->watched |= row->second.any;
            kind->life = MAX(kind->life, row->within);
            kind->can_be_error |= row->verdict == VERDICT_ERROR;
            live |= 1ULL << index;
        }
        kind->end_rule = count;
    }
    return live & ~(1ULL << NO_THREAT);
}

static void mark_producers(HazardModel *model, uint64_t live, Traits present, uint32_t count)
{
    for (; live != 0; live &= live - 1) {
        const ThreatRow *row = model->kinds[__builtin_ctzll(live)].row;
        const Pattern pattern = row->left_by;
        model->marks_read_pairs |= row->needs_valu_read;
        if (!may_fit(&pattern, present))
            continue;
        uint64_t bit = 1ULL << row->kind;
        for (PreparedInst *step = model->steps; step < model->steps + count; step++)
            step->leaves |= pattern_fits(&pattern, step->facts.traits) ? bit : 0;
    }
}

HazardModel *hazard_model_new(const Program *program, const Function *function, const Inst *insts,
                              uint32_t count, HazardOptions options)
{
    HazardModel *model = g_new0(HazardModel, 1);
    model->program = program;
    model->function = function;
    model->insts = insts;
    model->count = count;
    model->steps = g_new(PreparedInst, count);
    model->options = options;
    model->has_halves = target_has(program->target, FEATURE_TRUE16);
    model->clause_members = xnack_clause_members(program);
    model->counters = counter_model(program->target, &(Descriptor){.mem_ordered = true});

    Traits present = 0;
    for (uint32_t i = 0; i < count; i++) {
        model->steps[i] = (PreparedInst){.facts = inst_facts(program->target, &insts[i]),
                                         .has_invalid_operands =
                                             operand_fault(program->target, &insts[i]) != NULL};
        present |= model->steps[i].facts.traits;
    }
    Candidates candidates;
    collect_rows(model, options.shares_states ? ~(Traits)0 : present, &candidates);
    mark_producers(model, arrange_rules(model, &candidates), present, count);
    return model;
}

void hazard_model_free(HazardModel *model)
{
    if (model != NULL)
        g_free(model->steps);
    g_free(model);
}
