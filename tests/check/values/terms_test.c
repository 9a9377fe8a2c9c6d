// Builds random terms over a few unknowns, beside the numbers that the host computes for them.
#include "sim/check/values/arithmetic.h"
#include "sim/check/values/bits.h"
#include "sim/check/values/counting.h"
#include "sim/check/values/masks.h"

#include <criterion/criterion.h>

enum { UNKNOWNS = 3, WORLDS = 48, SAMPLES = 120, SEEDS = 60 };

// A value, and what it is in each world: each choice of the unknowns.
typedef struct {
    Value value;
    uint32_t in[WORLDS];
} Sample;

static uint32_t edgy_number(GRand *random)
{
    static const uint32_t edges[] = {0, 0, 1U << 31};
    return edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))] +
           (uint32_t)g_rand_int_range(random, -3, 4);
}

static uint32_t on_host(Arithmetic arithmetic, uint32_t a, uint32_t b)
{
    const uint32_t results[] = {
        [ARITHMETIC_AND] = a & b,
        [ARITHMETIC_OR] = a | b,
        [ARITHMETIC_XOR] = a ^ b,
        [ARITHMETIC_ADD] = a + b,
        [ARITHMETIC_MULTIPLY] = a * b,
        [ARITHMETIC_MIN_UNSIGNED] = MIN(a, b),
        [ARITHMETIC_MAX_UNSIGNED] = MAX(a, b),
        [ARITHMETIC_SUBTRACT] = a - b,
        [ARITHMETIC_SHIFT_LEFT] = a << (b & 31),
        [ARITHMETIC_SHIFT_RIGHT] = a >> (b & 31),
    };
    return results[arithmetic];
}

static void make_samples(Terms *terms, GRand *random, Arithmetic last, Sample *samples)
{
    for (uint32_t i = 0; i < SAMPLES; i++) {
        Sample *sample = &samples[i];
        uint32_t constant = edgy_number(random);
        bool is_constant = g_rand_int_range(random, 0, 4) == 0;
        Arithmetic arithmetic = (Arithmetic)g_rand_int_range(random, 0, (int32_t)last + 1);
        const Sample *a = &samples[g_rand_int_range(random, 0, (int32_t)MAX(i, 1))];
        const Sample *b = &samples[g_rand_int_range(random, 0, (int32_t)MAX(i, 1))];
        sample->value = i < UNKNOWNS  ? terms_symbol(terms, SYMBOL_ENTRY, 0, (Reg)i, 0)
                        : is_constant ? terms_constant(terms, constant)
                                      : value_apply(terms, arithmetic, a->value, b->value);
        for (uint32_t world = 0; world < WORLDS; world++)
            sample->in[world] = i < UNKNOWNS  ? edgy_number(random)
                                : is_constant ? constant
                                              : on_host(arithmetic, a->in[world], b->in[world]);
    }
}

static bool share_a_bit(const Sample *a, const Sample *b, uint32_t flips)
{
    uint32_t bits = 0;
    for (uint32_t world = 0; world < WORLDS; world++)
        bits |= a->in[world] & (b->in[world] ^ flips);
    return bits != 0;
}

Test(check_terms, equal_values_are_equal_numbers_and_disjoint_masks_share_no_bit)
{
    uint32_t proofs = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Terms *terms = terms_new(32, 1);
        Sample samples[SAMPLES];
        make_samples(terms, random, seed % 2 ? ARITHMETIC_XOR : ARITHMETIC_SHIFT_RIGHT, samples);
        uint32_t faults = 0;
        for (const Sample *a = samples; a < samples + SAMPLES; a++) {
            for (const Sample *b = samples; b < a; b++) {
                Lanes first = {a->value, VALUE_ZERO};
                Lanes second = {b->value, VALUE_ZERO};
                bool is_disjoint = lanes_are_disjoint(terms, first, second);
                proofs +=
                    is_disjoint && !is_constant(terms, a->value) && !is_constant(terms, b->value);
                faults += a->value == b->value && memcmp(a->in, b->in, sizeof a->in) != 0;
                faults += is_disjoint && share_a_bit(a, b, 0);
                faults += lanes_are_within(terms, first, second) && share_a_bit(a, b, UINT32_MAX);
            }
        }
        cr_expect_eq(faults, 0, "seed %u", seed);
        terms_free(terms);
    }
    cr_expect_gt(proofs, 1000);
}

