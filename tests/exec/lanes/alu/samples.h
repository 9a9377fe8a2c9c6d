// Operand values for tests: the edges of each type, values close to one another, and random bits.
#pragma once

#include <glib.h>
#include <stdint.h>

// A pair of registers in one lane.
typedef union {
    uint64_t u64;
    int64_t i64;
    double f64;
    uint32_t u32, u32s[2];
    int32_t i32;
    float f32, f32s[2];
    uint16_t u16, u16s[4];
    int16_t i16, i16s[4];
    _Float16 f16, f16s[4];
    uint8_t u8s[8];
    int8_t i8s[8];
} Value;

typedef enum { SAMPLES_INTEGER, SAMPLES_F16, SAMPLES_F32, SAMPLES_F64, SAMPLE_KINDS } SampleKind;

typedef struct {
    Value a, b, c, d;
    uint32_t flag;
} Sample;

enum { SAMPLE_COUNT = 2048 };

Value random_value(GRand *random, SampleKind kind);

// Among them, a and b have every pair of edges.
void make_samples(Sample samples[SAMPLE_COUNT], SampleKind kind);
