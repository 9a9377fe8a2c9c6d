#include "sim/check/values/counting.h"

#include "sim/check/values/arithmetic.h"
#include "sim/check/values/bits.h"

enum { MAX_CASES = 1024, MAX_CHOICE_DEPTH = 2, SEARCH_DEPTH = 5 };

static Congruence as_offset(const Terms *terms, Value value)
{
    Sum sum = value_as_sum(terms, value);
    return is_constant(terms, sum.known) ? (Congruence){sum.base, term_of(terms, sum.known).a, 32}
                                         : (Congruence){value, 0, 32};
}

// The same in terms of an older anchor: that of its symbol, or in the end zero.
static Congruence look_through(const Terms *terms, Congruence congruence)
{
    Term term = term_of(terms, congruence.anchor);
    Congruence inner = term.kind == TERM_SYMBOL ? symbol_congruence(term) : (Congruence){0};
    if (inner.width == 0) {
        KnownBits bits = known_bits(terms, congruence.anchor);
        inner = (Congruence){VALUE_ZERO, bits.ones, bits_low_width(bits)};
    }
    return (Congruence){inner.anchor, inner.residue + congruence.residue,
                        MIN(inner.width, congruence.width)};
}

Congruence congruence_of_both(const Terms *terms, Value a, Value b, uint32_t block)
{
    Congruence first = as_offset(terms, a);
    Congruence second = as_offset(terms, b);
    while (first.width != 0 && second.width != 0 &&
           (first.anchor != second.anchor || is_stale_at(terms, first.anchor, block))) {
        Congruence *younger = first.anchor > second.anchor ? &first : &second;
        *younger = look_through(terms, *younger);
    }
    uint32_t agreed = (uint32_t)__builtin_ctzll((first.residue ^ second.residue) | 1ULL << 32);
    first.width = MIN(MIN(first.width, second.width), agreed);
    return first;
}

// A comparison of a value with another, seen from the first.
typedef struct {
    uint32_t outcomes;
    Value other;
} Relation;

// Whether the fact compares this value.
static bool fact_relates(const Terms *terms, Value fact, Value value, Relation *relation)
{
    Term term = term_of(terms, fact);
    *relation = term.a == value ? (Relation){term.detail, term.b}
                                : (Relation){comparison_mirrored(term.detail), term.a};
    return term.a == value || term.b == value;
}

static bool bits_allow(uint32_t outcomes, KnownBits bits, uint32_t constant)
{
    if ((outcomes & COMPARE_EQUAL) && (constant & bits.known) == bits.ones)
        return true;
    uint32_t open_sign = outcomes & COMPARE_SIGNED ? ~bits.known & 1U << 31 : 0;
    outcomes &= ~(uint32_t)COMPARE_EQUAL;
    return comparison_holds(outcomes, bits.ones | open_sign, constant) ||
           comparison_holds(outcomes, bits_most(bits) & ~open_sign, constant);
}

static bool depends_on(const Terms *terms, Value value, Value part, uint32_t depth)
{
    Term term = term_of(terms, value);
    if (value == part || depth == 0)
        return value == part;
    if (term.kind == TERM_SYMBOL)
        return depends_on(terms, symbol_congruence(term).anchor, part, depth - 1);
    return term.kind == TERM_OPERATION && (depends_on(terms, term.a, part, depth - 1) ||
                                           depends_on(terms, term.b, part, depth - 1));
}

// The value is one of so many, from anchor + residue down.
typedef struct {
    Value value;
    Congruence top;
    uint32_t count;
} ValueWindow;

static bool choices_allow(Terms *terms, const PathCondition *path, Value condition, uint32_t depth)
{
    if (!path_allows(terms, path, condition))
        return false;
    Term test = term_of(terms, condition);
    if (test.kind != TERM_COMPARE || !is_constant(terms, test.b))
        return true;
    if (!bits_allow(test.detail, known_bits(terms, test.a), term_of(terms, test.b).a))
        return false;
    Term choice = term_of(terms, test.a);
    if (choice.kind != TERM_SELECT || depth == MAX_CHOICE_DEPTH)
        return true;
    const Value guards[] = {choice.a, condition_not(terms, choice.a)};
    const Value arms[] = {choice.b, choice.c};
    for (uint32_t i = 0; i < 2; i++) {
        PathCondition given = *path;
        path_assume(terms, &given, guards[i]);
        if (path_allows(terms, path, guards[i]) &&
            choices_allow(terms, &given, condition_compare(terms, test.detail, arms[i], test.b),
                          depth + 1))
            return true;
    }
    return false;
}

