#include "sim/monitor/undefined/doubts.h"

#include "isa/print.h"

#include <string.h>

static bool has_doubt(const WaveWatch *wave, Reg reg)
{
    return (wave->has_doubt[reg / 64] & bit_of(reg)) != 0;
}

// Lanes that the wave did not start with count as defined.
static Doubt doubt_of(const WaveWatch *wave, Reg reg)
{
    if (!is_doubtful(wave, reg))
        return (Doubt){0};
    if (has_doubt(wave, reg))
        return wave->doubts[reg];
    return (Doubt){.lanes = reg_is_vector(reg) ? wave->lanes : 1,
                   .bits = reg == REG_SCC ? 1 : POISON,
                   .origin = {NO_INST, reg}};
}

static void keep(WaveWatch *wave, Reg reg, Doubt doubt)
{
    if (doubt.lanes == 0 || doubt.bits == 0) {
        wave->registers[reg / 64].undefined &= ~bit_of(reg);
        return;
    }
    if (wave->doubts == NULL)
        wave->doubts = g_new(Doubt, REG_A0 + wave->group->launch->view->layout.agprs);
    wave->doubts[reg] = doubt;
    wave->has_doubt[reg / 64] |= bit_of(reg);
    wave->registers[reg / 64].undefined |= bit_of(reg);
}

static size_t delta_offset(const WaveWatch *wave, Reg reg)
{
    RegisterLayout layout = wave->group->launch->view->layout;
    return reg_is_vector(reg) ? REG_SCALAR_COUNT + vector_offset(layout, reg) : reg;
}

uint64_t doubtful_lanes(const WaveWatch *wave, Reg reg, uint64_t lanes, uint32_t bits)
{
    Doubt doubt = doubt_of(wave, reg);
    lanes &= doubt.bits & bits ? doubt.lanes : 0;
    if (!doubt.has_deltas || (doubt.bits & ~bits) == 0)
        return lanes;
    const uint32_t *deltas = wave->deltas + delta_offset(wave, reg);
    for (uint64_t left = lanes; left != 0; left &= left - 1)
        if ((deltas[__builtin_ctzll(left)] & bits) == 0)
            lanes &= ~(left & -left);
    return lanes;
}

void doubts_get(const WaveWatch *wave, Reg reg, uint32_t *deltas)
{
    Doubt doubt = doubt_of(wave, reg);
    uint32_t count = lane_count_of(wave, reg);
    const uint32_t *kept = doubt.has_deltas ? wave->deltas + delta_offset(wave, reg) : NULL;
    memset(deltas, 0, count * sizeof *deltas);
    for (uint64_t lanes = doubt.lanes; lanes != 0; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
        deltas[lane] = kept != NULL ? kept[lane] & doubt.bits : doubt.bits;
    }
}

Origin doubts_origin(const WaveWatch *wave, Reg reg)
{
    Origin origin = doubt_of(wave, reg).origin;
    if (origin.inst == NO_INST)
        origin.inst = wave->stride->facts->index;
    return origin;
}

void doubts_settle(WaveWatch *wave, Reg reg, uint64_t lanes, uint32_t bits)
{
    static const uint32_t none[MAX_LANES];
    Doubt doubt = doubt_of(wave, reg);
    if ((doubt.lanes & lanes) == 0 || (doubt.bits & bits) == 0)
        return;
    if ((doubt.bits & ~bits) != 0) {
        doubts_set(wave, reg, lanes, bits, none, doubt.origin);
        return;
    }
    doubt.lanes &= ~lanes;
    keep(wave, reg, doubt);
}

void doubts_set(WaveWatch *wave, Reg reg, uint64_t lanes, uint32_t bits, const uint32_t *deltas,
                Origin origin)
{
    uint32_t merged[MAX_LANES];
    doubts_get(wave, reg, merged);
    Doubt doubt = {.has_deltas = true, .origin = doubt_of(wave, reg).origin};
    uint32_t count = lane_count_of(wave, reg);
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t changed = lanes >> lane & 1 ? bits : 0;
        if (deltas[lane] & changed)
            doubt.origin = origin;
        merged[lane] = (merged[lane] & ~changed) | (deltas[lane] & changed);
        doubt.lanes |= (uint64_t)(merged[lane] != 0) << lane;
        doubt.bits |= merged[lane];
    }
    keep(wave, reg, doubt);
    if (doubt.lanes == 0)
        return;
    RegisterLayout layout = wave->group->launch->view->layout;
    if (wave->deltas == NULL)
        wave->deltas = g_new(uint32_t, delta_offset(wave, (Reg)(REG_A0 + layout.agprs)));
    memcpy(wave->deltas + delta_offset(wave, reg), merged, count * sizeof *merged);
}

static char *describe_place(const WaveWatch *wave, Origin origin)
{
    if (origin.place >= PLACE_SCRATCH)
        return g_strdup_printf("scratch offset %u", (origin.place - PLACE_SCRATCH) %
                                                        wave->group->launch->view->scratch_bytes);
    if (origin.place >= PLACE_LDS)
        return g_strdup_printf("LDS address %u", origin.place - PLACE_LDS);
    GString *text = g_string_new(NULL);
    print_registers(text, (Reg)origin.place, 1);
    return g_string_free(text, false);
}

void doubts_report(WaveWatch *wave, const Inst *inst, Origin origin, const char *effect)
{
    const Inst *reader = origin.inst != NO_INST ? code_of(wave)->of[origin.inst].inst : inst;
    Cause cause = {RULE_UNINITIALISED, SEVERITY_WARNING, inst, reader};
    Finding **slot = tally_count(&wave->group->tally, cause);
    if (slot == NULL)
        return;
    g_autofree char *who = watched_name(wave);
    g_autofree char *place = describe_place(wave, origin);
    *slot = finding_new(cause.rule, cause.severity, program_of(wave), inst,
                        "in %s, a value from %s, which was never written, %s", who, place, effect);
    if (reader != inst)
        finding_relate(*slot, program_of(wave), reader, "%s is read here", place);
}

void doubts_clear(WaveWatch *wave)
{
    g_free(wave->doubts);
    g_free(wave->deltas);
}