Test(check_terms, known_bits_are_those_of_the_number)
{
    uint32_t known = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Terms *terms = terms_new(32, 1);
        Sample samples[SAMPLES];
        make_samples(terms, random, ARITHMETIC_SHIFT_RIGHT, samples);
        uint32_t faults = 0;
        for (const Sample *sample = samples; sample < samples + SAMPLES; sample++) {
            KnownBits bits = known_bits(terms, sample->value);
            known += bits.known != 0 && !is_constant(terms, sample->value);
            for (uint32_t world = 0; world < WORLDS; world++)
                faults += (sample->in[world] & bits.known) != bits.ones;
        }
        cr_expect_eq(faults, 0, "seed %u", seed);
        terms_free(terms);
    }
    cr_expect_gt(known, 500);
}

// A loop has just left with i + low < n <= i + high, where i is a multiple of 8.
Test(check_terms, a_counter_rules_out_just_the_tails_that_no_bound_leads_to)
{
    Terms *terms = terms_new(32, 1);
    Value bound = terms_symbol(terms, SYMBOL_ENTRY, 0, 0, 0);
    Value counter = terms_join_symbol(terms, 1, 1, (Congruence){VALUE_ZERO, 0, 3});
    for (uint32_t choice = 0; choice < 8 * 4 * 4 * 3; choice++) {
        uint32_t low = choice % 8;
        uint32_t high = low + 1 + choice / 8 % 4;
        uint32_t addend = choice / 32 % 4;
        uint32_t shift = choice / 128;
        PathCondition path = {.waves = 1};
        path_assume(terms, &path,
                    condition_compare(terms, COMPARE_LESS | COMPARE_SIGNED,
                                      value_add(terms, counter, low), bound));
        path_assume(terms, &path,
                    condition_compare(terms, COMPARE_LESS | COMPARE_EQUAL | COMPARE_SIGNED, bound,
                                      value_add(terms, counter, high)));
        Value trips = value_apply(terms, ARITHMETIC_SHIFT_RIGHT, value_add(terms, bound, addend),
                                  terms_constant(terms, shift));
        Value parity = value_apply(terms, ARITHMETIC_AND, trips, VALUE_ONE);
        for (uint32_t tail = 0; tail < 2; tail++) {
            bool happens = false;
            for (uint32_t n = low + 1; n <= high; n++)
                happens |= ((n + addend) >> shift & 1) == tail;
            Value test =
                condition_compare(terms, COMPARE_EQUAL, parity, terms_constant(terms, tail));
            cr_expect_eq(cases_allow(terms, &path, test), happens, "choice %u", choice);
        }
    }
    terms_free(terms);
}

static bool holds_on_host(uint32_t outcomes, uint32_t a, uint32_t b)
{
    int64_t difference =
        outcomes & COMPARE_SIGNED ? (int64_t)(int32_t)a - (int32_t)b : (int64_t)a - b;
    return (outcomes & (difference < 0   ? COMPARE_LESS
                        : difference > 0 ? COMPARE_GREATER
                                         : COMPARE_EQUAL)) != 0;
}

Test(check_terms, path_never_rule_out_the_way_that_a_branch_really_goes)
{
    uint32_t decided = 0;
    for (uint32_t seed = 0; seed < 10 * SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Terms *terms = terms_new(32, 1);
        Sample samples[SAMPLES];
        make_samples(terms, random, ARITHMETIC_SHIFT_RIGHT, samples);
        PathCondition path = {.waves = 1};
        bool is_sound = true;
        for (uint32_t i = 0; i < 4 * MAX_FACTS; i++) {
            const Sample *a = &samples[g_rand_int_range(random, 0, SAMPLES / 8)];
            const Sample *b = &samples[g_rand_int_range(random, 0, SAMPLES / 8)];
            uint32_t outcomes =
                (uint32_t)g_rand_int_range(random, 1, 7) | (i % 2 ? COMPARE_SIGNED : 0);
            Value condition = condition_compare(terms, outcomes, a->value, b->value);
            if (!holds_on_host(outcomes, a->in[0], b->in[0]))
                condition = condition_not(terms, condition);
            is_sound &= cases_allow(terms, &path, condition);
            decided += !is_constant(terms, condition) &&
                       !path_allows(terms, &path, condition_not(terms, condition));
            path_assume(terms, &path, condition);
        }
        cr_expect(is_sound, "seed %u", seed);
        terms_free(terms);
    }
    cr_expect_gt(decided, 1000);
}
