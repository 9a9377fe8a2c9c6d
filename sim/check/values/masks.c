#include "sim/check/values/masks.h"

#include "sim/check/values/arithmetic.h"

#include <string.h>

enum { MAX_LEAVES = 6, MAX_UNFOLDED = 24 };

// Bit N of a truth table is the result when leaf K is bit K of N.
static const uint64_t leaf_tables[MAX_LEAVES] = {
    0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
    0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
};

typedef struct {
    Value leaves[MAX_LEAVES];
    Value unfolded[MAX_UNFOLDED]; // the latest first, so each stands before its operands
    uint64_t tables[MAX_UNFOLDED];
    uint32_t leaf_count, unfolded_count;
} MaskExpression;

static uint32_t place_of(const Value *values, uint32_t count, Value value)
{
    uint32_t place = 0;
    while (place < count && values[place] != value)
        place++;
    return place;
}

static bool is_new_leaf(const MaskExpression *expression, Value value)
{
    return value != VALUE_ZERO && value != VALUE_ALL_ONES &&
           place_of(expression->leaves, expression->leaf_count, value) == expression->leaf_count;
}

static void add_leaf(MaskExpression *expression, Value value)
{
    if (is_new_leaf(expression, value))
        expression->leaves[expression->leaf_count++] = value;
}

// Replaces the latest leaf that is a bitwise operation by its operands, if there is room.
static bool unfold(const Terms *terms, MaskExpression *expression)
{
    Value *latest = NULL;
    for (Value *leaf = expression->leaves; leaf < expression->leaves + expression->leaf_count;
         leaf++) {
        Term term = term_of(terms, *leaf);
        if (term.kind == TERM_OPERATION && term.detail <= ARITHMETIC_XOR &&
            (latest == NULL || *leaf > *latest))
            latest = leaf;
    }
    if (latest == NULL || expression->unfolded_count == MAX_UNFOLDED)
        return false;
    Term term = term_of(terms, *latest);
    uint32_t added = is_new_leaf(expression, term.a) + is_new_leaf(expression, term.b);
    if (expression->leaf_count - 1 + added > MAX_LEAVES)
        return false;
    expression->unfolded[expression->unfolded_count++] = *latest;
    *latest = expression->leaves[--expression->leaf_count];
    add_leaf(expression, term.a);
    add_leaf(expression, term.b);
    return true;
}

static uint64_t table_of(const MaskExpression *expression, Value value)
{
    if (value == VALUE_ZERO || value == VALUE_ALL_ONES)
        return value == VALUE_ZERO ? 0 : UINT64_MAX;
    uint32_t leaf = place_of(expression->leaves, expression->leaf_count, value);
    if (leaf < expression->leaf_count)
        return leaf_tables[leaf];
    return expression->tables[place_of(expression->unfolded, expression->unfolded_count, value)];
}

static MaskExpression formula_of(const Terms *terms, Value a, Value b)
{
    MaskExpression expression = {0};
    add_leaf(&expression, a);
    add_leaf(&expression, b);
    for (bool goes_on = true; goes_on;)
        goes_on = unfold(terms, &expression);
    for (uint32_t i = expression.unfolded_count; i-- > 0;) {
        Term term = term_of(terms, expression.unfolded[i]);
        uint64_t first = table_of(&expression, term.a);
        uint64_t second = table_of(&expression, term.b);
        expression.tables[i] = term.detail == ARITHMETIC_AND  ? first & second
                               : term.detail == ARITHMETIC_OR ? first | second
                                                              : first ^ second;
    }
    return expression;
}

static Value simplest_equal(const Terms *terms, Value value)
{
    MaskExpression expression = formula_of(terms, value, VALUE_ZERO);
    uint64_t table = table_of(&expression, value);
    if (table == 0 || table == UINT64_MAX)
        return table == 0 ? VALUE_ZERO : VALUE_ALL_ONES;
    for (uint32_t i = 0; i < expression.leaf_count; i++)
        if (leaf_tables[i] == table)
            return expression.leaves[i];
    uint32_t oldest = expression.unfolded_count - 1;
    while (expression.tables[oldest] != table)
        oldest--;
    return expression.unfolded[oldest];
}

Value mask_simplify(Terms *terms, Value value)
{
    if (*alias_of(terms, value) == 0)
        *alias_of(terms, value) = simplest_equal(terms, value);
    return *alias_of(terms, value);
}

// The rows of the truth table that each bit of a dword can be in, given the leaves that are known.
static void find_rows(const Terms *terms, const MaskExpression *expression, uint32_t wave,
                      uint64_t rows[32])
{
    for (uint32_t bit = 0; bit < 32; bit++)
        rows[bit] = UINT64_MAX;
    for (uint32_t i = 0; i < expression->leaf_count; i++) {
        Value leaf = expression->leaves[i];
        if (!is_known(terms, leaf))
            continue;
        uint32_t bits = is_constant(terms, leaf)
                            ? term_of(terms, leaf).a
                            : terms_items(terms, leaf, NULL)[wave * terms->wave_size];
        for (uint32_t bit = 0; bit < 32; bit++)
            rows[bit] &= bits >> bit & 1 ? leaf_tables[i] : ~leaf_tables[i];
    }
}

