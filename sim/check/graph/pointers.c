#include "sim/check/graph/pointers.h"

#include <string.h>

enum { FIRST_CALLEE_SAVED = REG_S0 + 32 };

static size_t set_size(const PointerSet *set)
{
    return offsetof(PointerSet, values) + set->count * sizeof set->values[0];
}

static guint set_hash(gconstpointer data)
{
    const PointerSet *set = data;
    guint hash = set->pointee;
    for (uint32_t i = 0; i < set->count; i++)
        hash = hash * 31 + set->values[i];
    return hash;
}

static gboolean set_equal(gconstpointer a, gconstpointer b)
{
    return set_size(a) == set_size(b) && memcmp(a, b, set_size(a)) == 0;
}

GHashTable *pointer_sets_new(void)
{
    return g_hash_table_new_full(set_hash, set_equal, g_free, NULL);
}

static const PointerSet *intern(GHashTable *sets, const PointerSet *set)
{
    if (set->pointee == POINTEE_UNKNOWN)
        return NULL;
    PointerSet *known = g_hash_table_lookup(sets, set);
    if (known == NULL) {
        known = g_memdup2(set, sizeof *set);
        g_hash_table_add(sets, known);
    }
    return known;
}

static void insert(PointerSet *set, uint32_t value)
{
    if (set->pointee == POINTEE_COMPUTED)
        return;
    uint32_t place = 0;
    while (place < set->count && set->values[place] < value)
        place++;
    if (place < set->count && set->values[place] == value)
        return;
    if (set->count >= (set->pointee == POINTEE_CODE ? MAX_CODE_ADDRESSES : MAX_NUMBERS)) {
        set->pointee = set->pointee == POINTEE_CODE ? POINTEE_COMPUTED : POINTEE_UNKNOWN;
        set->count = 0;
        return;
    }
    memmove(&set->values[place + 1], &set->values[place], (set->count++ - place) * sizeof value);
    set->values[place] = value;
}

static const PointerSet *single(GHashTable *sets, Pointee pointee, uint32_t value)
{
    return intern(sets, &(PointerSet){pointee, 1, {value}});
}

static bool derives_from_code(const PointerSet *set)
{
    return set != NULL && (set->pointee == POINTEE_CODE || set->pointee == POINTEE_COMPUTED);
}

static const PointerSet *computed(GHashTable *sets)
{
    return intern(sets, &(PointerSet){.pointee = POINTEE_COMPUTED});
}

static const PointerSet *unite(GHashTable *sets, const PointerSet *a, const PointerSet *b)
{
    if (a == b)
        return a;
    if (a == NULL || b == NULL || a->pointee != b->pointee)
        return derives_from_code(a) && derives_from_code(b) ? computed(sets) : NULL;
    PointerSet both = *a;
    for (uint32_t i = 0; i < b->count; i++)
        insert(&both, b->values[i]);
    return intern(sets, &both);
}

static const PointerSet *operand_set(GHashTable *sets, const Pointers *pointers,
                                     const Operand *operand)
{
    if (operand->kind == OPERAND_CONSTANT)
        return single(sets, POINTEE_NUMBER, (uint32_t)operand->value);
    return operand_is_scalar_register(operand) ? pointers->of[operand->reg] : NULL;
}

static uint32_t compute(const Inst *inst, uint32_t a, uint32_t b)
{
    switch (inst->op) {
    case OP_S_SUB_CO_U32:
    case OP_S_SUB_CO_I32:
    case OP_S_SUB_NC_U64:
        return a - b;
    case OP_S_ABS_I32:
        return (int32_t)a < 0 ? -a : a;
    case OP_S_CMP: {
        bool is_less = inst->src[0].type == TYPE_I32 ? (int32_t)a < (int32_t)b : a < b;
        CompareOutcome outcome = a == b ? COMPARE_EQUAL : is_less ? COMPARE_LESS : COMPARE_GREATER;
        return (inst->alu.compare & outcome) != 0;
    }
    default:
        return a + b;
    }
}

static bool is_number(const PointerSet *set)
{
    return set != NULL && set->pointee == POINTEE_NUMBER;
}

// Of two numbers, or of an address and a number.
static const PointerSet *combine(GHashTable *sets, const Inst *inst, const PointerSet *a,
                                 const PointerSet *b)
{
    if (a == NULL || b == NULL || !(is_number(a) || is_number(b)) ||
        MAX(a->pointee, b->pointee) > POINTEE_CODE)
        return derives_from_code(a) != derives_from_code(b) ? computed(sets) : NULL;
    PointerSet result = {.pointee = MAX(a->pointee, b->pointee)};
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            insert(&result, compute(inst, a->values[i], b->values[j]));
    return intern(sets, &result);
}