// How many values the path condition leaves from the top down, or 0 if those are too many.
static uint32_t count_cases(Terms *terms, const PathCondition *path, const ValueWindow *window,
                            uint32_t sign)
{
    Congruence top = window->top;
    for (uint32_t count = 1; top.anchor == VALUE_ZERO && count <= MAX_CASES; count *= 2) {
        uint32_t bottom = top.residue - (count - 1);
        Value is_below = condition_compare(terms, COMPARE_LESS | sign, window->value,
                                           terms_constant(terms, bottom));
        if (!choices_allow(terms, path, is_below, 0))
            return count;
    }
    uint32_t fewest = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        Relation lower;
        if (!fact_relates(terms, path->conditions[i], window->value, &lower) ||
            (lower.outcomes & (COMPARE_LESS | COMPARE_SIGNED)) != sign)
            continue;
        Congruence bottom = as_offset(terms, lower.other);
        uint32_t count = top.residue - bottom.residue + ((lower.outcomes & COMPARE_EQUAL) != 0);
        if (bottom.anchor == top.anchor && count <= MAX_CASES && (fewest == 0 || count < fewest))
            fewest = count;
    }
    return fewest;
}

static bool window_allows(const Terms *terms, const ValueWindow *window, Term test)
{
    Congruence own = as_offset(terms, window->value);
    Congruence older = look_through(terms, (Congruence){own.anchor, 0, 32});
    KnownBits anchor = known_bits(terms, window->top.anchor);
    for (uint32_t i = 0; i < window->count; i++) {
        KnownBits bits = bits_add(anchor, bits_of_constant(window->top.residue - i - own.residue));
        const Pin pins[] = {
            {own.anchor, bits},
            {older.anchor, bits_add(bits, low_bits_of(-older.residue, older.width))}};
        uint32_t count = older.anchor != VALUE_ZERO ? 2 : 1;
        if (bits_allow(test.detail, known_bits_given(terms, test.a, pins, count),
                       term_of(terms, test.b).a))
            return true;
    }
    return false;
}

static bool bears_on(const Terms *terms, Value value, Term test)
{
    Value anchor = as_offset(terms, value).anchor;
    Term term = term_of(terms, anchor);
    Value older = term.kind == TERM_SYMBOL ? symbol_congruence(term).anchor : VALUE_UNKNOWN;
    return anchor != VALUE_ZERO &&
           (depends_on(terms, test.a, anchor, SEARCH_DEPTH) ||
            (older > VALUE_ZERO && depends_on(terms, test.a, older, SEARCH_DEPTH)));
}

// Whether the upper bound that one fact puts on the value leaves a case in which the test holds.
static bool bound_allows(Terms *terms, const PathCondition *path, Value fact, Value value,
                         Term test)
{
    Relation upper;
    fact_relates(terms, fact, value, &upper);
    if ((upper.outcomes & COMPARE_GREATER) || !bears_on(terms, value, test))
        return true;
    ValueWindow window = {value, as_offset(terms, upper.other), 1};
    window.top.residue -= !(upper.outcomes & COMPARE_EQUAL);
    if (upper.outcomes & COMPARE_LESS)
        window.count = count_cases(terms, path, &window, upper.outcomes & COMPARE_SIGNED);
    return window.count == 0 || window_allows(terms, &window, test);
}

bool cases_allow(Terms *terms, const PathCondition *path, Value condition)
{
    if (!choices_allow(terms, path, condition, 0))
        return false;
    Term test = term_of(terms, condition);
    if (test.kind != TERM_COMPARE || !is_constant(terms, test.b))
        return true;
    for (uint32_t i = 0; i < path->count; i++) {
        Value fact = path->conditions[i];
        if (!bound_allows(terms, path, fact, term_of(terms, fact).a, test) ||
            !bound_allows(terms, path, fact, term_of(terms, fact).b, test))
            return false;
    }
    return true;
}

void assume_counts(Terms *terms, PathCondition *path, Value test)
{
    Term term = term_of(terms, test);
    for (uint32_t i = 0;
         term.kind == TERM_COMPARE && (term.detail & COMPARE_SIGNED) && i < path->count; i++) {
        Term fact = term_of(terms, path->conditions[i]);
        bool is_least = (fact.detail & (COMPARE_SIGNED | COMPARE_NOT_EQUAL)) == COMPARE_GREATER;
        if (is_least && (fact.a == term.a || fact.a == term.b) && is_constant(terms, fact.b) &&
            term_of(terms, fact.b).a <= 1) {
            path_assume(terms, path,
                        condition_compare(terms, COMPARE_SIGNED | COMPARE_GREATER | COMPARE_EQUAL,
                                          fact.a, VALUE_ZERO));
            return;
        }
    }
}
