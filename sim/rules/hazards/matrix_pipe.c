// Time that is certain to pass after an MFMA, because later instructions must wait for its pipe.
//
// An MFMA holds the pipe for its passes, one wait state each, and the next cannot issue before
// (HWXDL in LLVM's SISchedule.td). On CDNA3 and CDNA4 nor can packed f32 arithmetic (LLVM pull
// request 157968). No manual counts these stalls, but AMD's aiter kernels depend on them.
#include "sim/rules/hazards/model.h"

// Packed f32 waits this much longer still. That is what aiter needs, and no source gives it.
enum { PACKED_DELAY = 3, OLD_ENOUGH = 64 };

static bool is_dgemm(const Threat *threat)
{
    return threat->producer->matrix.d == MATRIX_F64;
}

// The manuals' figures for a dependent MFMA already allow for its own stall.
uint8_t age_at_issue(const HazardModel *model, const Threat *threat, Traits traits)
{
    bool stalls = (traits & IS_PACKED_F32) && !is_dgemm(threat) &&
                  target_has(model->program->target, FEATURE_MFMA_STALLS_PACKED_F32);
    return MAX(threat->stalled_age, stalls ? threat->pipe_free_at + PACKED_DELAY : 0);
}

void pass_matrix_pipe(const HazardModel *model, Threat *threat, const InstFacts *facts)
{
    uint32_t issue = age_at_issue(model, threat, facts->traits);
    if ((facts->traits & IS_MFMA) && is_dgemm(threat) == ((facts->traits & IS_DGEMM) != 0)) {
        issue = MAX(issue, threat->pipe_free_at);
        threat->pipe_free_at = MIN(issue + facts->passes, OLD_ENOUGH);
    }
    threat->stalled_age = MIN(issue + facts->states, OLD_ENOUGH);
}
