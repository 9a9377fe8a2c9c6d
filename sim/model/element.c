#include "sim/model/element.h"

#include "sim/model/float_formats.h"

static const struct {
    uint8_t size;
    FloatFormat narrow; // for the floats that are narrower than f32
} types[ELEMENT_TYPE_COUNT] = {
    [ELEMENT_U8] = {.size = 1},
    [ELEMENT_I8] = {.size = 1},
    [ELEMENT_U16] = {.size = 2},
    [ELEMENT_I16] = {.size = 2},
    [ELEMENT_U32] = {.size = 4},
    [ELEMENT_I32] = {.size = 4},
    [ELEMENT_U64] = {.size = 8},
    [ELEMENT_I64] = {.size = 8},
    [ELEMENT_F16] = {2, FLOAT_F16},
    [ELEMENT_BF16] = {2, FLOAT_BF16},
    [ELEMENT_F32] = {.size = 4},
    [ELEMENT_F64] = {.size = 8},
    [ELEMENT_FP8] = {1, FLOAT_FP8},
    [ELEMENT_BF8] = {1, FLOAT_BF8},
    [ELEMENT_FP8_FNUZ] = {1, FLOAT_FP8_FNUZ},
    [ELEMENT_BF8_FNUZ] = {1, FLOAT_BF8_FNUZ},
};

const char *element_name(ElementType type)
{
    static const char *const names[ELEMENT_TYPE_COUNT] = {ELEMENT_TYPE_NAMES};
    return names[type];
}

uint32_t element_size(ElementType type)
{
    return types[type].size;
}

long double element_value(ElementType type, uint64_t bits)
{
    uint32_t unused = 64 - 8 * element_size(type);
    if (type == ELEMENT_F64)
        return double_of_bits(bits);
    if (type == ELEMENT_F32)
        return float_of_bits((uint32_t)bits);
    if (element_is_float(type))
        return float_decode(types[type].narrow, (uint32_t)bits);
    if (element_is_signed(type))
        return (int64_t)(bits << unused) >> unused;
    return bits << unused >> unused;
}

uint64_t element_from_float(ElementType type, double value)
{
    if (type == ELEMENT_F64)
        return bits_of_double(value);
    if (type == ELEMENT_F32)
        return bits_of_float((float)value);
    return float_encode(types[type].narrow, value, ROUND_NEAREST_EVEN);
}
