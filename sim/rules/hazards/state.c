#include "sim/rules/hazards/model.h"

#include <string.h>

static void reserve(HazardState *state, uint32_t count)
{
    if (count <= state->capacity)
        return;
    state->capacity = MAX(2 * count, 4);
    state->threats = g_renew(Threat, state->threats, state->capacity);
}

void hazard_state_append(HazardState *state, Threat threat)
{
    reserve(state, state->count + 1);
    state->threats[state->count++] = threat;
}

static Threat *find_alike(const HazardState *state, const Threat *threat)
{
    for (Threat *old = state->threats; old < state->threats + state->count; old++)
        if (old->kind == threat->kind && old->first == threat->first &&
            old->registers == threat->registers && old->halves == threat->halves &&
            old->own_cure == threat->own_cure && old->uncertainty == threat->uncertainty &&
            old->vectors == threat->vectors &&
            (!threat->is_per_producer || old->producer == threat->producer))
            return old;
    return NULL;
}

// Whether that makes a difference to any rule.
static bool renew(Threat *old, Threat threat)
{
    bool is_younger = threat.age < old->age || threat.stalled_age < old->stalled_age ||
                      threat.pipe_free_at < old->pipe_free_at;
    if (threat.age <= old->age)
        old->producer = threat.producer;
    old->age = MIN(old->age, threat.age);
    old->stalled_age = MIN(old->stalled_age, threat.stalled_age);
    old->pipe_free_at = MIN(old->pipe_free_at, threat.pipe_free_at);
    return is_younger;
}

void hazard_state_add(HazardState *state, Threat threat)
{
    Threat *old = find_alike(state, &threat);
    if (old == NULL)
        hazard_state_append(state, threat);
    else
        renew(old, threat);
}

bool hazard_state_join(HazardState *into, const HazardState *from)
{
    bool changed = (from->valu_read_pairs & ~into->valu_read_pairs) != 0 ||
                   from->clause_length > into->clause_length ||
                   (from->follows_unseen_code && !into->follows_unseen_code);
    into->valu_read_pairs |= from->valu_read_pairs;
    into->clause_length = MAX(into->clause_length, from->clause_length);
    into->follows_unseen_code |= from->follows_unseen_code;
    for (uint32_t i = 0; i < from->count; i++) {
        const Threat *old = find_alike(into, &from->threats[i]);
        Threat merged = old != NULL ? *old : (Threat){0};
        if (old == NULL || renew(&merged, from->threats[i])) {
            hazard_state_add(into, from->threats[i]);
            changed = true;
        }
    }
    return changed;
}

void hazard_state_copy(HazardState *to, const HazardState *from)
{
    reserve(to, from->count);
    for (uint32_t i = 0; i < from->count; i++)
        to->threats[i] = from->threats[i];
    to->count = from->count;
    to->valu_read_pairs = from->valu_read_pairs;
    to->clause_length = from->clause_length;
    to->follows_unseen_code = from->follows_unseen_code;
}

void hazard_state_clear(HazardState *state)
{
    g_free(state->threats);
    *state = (HazardState){0};
}

void hazard_state_drop_threats(HazardState *state)
{
    state->count = 0;
    state->clause_length = 0;
}

void hazard_state_skip_unseen_code(const HazardModel *model, HazardState *state)
{
    hazard_state_drop_threats(state);
    state->follows_unseen_code = model->marks_read_pairs;
}

void hazard_state_move_marks(HazardState *to, HazardState *from)
{
    to->valu_read_pairs = from->valu_read_pairs;
    to->follows_unseen_code = from->follows_unseen_code;
    from->valu_read_pairs = 0;
    from->follows_unseen_code = false;
}

bool hazard_state_doubts_reads(const HazardState *state)
{
    for (uint32_t i = 0; i < state->count; i++)
        if (state->threats[i].uncertainty == UNCERTAIN_UNSEEN_READ)
            return true;
    return false;
}

bool hazard_state_equal(const HazardState *a, const HazardState *b)
{
    return a->count == b->count && a->valu_read_pairs == b->valu_read_pairs &&
           a->clause_length == b->clause_length &&
           a->follows_unseen_code == b->follows_unseen_code &&
           (a->count == 0 || memcmp(a->threats, b->threats, a->count * sizeof(Threat)) == 0);
}

uint32_t hazard_state_hash(const HazardState *state)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = (state->valu_read_pairs + state->clause_length) * golden_ratio;
    for (uint32_t i = 0; i < state->count; i++) {
        const Threat *threat = &state->threats[i];
        hash = (hash + (threat->producer->address << 16 | threat->kind << 8 | threat->age)) *
               golden_ratio;
    }
    return (uint32_t)(hash >> 32);
}
