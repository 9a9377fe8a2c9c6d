// Source: "Buffer Data" and the data format tables of AMD's ISA manuals, and for gfx11 and gfx12
// the measurements in AMD's rocjitsu (buffer_format.cpp).
#include "sim/exec/texel.h"

#include "isa/buffer_format.h"
#include "sim/model/float_formats.h"

#include <glib.h>
#include <math.h>

enum { SELECT_ZERO, SELECT_ONE, SELECT_X = 4, SELECT_BITS = 3 };

static const uint8_t component_bits[DATA_FORMAT_RESERVED + 1][4] = {
    [DATA_FORMAT_8] = {8},
    [DATA_FORMAT_16] = {16},
    [DATA_FORMAT_8_8] = {8, 8},
    [DATA_FORMAT_32] = {32},
    [DATA_FORMAT_16_16] = {16, 16},
    [DATA_FORMAT_10_11_11] = {11, 11, 10},
    [DATA_FORMAT_11_11_10] = {10, 11, 11},
    [DATA_FORMAT_10_10_10_2] = {2, 10, 10, 10},
    [DATA_FORMAT_2_10_10_10] = {10, 10, 10, 2},
    [DATA_FORMAT_8_8_8_8] = {8, 8, 8, 8},
    [DATA_FORMAT_32_32] = {32, 32},
    [DATA_FORMAT_16_16_16_16] = {16, 16, 16, 16},
    [DATA_FORMAT_32_32_32] = {32, 32, 32},
    [DATA_FORMAT_32_32_32_32] = {32, 32, 32, 32},
};

TexelFormat texel_format(const Target *target, uint32_t code)
{
    BufferFormat named = buffer_format(target, code);
    TexelFormat format = {.number = (uint8_t)named.number,
                          .truncates_halves = target_has(target, FEATURE_TRUNCATES_STORED_HALVES),
                          .repeats_first = target_has(target, FEATURE_STORE_REPEATS_FIRST)};
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 4 && component_bits[named.data][i] != 0; i++) {
        format.bits[i] = component_bits[named.data][i];
        format.selects |= (uint16_t)((SELECT_X + i) << i * SELECT_BITS);
        bits += format.bits[i];
    }
    format.bytes = (uint8_t)(bits / 8);
    return format;
}

void texel_select(const Target *target, TexelFormat *format, uint16_t selects, bool is_load)
{
    uint32_t components = 0;
    while (components < 4 && format->bits[components] != 0)
        components++;
    bool wraps = is_load && components > 0 && target_has(target, FEATURE_WRAPS_SELECTS);
    format->selects = 0;
    for (uint32_t shift = 0; shift < 4 * SELECT_BITS; shift += SELECT_BITS) {
        uint32_t select = selects >> shift & 7;
        if (wraps && select >= SELECT_X)
            select = SELECT_X + (select - SELECT_X) % components;
        format->selects |= (uint16_t)(select << shift);
    }
}

static uint32_t all_ones(uint32_t bits)
{
    return UINT32_MAX >> (32 - bits);
}

static bool is_integer(NumberFormat number)
{
    return number == NUMBER_FORMAT_UINT || number == NUMBER_FORMAT_SINT;
}

// The floats of 10 and 11 bits are halves without their sign and their lowest bits.
static uint32_t half_shift(uint32_t bits)
{
    return bits < 15 ? 15 - bits : 0;
}

static uint32_t register_of_float(float value, bool d16)
{
    return d16 ? f16_from_float(value) : bits_of_float(value);
}

static uint32_t unpack_component(NumberFormat number, uint32_t bits, uint32_t field, bool d16)
{
    int32_t extended = (int32_t)(field << (32 - bits)) >> (32 - bits);
    switch (number) {
    case NUMBER_FORMAT_UNORM:
        return register_of_float((float)field / (float)all_ones(bits), d16);
    case NUMBER_FORMAT_SNORM:
        return register_of_float(fmaxf((float)extended / (float)all_ones(bits - 1), -1), d16);
    case NUMBER_FORMAT_USCALED:
        return register_of_float((float)field, d16);
    case NUMBER_FORMAT_SSCALED:
        return register_of_float((float)extended, d16);
    case NUMBER_FORMAT_UINT:
        return field;
    case NUMBER_FORMAT_SINT:
        return (uint32_t)extended;
    default:
        if (bits == 32) // "D16 Instructions": this one conversion truncates
            return d16 ? f16_towards_zero(float_of_bits(field)) : field;
        return register_of_float(float_from_f16(field << half_shift(bits)), d16);
    }
}

void texel_unpack(const TexelFormat *format, bool d16, const uint32_t element[4],
                  uint32_t values[4])
{
    uint32_t choices[8] = {[SELECT_ONE] =
                               is_integer(format->number) ? 1 : register_of_float(1, d16)};
    for (uint32_t i = 0, at = 0; i < 4 && format->bits[i] != 0; at += format->bits[i++]) {
        uint32_t field = element[at / 32] >> at % 32 & all_ones(format->bits[i]);
        choices[SELECT_X + i] = unpack_component(format->number, format->bits[i], field, d16);
    }
    for (uint32_t i = 0; i < 4; i++)
        values[i] = choices[format->selects >> i * SELECT_BITS & 7];
}

// NaN becomes zero.
static uint32_t saturate(double value, double low, double high)
{
    return isnan(value) ? 0 : (uint32_t)(int64_t)fmin(fmax(value, low), high);
}

static uint32_t pack_component(const TexelFormat *format, uint32_t bits, uint32_t value, bool d16)
{
    float real = d16 ? float_from_f16(value) : float_of_bits(value);
    double most = all_ones(bits);
    double most_signed = all_ones(bits - 1);
    switch (format->number) {
    case NUMBER_FORMAT_UNORM:
        return saturate(rint(real * most), 0, most);
    case NUMBER_FORMAT_SNORM:
        return saturate(rint(real * most_signed), -most_signed, most_signed);
    case NUMBER_FORMAT_USCALED:
        return saturate(real, 0, most);
    case NUMBER_FORMAT_SSCALED:
        return saturate(real, -most_signed - 1, most_signed);
    case NUMBER_FORMAT_UINT:
        return saturate(d16 ? (uint16_t)value : value, 0, most);
    case NUMBER_FORMAT_SINT:
        return saturate(d16 ? (int16_t)value : (int32_t)value, -most_signed - 1, most_signed);
    default:
        if (bits == 32)
            return bits_of_float(real);
        if (bits == 16 && format->truncates_halves)
            return f16_towards_zero(real);
        return bits < 16 && real < 0 ? 0 : f16_from_float(real) >> half_shift(bits);
    }
}

void texel_pack(const TexelFormat *format, bool d16, const uint32_t values[4], uint32_t element[4])
{
    // A component takes the first register that a load would put it in.
    uint32_t chosen[8] = {0};
    for (uint32_t i = 4; i-- > 0;)
        chosen[format->selects >> i * SELECT_BITS & 7] = values[i];
    memset(element, 0, 4 * sizeof *element);
    for (uint32_t i = 0, at = 0; i < 4 && format->bits[i] != 0; at += format->bits[i++]) {
        uint32_t field = pack_component(format, format->bits[i], chosen[SELECT_X + i], d16);
        element[at / 32] |= (field & all_ones(format->bits[i])) << at % 32;
    }
}
