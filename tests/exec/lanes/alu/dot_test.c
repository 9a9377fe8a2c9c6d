#include "tests/exec/lanes/alu/bits.h"
#include "tests/exec/lanes/alu/sheet.h"

static int64_t dot(Value a, Value b, uint32_t width, bool a_is_signed, bool b_is_signed)
{
    int64_t sum = 0;
    for (uint32_t at = 0; at < 32; at += width)
        sum += (int64_t)(a_is_signed ? extended_field : low_field)(a.u32 >> at, width) *
               (int64_t)(b_is_signed ? extended_field : low_field)(b.u32 >> at, width);
    return sum;
}

Test(exec_alu_dot, integers)
{
    Sheet *s = sheet_new("gfx1030", SAMPLES_INTEGER);
    EXPECT(s, "v_dot2_i32_i16 v0, v2, v4, v6", d.u32 = dot(a, b, 16, true, true) + c.u32);
    EXPECT(s, "v_dot2_u32_u16 v0, v2, v4, v6 clamp",
           d.u32 = clamped(dot(a, b, 16, false, false) + c.u32, 0, UINT32_MAX));
    EXPECT(s, "v_dot4_i32_i8 v0, v2, v4, v6 clamp",
           d.u32 = clamped(dot(a, b, 8, true, true) + c.i32, INT32_MIN, INT32_MAX));
    EXPECT(s, "v_dot4c_i32_i8 v0, v2, v4", d.u32 += dot(a, b, 8, true, true));
    EXPECT(s, "v_dot4_u32_u8 v0, v2, v4, v6", d.u32 = dot(a, b, 8, false, false) + c.u32);
    EXPECT(s, "v_dot8_i32_i4 v0, v2, v4, v6", d.u32 = dot(a, b, 4, true, true) + c.u32);
    sheet_verify(s);

    s = sheet_new("gfx1100", SAMPLES_INTEGER);
    EXPECT(s, "v_dot4_i32_iu8 v0, v2, v4, v6 neg_lo:[1,0,0]",
           d.u32 = dot(a, b, 8, true, false) + c.u32);
    EXPECT(s, "v_dot8_i32_iu4 v0, v2, v4, v6 neg_lo:[0,1,0]",
           d.u32 = dot(a, b, 4, false, true) + c.u32);
    sheet_verify(s);
}

// Before RDNA3 the addend and the result are flushed, whatever MODE says.
static float sum_of(double low, double high, float addend)
{
    return flushed((float)(low + high + flushed(addend)));
}

static double bf16_product(uint16_t a, uint16_t b)
{
    return (double)flushed(bf16_value(a)) * flushed(bf16_value(b));
}

Test(exec_alu_dot, floats)
{
    Sheet *s = sheet_new("gfx950", SAMPLES_F16);
    s->ulps = 1;
    EXPECT(s, "v_dot2_f32_f16 v0, v2, v4, v6",
           d.f32 = sum_of((double)a.f16 * b.f16, (double)a.f16s[1] * b.f16s[1], c.f32));
    EXPECT(s, "v_dot2_f32_f16 v0, v2, v4, v6 neg_hi:[1,0,0]",
           d.f32 = sum_of((double)a.f16 * b.f16, -(double)a.f16s[1] * b.f16s[1], c.f32));
    EXPECT(s, "v_dot2c_f32_f16 v0, v2, v4",
           d.f32 = sum_of((double)a.f16 * b.f16, (double)a.f16s[1] * b.f16s[1], d.f32));
    EXPECT(s, "v_dot2_f32_bf16 v0, v2, v4, v6",
           d.f32 = sum_of(bf16_product(a.u16, b.u16), bf16_product(a.u16s[1], b.u16s[1]), c.f32));
    sheet_verify(s);
}
