// What is left unfinished where control passes to code that is not in view.
//
// That code may start with any instruction. So a threat that some rule still looks at leaves the
// verdict open. But LLVM pads almost nothing across a call, so most kinds are left to --pedantic:
// all but those that it does settle first, and an MFMA, which takes far longer than the jump.
#include "sim/rules/hazards/model.h"
#include "sim/rules/hazards/repairs.h"

static const char spacing_text[] = "control passes to other code too soon after a use of $";
static const char bare_spacing_text[] = "control passes to other code too soon";
static const char cure_text[] = "control passes to other code while a use of $ needs a wait";
static const char bare_cure_text[] = "control passes to other code while an erratum needs its cure";

// The error rule that looks at the threat for longest, or NULL if none does any more.
static const LiveRule *longest_rule(const HazardModel *model, const Threat *threat,
                                    uint32_t *longest)
{
    const LiveKind *kind = &model->kinds[threat->kind];
    const LiveRule *found = NULL;
    *longest = 0;
    for (const LiveRule *rule = model->rules + kind->first_rule;
         rule < model->rules + kind->end_rule; rule++) {
        const HazardRule *row = rule->row;
        HazardQuery query = {
            .model = model, .target = rule->target, .threat = threat, .first = threat->producer};
        if (row->leads_to != NO_THREAT || row->verdict != VERDICT_ERROR ||
            (row->only_after != NULL && !row->only_after(&query)))
            continue;
        uint32_t within = row->within == 0 ? UINT8_MAX : row->within;
        if (row->within_for != NULL && kind->row->longest != NULL)
            within = kind->row->longest(&query);
        if (threat_elapsed(threat) < within && within > *longest) {
            *longest = within;
            found = rule;
        }
    }
    return found;
}

static bool hands_over(const HazardModel *model, const Threat *threat, const Inst *last,
                       Hazard *hazard)
{
    const ThreatRow *row = model->kinds[threat->kind].row;
    bool is_habit = !row->must_end_before_call || threat->uncertainty == UNCERTAIN_DISPUTED;
    uint32_t within;
    const LiveRule *rule =
        is_habit && !model->options.pedantic ? NULL : longest_rule(model, threat, &within);
    if (rule == NULL)
        return false;
    bool needs_space = repair_is_spacing(rule->row->repair);
    bool has_register = threat->first != NO_REG;
    *hazard = (Hazard){
        .source = rule->row,
        .text = needs_space ? (has_register ? spacing_text : bare_spacing_text)
                            : (has_register ? cure_text : bare_cure_text),
        .note = row->note,
        .consumer = last,
        .producer = threat->producer,
        .rule = is_habit ? rule->rule : RULE_UNDECIDED,
        .severity = is_habit ? SEVERITY_WARNING : SEVERITY_NOTE,
        .uncertainty = UNCERTAIN_UNSEEN_USE,
        .reg = has_register ? threat->first + __builtin_ctz(threat->registers) : NO_REG,
        .states = needs_space ? threat_elapsed(threat) : 0,
        .states_needed = needs_space ? within : 0,
    };
    hazard->repair = repair_text(model->program->target, rule->row->repair,
                                 hazard->states_needed - hazard->states);
    return true;
}

// One hazard for each kind of repair: of those that need wait states, the one that needs the most.
uint32_t hazards_handed_over(const HazardModel *model, const HazardState *state, const Inst *last,
                             Hazard found[MAX_HAZARDS_A_STEP])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        Hazard hazard;
        if (!hands_over(model, &state->threats[i], last, &hazard))
            continue;
        Hazard *like = found;
        while (like < found + count &&
               (like->source->repair != hazard.source->repair || like->rule != hazard.rule))
            like++;
        if (like == found + count && count < MAX_HAZARDS_A_STEP)
            found[count++] = hazard;
        else if (like < found + count &&
                 hazard.states_needed - hazard.states > like->states_needed - like->states)
            *like = hazard;
    }
    return count;
}
