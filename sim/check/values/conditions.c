#include "sim/check/values/conditions.h"

#include "sim/check/values/arithmetic.h"

#include <string.h>

enum { ALL_OUTCOMES = COMPARE_LESS | COMPARE_EQUAL | COMPARE_GREATER };

bool comparison_holds(uint32_t outcomes, uint32_t a, uint32_t b)
{
    bool is_less = outcomes & COMPARE_SIGNED ? (int32_t)a < (int32_t)b : a < b;
    return (outcomes & (a == b ? COMPARE_EQUAL : is_less ? COMPARE_LESS : COMPARE_GREATER)) != 0;
}

static bool tests_order(uint32_t outcomes)
{
    return !(outcomes & COMPARE_LESS) != !(outcomes & COMPARE_GREATER);
}

uint32_t comparison_mirrored(uint32_t outcomes)
{
    return tests_order(outcomes) ? outcomes ^ COMPARE_NOT_EQUAL : outcomes;
}

static Value compare_known(Terms *terms, uint32_t outcomes, Value a, Value b)
{
    if (is_constant(terms, a) && is_constant(terms, b))
        return comparison_holds(outcomes, term_of(terms, a).a, term_of(terms, b).a) ? VALUE_ONE
                                                                                    : VALUE_ZERO;
    uint32_t items[MAX_WORK_ITEMS];
    uint32_t scratch[MAX_WORK_ITEMS];
    const uint32_t *first = terms_items(terms, a, items);
    const uint32_t *second = terms_items(terms, b, scratch);
    for (uint32_t i = 0; i < work_items(terms); i++)
        items[i] = comparison_holds(outcomes, first[i], second[i]);
    return terms_table(terms, items);
}

// A comparison of a value that a condition picked from two constants, with a third.
static Value compare_choice(Terms *terms, uint32_t outcomes, Value condition, Value if_true,
                            Value if_false, Value constant)
{
    Value when_true = compare_known(terms, outcomes, if_true, constant);
    if (when_true == compare_known(terms, outcomes, if_false, constant))
        return when_true;
    return when_true == VALUE_ONE ? condition : condition_not(terms, condition);
}

Value condition_compare(Terms *terms, uint32_t outcomes, Value a, Value b)
{
    if (a == VALUE_UNKNOWN || b == VALUE_UNKNOWN)
        return VALUE_UNKNOWN;
    if (is_known(terms, a) && is_known(terms, b))
        return compare_known(terms, outcomes, a, b);
    if (a == b)
        return outcomes & COMPARE_EQUAL ? VALUE_ONE : VALUE_ZERO;
    if (is_constant(terms, a) || (a > b && !is_constant(terms, b)))
        return condition_compare(terms, comparison_mirrored(outcomes), b, a);
    Term term = term_of(terms, a);
    if (is_constant(terms, b) && term.kind == TERM_COMPARE)
        return compare_choice(terms, outcomes, a, VALUE_ONE, VALUE_ZERO, b);
    if (is_constant(terms, b) && term.kind == TERM_SELECT && is_constant(terms, term.b) &&
        is_constant(terms, term.c))
        return compare_choice(terms, outcomes, term.a, term.b, term.c, b);
    outcomes &= tests_order(outcomes) ? ALL_OUTCOMES | COMPARE_SIGNED : ALL_OUTCOMES;
    return terms_add(terms, TERM_COMPARE, (uint8_t)outcomes, a, b, 0);
}

Value condition_not(Terms *terms, Value condition)
{
    Term term = term_of(terms, condition);
    if (term.kind == TERM_COMPARE)
        return terms_add(terms, TERM_COMPARE, term.detail ^ ALL_OUTCOMES, term.a, term.b, 0);
    return condition_compare(terms, COMPARE_EQUAL, condition, VALUE_ZERO);
}

// unknown + offset, compared with a constant.
typedef struct {
    Value unknown;
    uint32_t offset, outcomes, constant;
} Bound;

static Bound bound_of(const Terms *terms, Term compare)
{
    Sum sum = value_as_sum(terms, compare.a);
    if (!is_constant(terms, sum.known))
        sum = (Sum){compare.a, VALUE_ZERO};
    return (Bound){sum.base, term_of(terms, sum.known).a, compare.detail,
                   term_of(terms, compare.b).a};
}

static bool all_hold(const Bound *bounds, uint32_t count, uint32_t unknown)
{
    for (const Bound *bound = bounds; bound < bounds + count; bound++)
        if (!comparison_holds(bound->outcomes, unknown + bound->offset, bound->constant))
            return false;
    return true;
}