// 1 unless a leaf is made from the work-item id.
static uint32_t distinct_waves(const Terms *terms, const MaskExpression *expression)
{
    for (uint32_t i = 0; i < expression->leaf_count; i++)
        if (term_of(terms, expression->leaves[i]).kind == TERM_TABLE)
            return terms->waves;
    return 1;
}

// Whether no bit is set both in a and in b, or with `inverts`, in a and not in b.
static bool never_both(const Terms *terms, Value a, Value b, bool inverts)
{
    if (a == VALUE_ZERO || b == (inverts ? VALUE_ALL_ONES : VALUE_ZERO))
        return true;
    if (a == VALUE_UNKNOWN || b == VALUE_UNKNOWN)
        return false;
    if (a == b)
        return inverts;
    MaskExpression expression = formula_of(terms, a, b);
    uint64_t second = table_of(&expression, b);
    uint64_t both = table_of(&expression, a) & (inverts ? ~second : second);
    for (uint32_t wave = 0; both != 0 && wave < distinct_waves(terms, &expression); wave++) {
        uint64_t rows[32];
        find_rows(terms, &expression, wave, rows);
        for (uint32_t bit = 0; bit < 32; bit++)
            if (both & rows[bit])
                return false;
    }
    return true;
}

bool lanes_are_disjoint(const Terms *terms, Lanes a, Lanes b)
{
    return never_both(terms, a.low, b.low, false) && never_both(terms, a.high, b.high, false);
}

bool lanes_are_within(const Terms *terms, Lanes part, Lanes whole)
{
    return never_both(terms, part.low, whole.low, true) &&
           never_both(terms, part.high, whole.high, true);
}

static void add_dword(const Terms *terms, Value mask, Value launched, uint32_t shift,
                      LaneBits bits[MAX_WAVES])
{
    LaneBits dword = {UINT32_MAX, mask == launched ? UINT32_MAX : 0};
    bool is_simple = mask == launched || mask == VALUE_UNKNOWN;
    MaskExpression expression = is_simple ? (MaskExpression){0} : formula_of(terms, mask, launched);
    for (uint32_t wave = 0; wave < terms->waves; wave++) {
        if (!is_simple && wave < distinct_waves(terms, &expression)) {
            uint64_t rows[32];
            find_rows(terms, &expression, wave, rows);
            uint64_t exists = table_of(&expression, launched);
            uint64_t is_set = table_of(&expression, mask);
            dword = (LaneBits){0};
            for (uint32_t bit = 0; bit < 32; bit++) {
                dword.may |= (uint64_t)((rows[bit] & exists & is_set) != 0) << bit;
                dword.must |= (uint64_t)((rows[bit] & exists & ~is_set) == 0) << bit;
            }
        }
        bits[wave].may |= dword.may << shift;
        bits[wave].must |= dword.must << shift;
    }
}

void lanes_as_bits(const Terms *terms, Lanes lanes, Lanes launched, LaneBits bits[MAX_WAVES])
{
    memset(bits, 0, terms->waves * sizeof *bits);
    add_dword(terms, lanes.low, launched.low, 0, bits);
    if (terms->wave_size == 64)
        add_dword(terms, lanes.high, launched.high, 32, bits);
}

Value mask_of_lanes(Terms *terms, Value condition, uint32_t dword)
{
    if (!is_known(terms, condition))
        return VALUE_UNKNOWN;
    uint32_t scratch[MAX_WORK_ITEMS];
    uint32_t masks[MAX_WORK_ITEMS];
    const uint32_t *holds = terms_items(terms, condition, scratch);
    for (uint32_t first = 0; first < work_items(terms); first += terms->wave_size) {
        uint32_t mask = 0;
        for (uint32_t bit = 0; bit < 32; bit++)
            mask |= holds[first + 32 * dword + bit] << bit;
        for (uint32_t lane = 0; lane < terms->wave_size; lane++)
            masks[first + lane] = mask;
    }
    return terms_table(terms, masks);
}

Value lanes_of_mask(Terms *terms, Lanes mask, Lanes launched)
{
    LaneBits bits[MAX_WAVES];
    uint32_t holds[MAX_WORK_ITEMS];
    lanes_as_bits(terms, mask, launched, bits);
    for (uint32_t i = 0; i < work_items(terms); i++) {
        LaneBits wave = bits[i / terms->wave_size];
        if (wave.may != wave.must)
            return VALUE_UNKNOWN;
        holds[i] = wave.must >> i % terms->wave_size & 1;
    }
    return terms_table(terms, holds);
}
