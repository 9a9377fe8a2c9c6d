#include "tests/exec/lanes/alu/samples.h"

#include "tests/exec/lanes/alu/bench.h"

enum { EDGES = 16 };

// Floats also come negated. They begin: zero, the ends of the denormals and of the normals,
// infinity, a quiet and a signalling NaN.
static const uint64_t EDGE_BITS[SAMPLE_KINDS][EDGES] = {
    [SAMPLES_INTEGER] = {0, 1, 2, 15, 16, 31, 32, 63, 0xff, 0x7fff, 0x8000, 0xffff, 0x7fffff,
                         0x800000, 0x7fff7fff, 0x7fffffff},
    [SAMPLES_F16] = {0, 1, 0x3ff, 0x400, 0x7bff, 0x7c00, 0x7e01, 0x7c01, 0x3c00, 0x3c01, 0x3bff,
                     0x3800, 0x3e00, 0x4100, 0x7800, 0x1000},
    [SAMPLES_F32] = {0, 1, 0x7fffff, 0x800000, 0x7f7fffff, 0x7f800000, 0x7fc00001, 0x7f800001,
                     0x3f800000, 0x3f7fffff, 0x3f000000, 0x40200000, 0x4f000000, 0x4f800000,
                     0x477ff000, 0x33000000},
    [SAMPLES_F64] = {0, 1, 0xfffffffffffff, 0x10000000000000, 0x7fefffffffffffff,
                     0x7ff0000000000000, 0x7ff8000000000001, 0x7ff0000000000001, 0x3ff0000000000000,
                     0x3fefffffffffffff, 0x3fe0000000000000, 0x4004000000000000, 0x41e0000000000000,
                     0x41f0000000000000, 0x47effffff0000000, 0x3690000000000000},
};

static const struct {
    uint32_t bits, mantissa_bits;
} SHAPES[SAMPLE_KINDS] = {{32, 0}, {16, 10}, {32, 23}, {64, 52}};

// Twice EDGES of them.
static uint64_t edge(SampleKind kind, uint32_t index)
{
    uint64_t negation = kind == SAMPLES_INTEGER ? UINT32_MAX : 1ULL << (SHAPES[kind].bits - 1);
    return EDGE_BITS[kind][index % EDGES] ^ (index < EDGES ? 0 : negation);
}

// Between 2^-8 and 2^8, often with a short mantissa, so that sums cancel and products tie.
static uint64_t moderate_float(GRand *random, SampleKind kind)
{
    uint32_t bits = SHAPES[kind].bits, mantissa_bits = SHAPES[kind].mantissa_bits;
    uint64_t bias = lanes_below(bits - mantissa_bits - 2);
    uint64_t mantissa = random_64(random) & lanes_below(mantissa_bits);
    mantissa &= ~lanes_below(g_rand_boolean(random) ? random_below(random, mantissa_bits) : 0);
    uint64_t exponent = bias - 8 + random_below(random, 16);
    return (uint64_t)g_rand_boolean(random) << (bits - 1) | exponent << mantissa_bits | mantissa;
}

static uint64_t random_element(GRand *random, SampleKind kind)
{
    switch (random_below(random, 8)) {
    case 0:
    case 1:
        return edge(kind, random_below(random, 2 * EDGES));
    case 2:
        return (uint64_t)g_rand_int_range(random, -160, 160);
    case 3:
    case 4:
        return random_64(random);
    default:
        if (kind != SAMPLES_INTEGER)
            return moderate_float(random, kind);
        uint32_t shift = random_below(random, 32);
        return g_rand_int(random) >> shift;
    }
}

Value random_value(GRand *random, SampleKind kind)
{
    Value value = {0};
    for (uint32_t at = 0; at < 64; at += SHAPES[kind].bits)
        value.u64 |= (random_element(random, kind) & lanes_below(SHAPES[kind].bits)) << at;
    return value;
}

static void put_edge(Value *value, SampleKind kind, uint32_t index)
{
    value->u64 = (value->u64 & ~lanes_below(SHAPES[kind].bits)) | edge(kind, index);
}

void make_samples(Sample samples[SAMPLE_COUNT], SampleKind kind)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(kind);
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        Sample *sample = &samples[i];
        sample->a = random_value(random, kind);
        sample->b = i % 32 == 1 ? sample->a : random_value(random, kind);
        sample->c = random_value(random, kind);
        sample->d = random_value(random, kind);
        sample->flag = g_rand_boolean(random);
        if (i % 2 == 0) {
            put_edge(&sample->a, kind, i / 2 % (2 * EDGES));
            put_edge(&sample->b, kind, i / 2 / (2 * EDGES));
        }
    }
}
