#include "sim/check/values/registers.h"

#include "sim/check/values/arithmetic.h"

#include <string.h>

// Of amd_queue_t.group_segment_aperture_base_hi, in the HSA runtime's amd_hsa_queue.h.
enum { QUEUE_APERTURE_OFFSET = 0x40 };
enum { PACKED_ID_BITS = 10 };

uint32_t stated_group_size(const Function *function)
{
    const uint32_t *block = function->required_block;
    uint64_t size = block[0] != 0 ? (uint64_t)block[0] * MAX(block[1], 1) * MAX(block[2], 1)
                                  : function->max_block_size;
    return (uint32_t)MIN(size, MAX_WORK_ITEMS);
}

static Value entry_value(Terms *terms, Reg reg)
{
    return terms_symbol(terms, SYMBOL_ENTRY, 0, reg, 0);
}

void valuation_init(Valuation *valuation, const Function *function, bool follows_vectors,
                    bool follows_work_items)
{
    uint32_t stated = stated_group_size(function);
    uint32_t wave_size = function->wave_size;
    Terms *terms =
        terms_new(wave_size, ((stated != 0 ? stated : MAX_WORK_ITEMS) + wave_size - 1) / wave_size);
    *valuation = (Valuation){
        .terms = terms,
        .function = function,
        .launched = {entry_value(terms, REG_EXEC_LO),
                     wave_size == 64 ? entry_value(terms, REG_EXEC_HI) : VALUE_ZERO},
        .follows_vectors = follows_vectors,
        .knows_work_items = follows_work_items,
        .knows_group_size = stated != 0,
    };
}

void valuation_clear(Valuation *valuation)
{
    g_clear_pointer(&valuation->terms, terms_free);
}

static const Parameter *aperture_parameter(const Function *function)
{
    for (uint32_t i = 0; function->parameters != NULL && i < function->parameters->len; i++) {
        const Parameter *parameter = &g_array_index(function->parameters, Parameter, i);
        if (g_strcmp0(parameter->value_kind, "hidden_shared_base") == 0)
            return parameter;
    }
    return NULL;
}

bool loads_aperture(const Target *target, const Function *function)
{
    return target_in(target, FAMILIES(GFX7, GFX8)) &&
           ((function->descriptor.user_sgprs & USER_SGPR_QUEUE_POINTER) ||
            aperture_parameter(function) != NULL);
}

// The address of a member of what a user SGPR points to.
static Value place_behind(const Valuation *valuation, UserSgpr pointer, uint32_t offset)
{
    uint32_t enabled = valuation->function->descriptor.user_sgprs;
    if (!(enabled & pointer))
        return VALUE_UNKNOWN;
    uint32_t before = enabled & (pointer - 1);
    Reg reg =
        (Reg)(2 * __builtin_popcount(before) + (before & USER_SGPR_SCRATCH_DESCRIPTOR ? 2 : 0));
    return value_add(valuation->terms, entry_value(valuation->terms, reg), offset);
}

// Without a required shape, only a kernel that asks for no other id is taken to be one-dimensional.
static void set_work_item_ids(const Valuation *valuation, const Target *target,
                              Registers *registers)
{
    const Function *function = valuation->function;
    const uint32_t *block = function->required_block;
    uint32_t dimensions = function->is_kernel ? function->descriptor.workitem_id_dimensions : 1;
    if (block[0] == 0 && dimensions > 1)
        return;
    uint32_t width = block[0] != 0 ? block[0] : MAX_WORK_ITEMS;
    uint32_t height = MAX(block[1], 1);
    bool is_packed = target_has(target, FEATURE_PACKED_WORKITEM_IDS);
    uint32_t ids[3][MAX_WORK_ITEMS];
    for (uint32_t i = 0; i < work_items(valuation->terms); i++) {
        ids[1][i] = dimensions > 1 ? i / width % height : 0;
        ids[2][i] = dimensions > 2 ? i / width / height : 0;
        ids[0][i] = i % width |
                    (is_packed ? (ids[2][i] << PACKED_ID_BITS | ids[1][i]) << PACKED_ID_BITS : 0);
    }
    for (uint32_t i = 0; i < (is_packed ? 1 : MIN(dimensions, 3)); i++)
        registers->vectors[i] = terms_table(valuation->terms, ids[i]);
}

void registers_at_entry(Valuation *valuation, const Target *target, Registers *registers)
{
    *registers = (Registers){.facts.waves = UINT32_MAX >> (32 - valuation->terms->waves)};
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++)
        registers->scalars[reg] = entry_value(valuation->terms, (Reg)reg);
    if (valuation->knows_work_items)
        set_work_item_ids(valuation, target, registers);
    if (!loads_aperture(target, valuation->function))
        return;
    valuation->aperture_places[0] =
        place_behind(valuation, USER_SGPR_QUEUE_POINTER, QUEUE_APERTURE_OFFSET);
    const Parameter *parameter = aperture_parameter(valuation->function);
    if (parameter != NULL)
        valuation->aperture_places[1] =
            place_behind(valuation, USER_SGPR_KERNARG_POINTER, parameter->offset);
}

