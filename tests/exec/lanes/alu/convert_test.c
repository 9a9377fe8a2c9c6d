#include "tests/exec/lanes/alu/known.h"
#include "tests/exec/lanes/alu/sheet.h"

static int64_t truncated(double value, double least, double most)
{
    return isnan(value) ? 0 : (int64_t)fmin(fmax(value, least), most);
}

static int64_t normalised(double value, double least, double scale)
{
    return isnan(value) ? 0 : lrint(fmin(fmax(value, least), 1) * scale);
}

static _Float16 towards_zero(float value)
{
    Value half = {.f16 = (_Float16)value};
    if (fabsf(half.f16) > fabsf(value))
        half.u16--;
    return half.f16;
}

// Whichever neighbour is nearer, and at a tie the even one.
static uint16_t nearest_bf16(Value value)
{
    uint16_t below = value.u16s[1], rest = value.u16s[0];
    if (isnan(value.f32))
        return 0x7fc0;
    return rest > 0x8000 || (rest == 0x8000 && below % 2 == 1) ? below + 1 : below;
}

Test(exec_alu_convert, from_singles)
{
    Sheet *s = sheet_new("gfx950", SAMPLES_F32);
    EXPECT(s, "v_cvt_i32_f32 v0, v2", d.i32 = (int32_t)truncated(a.f32, INT32_MIN, INT32_MAX));
    EXPECT(s, "v_cvt_u32_f32 v0, -v2", d.u32 = (uint32_t)truncated(-a.f32, 0, UINT32_MAX));
    EXPECT(s, "v_cvt_flr_i32_f32 v0, v2",
           d.i32 = (int32_t)truncated(floorf(a.f32), INT32_MIN, INT32_MAX));
    EXPECT(s, "v_cvt_f64_f32 v[0:1], v2", d.f64 = a.f32);
    EXPECT(s, "v_cvt_f16_f32 v0, v2", d.u32 = 0; d.f16 = (_Float16)a.f32);
    EXPECT(s, "v_cvt_pk_f16_f32 v0, v2, v4", d.f16s[0] = (_Float16)a.f32;
           d.f16s[1] = (_Float16)b.f32);
    EXPECT(s, "v_cvt_pkrtz_f16_f32 v0, v2, v4", d.f16s[0] = towards_zero(a.f32);
           d.f16s[1] = towards_zero(b.f32));
    EXPECT(s, "v_cvt_pk_bf16_f32 v0, v2, v4", d.u16s[0] = nearest_bf16(a);
           d.u16s[1] = nearest_bf16(b));
    EXPECT(s, "v_cvt_pknorm_i16_f32 v0, v2, v4",
           d.i16s[0] = (int16_t)normalised(a.f32, -1, INT16_MAX);
           d.i16s[1] = (int16_t)normalised(b.f32, -1, INT16_MAX));
    EXPECT(s, "v_cvt_pknorm_u16_f32 v0, v2, v4",
           d.u16s[0] = (uint16_t)normalised(a.f32, 0, UINT16_MAX);
           d.u16s[1] = (uint16_t)normalised(b.f32, 0, UINT16_MAX));
    sheet_verify(s);
}

Test(exec_alu_convert, from_doubles_and_halves)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_F64);
    EXPECT(s, "v_cvt_f32_f64 v0, v[2:3]", d.f32 = (float)a.f64);
    EXPECT(s, "v_cvt_i32_f64 v0, v[2:3]", d.i32 = (int32_t)truncated(a.f64, INT32_MIN, INT32_MAX));
    EXPECT(s, "v_cvt_u32_f64 v0, v[2:3]", d.u32 = (uint32_t)truncated(a.f64, 0, UINT32_MAX));
    sheet_verify(s);

    s = sheet_new("gfx1030", SAMPLES_F16);
    EXPECT(s, "v_cvt_f32_f16 v0, v2", d.f32 = a.f16);
    EXPECT(s, "v_cvt_i16_f16 v0, v2", d.i16 = (int16_t)truncated(a.f16, INT16_MIN, INT16_MAX));
    EXPECT(s, "v_cvt_u16_f16 v0, v2", d.u16 = (uint16_t)truncated(a.f16, 0, UINT16_MAX));
    EXPECT(s, "v_pack_b32_f16 v0, v2, -v4 op_sel:[1,0,0]", d.f16s[0] = a.f16s[1];
           d.u16s[1] = b.u16 ^ 0x8000);
    sheet_verify(s);
}

Test(exec_alu_convert, from_integers)
{
    Sheet *s = sheet_new("gfx1030", SAMPLES_INTEGER);
    EXPECT(s, "v_cvt_f32_i32 v0, v2", d.f32 = (float)a.i32);
    EXPECT(s, "v_cvt_f32_u32 v0, v2", d.f32 = (float)a.u32);
    EXPECT(s, "v_cvt_f64_i32 v[0:1], v2", d.f64 = a.i32);
    EXPECT(s, "v_cvt_f64_u32 v[0:1], v2", d.f64 = a.u32);
    EXPECT(s, "v_cvt_f16_i16 v0, v2", d.f16 = a.i16);
    EXPECT(s, "v_cvt_f16_u16 v0, v2", d.f16 = a.u16);
    for (int byte = 0; byte < 4; byte++)
        EXPECT_FORMATTED(s, ("v_cvt_f32_ubyte%d v0, v2", byte), d.f32 = a.u8s[byte]);
    EXPECT(s, "v_cvt_pk_u16_u32 v0, v2, v4", d.u16s[0] = MIN(a.u32, UINT16_MAX);
           d.u16s[1] = MIN(b.u32, UINT16_MAX));
    EXPECT(s, "v_cvt_pk_i16_i32 v0, v2, v4",
           d.i16s[0] = (int16_t)clamped(a.i32, INT16_MIN, INT16_MAX);
           d.i16s[1] = (int16_t)clamped(b.i32, INT16_MIN, INT16_MAX));
    sheet_verify(s);
}

Test(exec_alu_convert, of_gfx1250)
{
    EXPECT_KNOWN(
        {"gfx1250", "v_sat_pk4_i4_i8 v0, v2", 0x80fd0803, 0, 0, 0x8d73, 0},
        {"gfx1250", "v_sat_pk4_u4_u8 v0, v2", 0x800f1003, 0, 0, 0xfff3, 0},
        {"gfx1250", "v_ashr_pk_i8_i32 v0, v2, v4, v6 op_sel:[0,0,0,1]", 0x1000, 0xffffffe0, 4,
         0xfe7f0000, 0},
        {"gfx1250", "v_cvt_pk_bf16_f32 v0, v2, v4", 0x3f808000, 0xc0018000, 0, 0xc0023f80, 0},
        {"gfx1250", "v_cvt_pk_bf16_f32 v0, v2, v4", 0x7f7fffff, 0xff800000, 0, 0xff807f7f,
         MODE_FP16_OVERFLOW});
}
