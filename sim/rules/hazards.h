// The hazards that no counter covers: wait states, RDNA's errata, vccz and XNACK clauses.
//
// A state is a short list of threats, each left by a recent instruction. A step tests the next
// instruction against them, ages them and adds its own. It is a pure function of the model, the
// state and the instruction, so its results can be memoised.
#pragma once

#include "sim/model/finding.h"

// The rules that can apply to one stretch of code. It is never changed, so threads can share it.
typedef struct HazardModel HazardModel;

// Steps name an instruction by its index in insts, which is ordered by address and outlives the
// model. function gives the wave size and the register allocation.
HazardModel *hazard_model_new(const Program *program, const Function *function, const Inst *insts,
                              uint32_t count, bool pedantic);
void hazard_model_free(HazardModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HazardModel, hazard_model_free)

typedef struct Threat Threat;

// All zeros is the state at a kernel's start, and the identity of the join.
typedef struct {
    Threat *threats;
    uint32_t count, capacity;
    uint64_t valu_read_pairs; // gfx12: bit N says that a VALU has read s[2N:2N+1]
    uint8_t clause_length;    // memory instructions of one kind in a row
    bool follows_unseen_code;
} HazardState;

// to is a valid state, whose storage is reused.
void hazard_state_copy(HazardState *to, const HazardState *from);
void hazard_state_clear(HazardState *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HazardState, hazard_state_clear)

// Whether into changed. It only ever grows, and only finitely often.
bool hazard_state_join(HazardState *into, const HazardState *from);

// For a callable function's entry, and for the return from a call that was not followed.
void hazard_state_skip_unseen_code(HazardState *state);

// A model has finitely many states: ages are bounded, and spent threats are dropped.
bool hazard_state_equal(const HazardState *a, const HazardState *b);
uint32_t hazard_state_hash(const HazardState *state);

typedef struct HazardRule HazardRule;

typedef struct {
    const HazardRule *source;
    Rule rule;
    Severity severity;
    uint32_t consumer, producer;   // equal where one instruction is wrong by itself
    Reg reg;                       // REG_COUNT if none is involved
    uint8_t states, states_needed; // zeros unless wait states cure it
    bool is_assumed;               // it depends on what unseen code did
    // The lines to insert before the consumer, without a final newline; NULL if that cannot help.
    const char *repair;
} Hazard;

enum { MAX_HAZARDS_A_STEP = 4 };

// Returns how many hazards the instruction meets. After an error, the state goes on as if the
// repair had been made, so one cause is reported once and the repairs of a path add up.
uint32_t hazard_step(const HazardModel *model, HazardState *state, uint32_t index,
                     Hazard found[MAX_HAZARDS_A_STEP]);

// With the producer as its first related site, and the repair as its fix.
Finding *hazard_finding(const HazardModel *model, const Hazard *hazard);