// If any number meets all the bounds, one does at a place where a bound starts to hold.
static bool bounds_allow(const Terms *terms, const PathCondition *path, Term compare)
{
    Bound bounds[MAX_FACTS + 1] = {bound_of(terms, compare)};
    uint32_t count = 1;
    for (uint32_t i = 0; i < path->count; i++) {
        Term fact = term_of(terms, path->conditions[i]);
        if (is_constant(terms, fact.b) && bound_of(terms, fact).unknown == bounds[0].unknown)
            bounds[count++] = bound_of(terms, fact);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t starts[] = {bounds[i].constant, bounds[i].constant + 1, 0, 1U << 31};
        for (size_t k = 0; k < G_N_ELEMENTS(starts); k++)
            if (all_hold(bounds, count, starts[k] - bounds[i].offset))
                return true;
    }
    return false;
}

// Two unknowns stand in one of the five relations that these pairs show.
static bool relations_allow(const Terms *terms, const PathCondition *path, Term compare)
{
    static const uint32_t pairs[][2] = {{0, 0}, {0, 1}, {1, 0}, {0, UINT32_MAX}, {UINT32_MAX, 0}};
    for (size_t k = 0; k < G_N_ELEMENTS(pairs); k++) {
        bool fits = comparison_holds(compare.detail, pairs[k][0], pairs[k][1]);
        for (uint32_t i = 0; fits && i < path->count; i++) {
            Term fact = term_of(terms, path->conditions[i]);
            fits = fact.a != compare.a || fact.b != compare.b ||
                   comparison_holds(fact.detail, pairs[k][0], pairs[k][1]);
        }
        if (fits)
            return true;
    }
    return false;
}

static uint32_t waves_where(const Terms *terms, Value table)
{
    const uint32_t *items = terms_items(terms, table, NULL);
    uint32_t waves = 0;
    for (uint32_t wave = 0; wave < terms->waves; wave++)
        waves |= (uint32_t)(items[wave * terms->wave_size] != 0) << wave;
    return waves;
}

bool path_allows(const Terms *terms, const PathCondition *path, Value condition)
{
    Term term = term_of(terms, condition);
    if (term.kind == TERM_TABLE)
        return (path->waves & waves_where(terms, condition)) != 0;
    if (term.kind != TERM_COMPARE)
        return condition != VALUE_ZERO;
    return is_constant(terms, term.b) ? bounds_allow(terms, path, term)
                                      : relations_allow(terms, path, term);
}

static bool has_fact(const PathCondition *path, Value condition)
{
    for (uint32_t i = 0; i < path->count; i++)
        if (path->conditions[i] == condition)
            return true;
    return false;
}

void path_assume(const Terms *terms, PathCondition *path, Value condition)
{
    TermKind kind = term_of(terms, condition).kind;
    if (kind == TERM_TABLE)
        path->waves &= waves_where(terms, condition);
    if (kind != TERM_COMPARE || has_fact(path, condition))
        return;
    if (path->count == MAX_FACTS)
        memmove(path->conditions, path->conditions + 1, --path->count * sizeof(Value));
    path->conditions[path->count++] = condition;
}

void path_join(Terms *terms, PathCondition *into, const PathCondition *from)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < into->count; i++) {
        Value fact = into->conditions[i];
        if (has_fact(from, fact) || !path_allows(terms, from, condition_not(terms, fact)))
            into->conditions[kept++] = fact;
    }
    into->count = kept;
    into->waves |= from->waves;
}

void path_forget_stale(const Terms *terms, PathCondition *path, uint32_t block)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < path->count; i++)
        if (!is_stale_at(terms, path->conditions[i], block))
            path->conditions[kept++] = path->conditions[i];
    path->count = kept;
}

Value path_select(Terms *terms, const PathCondition *path, Value condition, Value a, Value b)
{
    if (a == b || !path_allows(terms, path, condition_not(terms, condition)))
        return a;
    if (!path_allows(terms, path, condition))
        return b;
    if (condition == VALUE_UNKNOWN || a == VALUE_UNKNOWN || b == VALUE_UNKNOWN)
        return VALUE_UNKNOWN;
    if (!is_known(terms, condition))
        return terms_add(terms, TERM_SELECT, 0, condition, a, b);
    Value distance = value_apply(terms, ARITHMETIC_SUBTRACT, a, b);
    return value_apply(terms, ARITHMETIC_ADD, b,
                       value_apply(terms, ARITHMETIC_MULTIPLY, distance, condition));
}
