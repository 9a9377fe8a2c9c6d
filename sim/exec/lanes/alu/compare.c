// Comparisons, which have only flags for a result.
#include "sim/exec/lanes/alu/lane_function.h"

#define TEST(name, T, condition) FLAG_FUNCTION(name, none, T, T, T, 0, condition)

enum { ALL_ORDERED = COMPARE_LESS | COMPARE_EQUAL | COMPARE_GREATER };

TEST(never, u32, false)
TEST(always, u32, true)

// By CompareOutcome bits.
#define INTEGER_TESTS(T, table)                                                                \
    TEST(less_##T, T, a < b)                                                                   \
    TEST(equal_##T, T, a == b)                                                                 \
    TEST(at_most_##T, T, a <= b)                                                               \
    TEST(greater_##T, T, a > b)                                                                \
    TEST(unequal_##T, T, a != b)                                                               \
    TEST(at_least_##T, T, a >= b)                                                              \
    static LaneFunction *const table[] = {never,       less_##T,    equal_##T,    at_most_##T, \
                                          greater_##T, unequal_##T, at_least_##T, always};

INTEGER_TESTS(u32, U32_TESTS)
INTEGER_TESTS(i32, I32_TESTS)
INTEGER_TESTS(u64, U64_TESTS)
INTEGER_TESTS(i64, I64_TESTS)

#define FLOAT_OUTCOME(a, b)                                                      \
    ((all_if((a) < (b)) & COMPARE_LESS) | (all_if((a) == (b)) & COMPARE_EQUAL) | \
     (all_if((a) > (b)) & COMPARE_GREATER) | (all_if(isunordered(a, b)) & COMPARE_UNORDERED))

TEST(compare_f32, f32, (FLOAT_OUTCOME(a, b) & fixed.control) != 0)
TEST(compare_f64, f64, (FLOAT_OUTCOME(a, b) & fixed.control) != 0)

// The bit of v_cmp_class's mask: the two NaNs, then from negative infinity up to positive.
static inline uint32_t class_of(uint32_t bits, int32_t least_normal, int32_t infinity)
{
    int32_t magnitude = (int32_t)(bits & ~SIGN_32);
    uint32_t rank = (magnitude > 0) + (magnitude >= least_normal) + (magnitude >= infinity);
    uint32_t of_number = bits & SIGN_32 ? 5 - rank : 6 + rank;
    return magnitude > infinity ? (magnitude & least_normal / 2) != 0 : of_number;
}

// The low dword of a double matters only by being zero or not.
static inline uint32_t top_of(uint64_t bits)
{
    return (uint32_t)(bits >> 32) | ((uint32_t)bits != 0);
}

TEST(class_f16, u32, (b >> class_of(a << 16, 0x04000000, 0x7c000000) & 1) != 0)
TEST(class_f32, u32, (b >> class_of(a, 0x00800000, 0x7f800000) & 1) != 0)
FLAG_FUNCTION(class_f64, none, u64, u32, u32, 0,
              (b >> class_of(top_of(a), 0x00100000, 0x7ff00000) & 1) != 0)

#define TESTS(name, A, B)                                     \
    (LaneOp)                                                  \
    {                                                         \
        TYPED(name, NONE, A, B, NONE), .traits = WRITES_FLAGS \
    }

LaneOp ON_PATH(comparison)(const Inst *inst)
{
    bool is_class = inst->op == OP_V_CMP_CLASS;
    uint32_t outcomes = inst->alu.compare & ALL_ORDERED;
    switch (inst->src[0].type) {
    case TYPE_U16:
        return TESTS(I32_TESTS[outcomes], U16, U16);
    case TYPE_I16:
        return TESTS(I32_TESTS[outcomes], I16, I16);
    case TYPE_U32:
        return TESTS(U32_TESTS[outcomes], B32, B32);
    case TYPE_I32:
        return TESTS(I32_TESTS[outcomes], B32, B32);
    case TYPE_U64:
        return TESTS(U64_TESTS[outcomes], B64, B64);
    case TYPE_I64:
        return TESTS(I64_TESTS[outcomes], B64, B64);
    case TYPE_F16:
        return is_class ? TESTS(class_f16, U16, U16) : TESTS(compare_f32, F16, F16);
    case TYPE_F32:
        return is_class ? TESTS(class_f32, B32, B32) : TESTS(compare_f32, F32, F32);
    case TYPE_F64:
        return is_class ? TESTS(class_f64, B64, B32) : TESTS(compare_f64, F64, F64);
    default:
        return (LaneOp){0};
    }
}
