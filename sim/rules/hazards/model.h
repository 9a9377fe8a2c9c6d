// The tables, cut down to the rows that can apply to one stretch of code.
#pragma once

#include "sim/rules/counters.h"
#include "sim/rules/hazards/tables.h"

enum { MAX_LIVE_RULES = 96 };

typedef struct {
    const HazardRule *row;
    const Target *target; // a member, if that of the program is generic
    Rule rule;
} LiveRule;

typedef struct {
    const ThreatRow *row;
    Traits watched; // no rule of this kind fits an instruction without one of these
    uint8_t life;   // the age at which it is dropped
    uint8_t first_rule, end_rule;
    bool can_be_error;
} LiveKind;

typedef struct {
    InstFacts facts;
    bool has_invalid_operands;
    uint64_t leaves; // bit N: it leaves a threat of kind N
} PreparedInst;

struct HazardModel {
    const Program *program;
    const Function *function;
    const Inst *insts;
    uint32_t count;
    PreparedInst *steps;
    HazardOptions options;
    bool has_halves;       // 16-bit operands are registers of their own
    bool marks_read_pairs; // HazardState.valu_read_pairs is kept
    Traits clause_members; // the instructions that XNACK replays in clauses
    CounterModel counters;
    LiveKind kinds[THREAT_KIND_COUNT];
    LiveRule rules[MAX_LIVE_RULES];
};

// Adds the threat, or renews one that differs only in age and producer.
void hazard_state_add(HazardState *state, Threat threat);
void hazard_state_append(HazardState *state, Threat threat);

// Whether the steps after a finding are taken as if it were repaired.
static inline bool assumes_repair(const HazardModel *model, const Hazard *hazard)
{
    return !model->options.assumes_no_repair &&
           !comment_silences(model->program, hazard->consumer, hazard->rule);
}

// Lets an instruction pass a threat of an MFMA. The second gives the threat's age once the
// instruction has issued, which may be later than it arrives.
void pass_matrix_pipe(const HazardModel *model, Threat *threat, const InstFacts *facts);
uint8_t age_at_issue(const HazardModel *model, const Threat *threat, Traits traits);

// Follows the soft clause through a memory instruction. Whether that fills hazard.
bool xnack_clause_step(const HazardModel *model, HazardState *state, uint32_t index,
                       Hazard *hazard);
Traits xnack_clause_members(const Program *program);