// Source: "Non-Kernel Functions" in LLVM's AMDGPUUsage, and the registers that llc 22 saves.
static bool survives_call(Reg reg)
{
    if (reg_is_vector(reg))
        return reg >= REG_V0 + 40 && (reg - REG_V0) / 8 % 2 == 1;
    if (reg < REG_VCC_LO)
        return reg >= 96 || (reg >= 32 && reg / 8 % 2 == 0);
    return reg == REG_EXEC_LO || reg == REG_EXEC_HI;
}

void registers_after_call(const Valuation *valuation, Registers *registers, uint32_t step,
                          uint32_t block)
{
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++)
        if (!survives_call((Reg)reg))
            registers->scalars[reg] =
                terms_symbol(valuation->terms, SYMBOL_RESULT, step, (Reg)reg, block + 1);
    for (uint32_t i = 0; i < VGPR_COUNT; i++)
        if (!survives_call((Reg)(REG_V0 + i)))
            registers->vectors[i] = VALUE_UNKNOWN;
}

static Value joined_value(const Valuation *valuation, uint32_t reg, uint32_t block)
{
    return terms_symbol(valuation->terms, SYMBOL_JOIN, block, (Reg)reg, block + 1);
}

bool registers_join(const Valuation *valuation, Registers *into, const Registers *from,
                    uint32_t block)
{
    bool changed = facts_join(valuation->terms, &into->facts, &from->facts) != 0;
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++) {
        Value old = into->scalars[reg];
        if (old == from->scalars[reg] || old == VALUE_APERTURE)
            continue;
        into->scalars[reg] = from->scalars[reg] == VALUE_APERTURE
                                 ? VALUE_APERTURE
                                 : joined_value(valuation, reg, block);
        changed |= into->scalars[reg] != old;
    }
    for (uint32_t i = 0; valuation->follows_vectors && i < VGPR_COUNT; i++) {
        Value old = into->vectors[i];
        if (old == from->vectors[i] || old == VALUE_APERTURE)
            continue;
        into->vectors[i] = from->vectors[i] == VALUE_APERTURE ? VALUE_APERTURE : VALUE_UNKNOWN;
        changed |= into->vectors[i] != old;
    }
    return changed;
}

uint32_t registers_distance(const Valuation *valuation, const Registers *a, const Registers *b)
{
    uint32_t distance = a->facts.count + b->facts.count + (a->facts.waves != b->facts.waves);
    for (uint32_t i = 0; i < a->facts.count; i++)
        for (uint32_t k = 0; k < b->facts.count; k++)
            distance -= a->facts.conditions[i] == b->facts.conditions[k] ? 2 : 0;
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++)
        distance += a->scalars[reg] != b->scalars[reg];
    return distance +
           (valuation->follows_vectors && memcmp(a->vectors, b->vectors, sizeof a->vectors) != 0);
}

void registers_forget_stale(const Valuation *valuation, Registers *registers, uint32_t block)
{
    facts_forget_stale(valuation->terms, &registers->facts, block);
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++)
        if (is_stale_at(valuation->terms, registers->scalars[reg], block))
            registers->scalars[reg] = joined_value(valuation, reg, block);
    for (uint32_t i = 0; valuation->follows_vectors && i < VGPR_COUNT; i++)
        if (is_stale_at(valuation->terms, registers->vectors[i], block))
            registers->vectors[i] = VALUE_UNKNOWN;
}

Lanes registers_exec(const Valuation *valuation, const Registers *registers)
{
    bool is_wide = valuation->terms->wave_size == 64;
    return (Lanes){registers->scalars[REG_EXEC_LO],
                   is_wide ? registers->scalars[REG_EXEC_HI] : VALUE_ZERO};
}

Lanes registers_active_lanes(const Valuation *valuation, const Registers *registers)
{
    Terms *terms = valuation->terms;
    Lanes exec = registers_exec(valuation, registers);
    Value any = condition_nonzero(terms, value_apply(terms, ARITHMETIC_OR, exec.low, exec.high));
    return facts_allow(terms, &registers->facts, any) ? exec : NO_LANES;
}

static Value read_vector(const Valuation *valuation, const Registers *registers, uint32_t reg)
{
    Value value = reg < REG_A0 ? registers->vectors[reg - REG_V0] : VALUE_UNKNOWN;
    Term term = term_of(valuation->terms, value);
    if (term.kind != TERM_PARTIAL)
        return value;
    Lanes exec = registers_exec(valuation, registers);
    return lanes_are_within(valuation->terms, exec, (Lanes){term.b, term.c}) ? term.a
                                                                             : VALUE_UNKNOWN;
}

Value registers_read(const Valuation *valuation, const Registers *registers, const Operand *operand,
                     uint32_t dword)
{
    if (operand->kind == OPERAND_CONSTANT)
        return terms_constant(valuation->terms, (uint32_t)(operand->value >> dword % 2 * 32));
    if (operand->kind == OPERAND_SPECIAL) {
        bool is_high = dword + 1 == operand->dwords;
        return operand->reg == SPECIAL_SHARED_BASE && is_high ? VALUE_APERTURE : VALUE_UNKNOWN;
    }
    if (operand->kind == OPERAND_NONE || operand->reg == REG_NULL)
        return VALUE_ZERO;
    uint32_t reg = operand->reg + dword;
    if (reg_is_vector(operand->reg))
        return read_vector(valuation, registers, reg);
    return reg < REG_SCALAR_COUNT ? registers->scalars[reg] : VALUE_UNKNOWN;
}
