// Instructions beside what the host says that they do, tried on many samples.
//
// An instruction has its destination d in v[0:1], its sources a, b and c in v[2:3], v[4:5] and
// v[6:7], and its flag in VCC. One with a scalar result has them in s0 to s7 and SCC. It runs in
// each wave size of the target, with every lane and with some; text is written for wave64.
#pragma once

#include "tests/exec/lanes/alu/bench.h"
#include "tests/exec/lanes/alu/samples.h"

#include <criterion/criterion.h>
#include <math.h>

typedef struct {
    const char *mcpu;
    // These two hold for the lines that are added from here on.
    uint32_t mode;
    uint32_t ulps; // how far a float may be off. Any NaN matches any other
    Sample samples[SAMPLE_COUNT];
    GPtrArray *lines;
} Sheet;

Sheet *sheet_new(const char *mcpu, SampleKind kind);

// Gives a copy of the samples, in which to put what the instruction leaves.
Sample *sheet_add(Sheet *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Runs all the lines, and frees the sheet.
void sheet_verify(Sheet *sheet);

#define UNPARENTHESISED(...) __VA_ARGS__

// The statements may read a, b, c, d and flag, and change the last two. `text` is in parentheses,
// and is formatted as by printf.
#define EXPECT_FORMATTED(sheet, text, ...)                                                  \
    for (Sample *want = sheet_add(sheet, UNPARENTHESISED text), *end = want + SAMPLE_COUNT; \
         want < end; want++) {                                                              \
        G_GNUC_UNUSED Value a = want->a, b = want->b, c = want->c, d = want->d;             \
        uint32_t flag = want->flag;                                                         \
        __VA_ARGS__;                                                                        \
        want->d = d;                                                                        \
        want->flag = flag;                                                                  \
    }

#define EXPECT(sheet, text, ...) EXPECT_FORMATTED(sheet, ("%s", text), __VA_ARGS__)

// With h as 0 and then as 1.
#define EXPECT_HALVES(sheet, text, ...) EXPECT(sheet, text, for (int h = 0; h < 2; h++) __VA_ARGS__)

static inline int64_t clamped(int64_t value, int64_t least, int64_t most)
{
    return CLAMP(value, least, most);
}

static inline float flushed(float value)
{
    return fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value;
}

static inline float bf16_value(uint16_t bits)
{
    return (Value){.u32 = (uint32_t)bits << 16}.f32;
}

// Rounds once, to nearest even.
static inline uint16_t bf16_bits(long double value)
{
    int place = isfinite(value) && value != 0 ? MAX(ilogbl(value), -126) - 7 : 0;
    return (Value){.f32 = (float)ldexpl(rintl(ldexpl(value, -place)), place)}.u16s[1];
}