// What the instruction leaves in its first destination, or for a comparison in SCC.
static const PointerSet *result_of(GHashTable *sets, const Pointers *pointers, const Inst *inst)
{
    if (inst->op == OP_S_GETPC_B64 || inst->op == OP_S_CALL_B64 || inst->op == OP_S_SWAPPC_B64)
        return single(sets, POINTEE_CODE, (uint32_t)(inst->address + inst->size));
    // A function that calls others keeps its own return address in the lanes of a VGPR.
    if (inst->op == OP_V_READLANE_B32)
        return single(sets, POINTEE_CALLER, spill_slot(inst));
    if (inst->unit == UNIT_SMEM) {
        const PointerSet *base = operand_set(sets, pointers, &inst->src[SRC_BASE]);
        bool is_table = inst->op == OP_LOAD && base != NULL && base->pointee == POINTEE_CODE &&
                        inst->src[SRC_SOFFSET].kind != OPERAND_REGISTER;
        return is_table ? single(sets, POINTEE_SYMBOL, 0) : NULL;
    }
    if (inst->unit != UNIT_SALU)
        return NULL;
    const PointerSet *a = operand_set(sets, pointers, &inst->src[0]);
    const PointerSet *b = operand_set(sets, pointers, &inst->src[1]);
    switch (inst->op) {
    case OP_S_MOV_B32:
    case OP_S_MOV_B64:
        return a;
    case OP_S_CSELECT_B32:
    case OP_S_CSELECT_B64:
        return unite(sets, a, b);
    case OP_S_CMOV_B32:
    case OP_S_CMOV_B64:
        return unite(sets, a, operand_set(sets, pointers, &inst->dst[0]));
    case OP_S_ABS_I32:
        return combine(sets, inst, a, a);
    case OP_S_CMP: {
        bool is_integer = inst->src[0].type == TYPE_I32 || inst->src[0].type == TYPE_U32;
        return is_integer && is_number(a) && is_number(b) ? combine(sets, inst, a, b) : NULL;
    }
    case OP_S_ADD_CO_U32:
    case OP_S_ADD_CO_I32:
    case OP_S_ADD_NC_U64:
    case OP_S_SUB_CO_U32:
    case OP_S_SUB_CO_I32:
    case OP_S_SUB_NC_U64:
        return combine(sets, inst, a, b);
    default:
        return NULL;
    }
}

void pointers_at_entry(GHashTable *sets, Pointers *pointers)
{
    *pointers = (Pointers){0};
    pointers->of[REG_RETURN_ADDRESS] = single(sets, POINTEE_CALLER, 0);
}

// Addresses have 48 bits, so this clears SCC. Hand-written code relies on that.
static bool carries_into_address(const Pointers *pointers, const Inst *inst)
{
    Reg high = inst->src[0].reg;
    return inst->op == OP_S_ADD_CO_CI_U32 && operand_is_scalar_register(&inst->src[0]) &&
           inst->src[1].kind == OPERAND_CONSTANT && inst->src[1].value == 0 && high % 2 == 1 &&
           pointers->of[high - 1] != NULL && pointers->of[high - 1]->pointee == POINTEE_CODE;
}

void pointers_step(GHashTable *sets, Pointers *pointers, const Inst *inst)
{
    const PointerSet *result = result_of(sets, pointers, inst);
    bool clears_scc = carries_into_address(pointers, inst);
    if ((inst->flags & INST_INDEXED) && inst->unit == UNIT_SALU)
        *pointers = (Pointers){0};
    for (uint32_t i = 0; i < inst->write_count; i++)
        for (uint32_t k = 0; k < inst->writes[i].count; k++)
            if (inst->writes[i].first + k < REG_SCALAR_COUNT)
                pointers->of[inst->writes[i].first + k] = NULL;
    if (clears_scc)
        pointers->of[REG_SCC] = single(sets, POINTEE_NUMBER, 0);
    else if (inst->op == OP_S_CMP)
        pointers->of[REG_SCC] = result;
    else if (operand_is_scalar_register(&inst->dst[0]) && inst->dst[0].reg != REG_NULL)
        pointers->of[inst->dst[0].reg] = result;
}

void pointers_after_call(Pointers *pointers)
{
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++)
        if (reg < FIRST_CALLEE_SAVED || reg >= REG_VCC_LO || is_number(pointers->of[reg]))
            pointers->of[reg] = NULL;
}

bool pointers_join(GHashTable *sets, Pointers *into, const Pointers *from)
{
    bool changed = false;
    for (uint32_t reg = 0; reg < REG_SCALAR_COUNT; reg++) {
        const PointerSet *both = unite(sets, into->of[reg], from->of[reg]);
        changed |= both != into->of[reg];
        into->of[reg] = both;
    }
    return changed;
}

bool pointers_allow(const Pointers *pointers, const Inst *branch, bool taken)
{
    const PointerSet *scc = pointers->of[REG_SCC];
    bool tests_scc = branch->op == OP_S_CBRANCH_SCC0 || branch->op == OP_S_CBRANCH_SCC1;
    if (!tests_scc || scc == NULL || scc->count > 1)
        return true;
    return taken == (scc->values[0] == (branch->op == OP_S_CBRANCH_SCC1));
}
