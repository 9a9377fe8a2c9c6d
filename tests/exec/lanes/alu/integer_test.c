#include "tests/exec/lanes/alu/known.h"
#include "tests/exec/lanes/alu/sheet.h"

static int64_t to_u32(int64_t value)
{
    return clamped(value, 0, UINT32_MAX);
}

static int64_t to_i32(int64_t value)
{
    return clamped(value, INT32_MIN, INT32_MAX);
}

static int64_t to_u16(int64_t value)
{
    return clamped(value, 0, UINT16_MAX);
}

static int64_t to_i16(int64_t value)
{
    return clamped(value, INT16_MIN, INT16_MAX);
}

static int64_t u24(Value value)
{
    return value.u32 % 0x1000000;
}

static int64_t i24(Value value)
{
    return u24(value) < 0x800000 ? u24(value) : u24(value) - 0x1000000;
}

// The low dword of an exact sum, and whether there was more.
#define CARRIED(sum)       \
    int64_t exact = (sum); \
    d.u32 = exact;         \
    flag = exact != d.u32

Test(exec_alu_integer, carries)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    EXPECT(s, "v_add_co_u32 v0, vcc, v2, v4", CARRIED((int64_t)a.u32 + b.u32));
    EXPECT(s, "v_sub_co_u32 v0, vcc, v2, v4", CARRIED((int64_t)a.u32 - b.u32));
    EXPECT(s, "v_subrev_co_u32 v0, vcc, v2, v4", CARRIED((int64_t)b.u32 - a.u32));
    EXPECT(s, "v_addc_co_u32 v0, vcc, v2, v4, vcc", CARRIED((int64_t)a.u32 + b.u32 + flag));
    EXPECT(s, "v_subb_co_u32 v0, vcc, v2, v4, vcc", CARRIED((int64_t)a.u32 - b.u32 - flag));
    EXPECT(s, "v_subbrev_co_u32 v0, vcc, v2, v4, vcc", CARRIED((int64_t)b.u32 - a.u32 - flag));
    EXPECT(s, "v_add_co_u32 v0, vcc, v2, v4 clamp", CARRIED((int64_t)a.u32 + b.u32);
           d.u32 = to_u32(exact));
    EXPECT(s, "v_subb_co_u32 v0, vcc, v2, v4, vcc clamp", CARRIED((int64_t)a.u32 - b.u32 - flag);
           d.u32 = to_u32(exact));
    sheet_verify(s);

    s = sheet_new("gfx1030", SAMPLES_INTEGER);
    EXPECT(s, "v_add_co_ci_u32 v0, vcc, v2, v4, vcc", CARRIED((int64_t)a.u32 + b.u32 + flag));
    EXPECT(s, "v_add_co_u32 v0, null, v2, v4", d.u32 = a.u32 + b.u32);
    EXPECT(s, "v_mad_u64_u32 v[0:1], vcc, v2, v4, v[6:7]",
           flag = __builtin_add_overflow((uint64_t)a.u32 * b.u32, c.u64, &d.u64));
    EXPECT(s, "v_mad_i64_i32 v[0:1], vcc, v2, v4, v[6:7]",
           __int128 sum = (__int128)a.i32 * b.i32 + c.i64;
           d.u64 = sum; flag = sum < 0);
    EXPECT(s, "v_mad_u64_u32 v[0:1], null, v2, v4, v[6:7] clamp",
           d.u64 = MIN((__int128)a.u32 * b.u32 + c.u64, UINT64_MAX));
    EXPECT(s, "v_mad_i64_i32 v[0:1], null, v2, v4, v[6:7] clamp",
           d.i64 = CLAMP((__int128)a.i32 * b.i32 + c.i64, INT64_MIN, INT64_MAX));
    sheet_verify(s);
}

Test(exec_alu_integer, one_mnemonic_has_a_carry_only_on_older_targets)
{
    Sheet *s = sheet_new("gfx600", SAMPLES_INTEGER);
    EXPECT(s, "v_add_i32 v0, vcc, v2, v4", CARRIED((int64_t)a.u32 + b.u32));
    sheet_verify(s);
    s = sheet_new("gfx803", SAMPLES_INTEGER);
    EXPECT(s, "v_add_u32 v0, vcc, v2, v4", CARRIED((int64_t)a.u32 + b.u32));
    sheet_verify(s);
    s = sheet_new("gfx942", SAMPLES_INTEGER);
    EXPECT(s, "v_add_u32 v0, v2, v4", d.u32 = a.u32 + b.u32);
    EXPECT(s, "v_add_i32 v0, v2, v4 clamp", d.i32 = to_i32((int64_t)a.i32 + b.i32));
    EXPECT(s, "v_lshl_add_u64 v[0:1], v[2:3], 3, v[6:7]", d.u64 = a.u64 * 8 + c.u64);
    EXPECT(s, "v_lshl_add_u64 v[0:1], v[2:3], 0, -1", d.u64 = a.u64 - 1);
    sheet_verify(s);
}

Test(exec_alu_integer, dwords)
{
    Sheet *s = sheet_new("gfx1030", SAMPLES_INTEGER);
    EXPECT(s, "v_add_nc_u32 v0, v2, v4", d.u32 = a.u32 + b.u32);
    EXPECT(s, "v_sub_nc_u32 v0, v2, v4", d.u32 = a.u32 - b.u32);
    EXPECT(s, "v_subrev_nc_u32 v0, v2, v4", d.u32 = b.u32 - a.u32);
    EXPECT(s, "v_add_nc_i32 v0, v2, v4", d.u32 = a.u32 + b.u32);
    EXPECT(s, "v_add_nc_u32 v0, v2, v4 clamp", d.u32 = to_u32((int64_t)a.u32 + b.u32));
    EXPECT(s, "v_sub_nc_u32 v0, v2, v4 clamp", d.u32 = to_u32((int64_t)a.u32 - b.u32));
    EXPECT(s, "v_subrev_nc_u32 v0, v2, v4 clamp", d.u32 = to_u32((int64_t)b.u32 - a.u32));
    EXPECT(s, "v_sub_nc_i32 v0, v2, v4 clamp", d.i32 = to_i32((int64_t)a.i32 - b.i32));
    EXPECT(s, "v_add3_u32 v0, v2, v4, v6", d.u32 = a.u32 + b.u32 + c.u32);
    EXPECT(s, "v_xad_u32 v0, v2, v4, v6", d.u32 = (a.u32 ^ b.u32) + c.u32);
    EXPECT(s, "v_lshl_add_u32 v0, v2, v4, v6", d.u32 = (a.u32 << b.u32 % 32) + c.u32);
    EXPECT(s, "v_add_lshl_u32 v0, v2, v4, v6", d.u32 = (a.u32 + b.u32) << c.u32 % 32);
    EXPECT(s, "v_mul_lo_u32 v0, v2, v4", d.u32 = a.u32 * b.u32);
    EXPECT(s, "v_mul_hi_u32 v0, v2, v4", d.u32 = (uint64_t)a.u32 * b.u32 >> 32);
    EXPECT(s, "v_mul_hi_i32 v0, v2, v4", d.i32 = (int64_t)a.i32 * b.i32 >> 32);
    EXPECT(s, "v_mul_u32_u24 v0, v2, v4", d.u32 = u24(a) * u24(b));
    EXPECT(s, "v_mul_i32_i24 v0, v2, v4", d.u32 = i24(a) * i24(b));
    EXPECT(s, "v_mul_u32_u24 v0, v2, v4 clamp", d.u32 = to_u32(u24(a) * u24(b)));
    EXPECT(s, "v_mul_i32_i24 v0, v2, v4 clamp", d.u32 = to_i32(i24(a) * i24(b)));
    EXPECT(s, "v_mul_hi_u32_u24 v0, v2, v4", d.u32 = u24(a) * u24(b) >> 32);
    EXPECT(s, "v_mul_hi_i32_i24 v0, v2, v4", d.u32 = i24(a) * i24(b) >> 32);
    EXPECT(s, "v_mad_u32_u24 v0, v2, v4, v6", d.u32 = u24(a) * u24(b) + c.u32);
    EXPECT(s, "v_mad_i32_i24 v0, v2, v4, v6", d.u32 = i24(a) * i24(b) + c.i32);
    EXPECT(s, "v_mad_u32_u24 v0, v2, v4, v6 clamp", d.u32 = to_u32(u24(a) * u24(b) + c.u32));
    EXPECT(s, "v_mad_i32_i24 v0, v2, v4, v6 clamp", d.u32 = to_i32(i24(a) * i24(b) + c.i32));
    EXPECT(s, "v_mad_u32_u16 v0, v2, v4, v6 op_sel:[0,1,0,0]",
           d.u32 = (int64_t)a.u16 * b.u16s[1] + c.u32);
    EXPECT(s, "v_mad_i32_i16 v0, v2, v4, v6 clamp", d.u32 = to_i32((int64_t)a.i16 * b.i16 + c.i32));
    sheet_verify(s);
}

Test(exec_alu_integer, words)
{
    Sheet *s = sheet_new("gfx1030", SAMPLES_INTEGER);
    EXPECT(s, "v_add_nc_u16 v0, v2, v4", d.u16 = a.u16 + b.u16);
    EXPECT(s, "v_sub_nc_u16 v0, v2, v4", d.u16 = a.u16 - b.u16);
    EXPECT(s, "v_add_nc_u16 v0, v2, v4 clamp", d.u16 = to_u16(a.u16 + b.u16));
    EXPECT(s, "v_sub_nc_u16 v0, v2, v4 clamp", d.u16 = to_u16(a.u16 - b.u16));
    EXPECT(s, "v_add_nc_i16 v0, v2, v4 clamp", d.i16 = to_i16(a.i16 + b.i16));
    EXPECT(s, "v_sub_nc_i16 v0, v2, v4 clamp", d.i16 = to_i16(a.i16 - b.i16));
    EXPECT(s, "v_mul_lo_u16 v0, v2, v4", d.u16 = a.u32 * b.u32);
    EXPECT(s, "v_mad_u16 v0, v2, v4, v6", d.u16 = a.u32 * b.u32 + c.u32);
    EXPECT(s, "v_mad_u16 v0, v2, v4, v6 clamp", d.u16 = to_u16((int64_t)a.u16 * b.u16 + c.u16));
    EXPECT(s, "v_mad_i16 v0, v2, v4, v6 clamp", d.i16 = to_i16(a.i16 * b.i16 + c.i16));
    EXPECT_HALVES(s, "v_pk_add_u16 v0, v2, v4", d.u16s[h] = a.u16s[h] + b.u16s[h]);
    EXPECT_HALVES(s, "v_pk_sub_i16 v0, v2, v4", d.u16s[h] = a.u16s[h] - b.u16s[h]);
    EXPECT_HALVES(s, "v_pk_add_u16 v0, v2, v4 clamp", d.u16s[h] = to_u16(a.u16s[h] + b.u16s[h]));
    EXPECT_HALVES(s, "v_pk_sub_u16 v0, v2, v4 clamp", d.u16s[h] = to_u16(a.u16s[h] - b.u16s[h]));
    EXPECT_HALVES(s, "v_pk_add_i16 v0, v2, v4 clamp", d.i16s[h] = to_i16(a.i16s[h] + b.i16s[h]));
    EXPECT_HALVES(s, "v_pk_sub_i16 v0, v2, v4 clamp", d.i16s[h] = to_i16(a.i16s[h] - b.i16s[h]));
    EXPECT_HALVES(s, "v_pk_mul_lo_u16 v0, v2, v4", d.u16s[h] = a.i16s[h] * b.i16s[h]);
    EXPECT_HALVES(s, "v_pk_mad_u16 v0, v2, v4, v6", d.u16s[h] = a.i16s[h] * b.i16s[h] + c.i16s[h]);
    EXPECT_HALVES(s, "v_pk_mad_i16 v0, v2, v4, v6 clamp",
                  d.i16s[h] = to_i16(a.i16s[h] * b.i16s[h] + c.i16s[h]));
    sheet_verify(s);
}

static int64_t sad(const uint8_t *a, const uint8_t *b, bool skips_zeros)
{
    int64_t sum = 0;
    for (int i = 0; i < 4; i++)
        sum += skips_zeros && b[i] == 0 ? 0 : abs(a[i] - b[i]);
    return sum;
}

Test(exec_alu_integer, sums_of_differences)
{
    Sheet *s = sheet_new("gfx900", SAMPLES_INTEGER);
    EXPECT(s, "v_sad_u8 v0, v2, v4, v6", d.u32 = sad(a.u8s, b.u8s, false) + c.u32);
    EXPECT(s, "v_sad_u8 v0, v2, v4, v6 clamp", d.u32 = to_u32(sad(a.u8s, b.u8s, false) + c.u32));
    EXPECT(s, "v_msad_u8 v0, v2, v4, v6", d.u32 = sad(a.u8s, b.u8s, true) + c.u32);
    EXPECT(s, "v_sad_hi_u8 v0, v2, v4, v6", d.u32 = (sad(a.u8s, b.u8s, false) << 16) + c.u32);
    EXPECT(s, "v_sad_u16 v0, v2, v4, v6",
           d.u32 = abs(a.u16 - b.u16) + abs(a.u16s[1] - b.u16s[1]) + c.u32);
    EXPECT(s, "v_sad_u32 v0, v2, v4, v6", d.u32 = labs((int64_t)a.u32 - b.u32) + c.u32);
    EXPECT(s, "v_qsad_pk_u16_u8 v[0:1], v[2:3], v4, v[6:7]",
           for (int i = 0; i < 4; i++) d.u16s[i] = sad(a.u8s + i, b.u8s, false) + c.u16s[i]);
    EXPECT(s, "v_mqsad_pk_u16_u8 v[0:1], v[2:3], v4, v[6:7]",
           for (int i = 0; i < 4; i++) d.u16s[i] = sad(a.u8s + i, b.u8s, true) + c.u16s[i]);
    EXPECT_HALVES(s, "v_mqsad_u32_u8 v[0:3], v[6:7], v4, v[4:7]",
                  d.u32s[h] = sad(c.u8s + h, b.u8s, true) + b.u32s[h]);
    EXPECT(s, "v_lerp_u8 v0, v2, v4, v6",
           for (int i = 0; i < 4; i++) d.u8s[i] = (a.u8s[i] + b.u8s[i] + c.u8s[i] % 2) / 2);
    sheet_verify(s);
}

Test(exec_alu_integer, of_64_bits_on_gfx1250)
{
    Sheet *s = sheet_new("gfx1250", SAMPLES_INTEGER);
    EXPECT(s, "v_add_nc_u64 v[0:1], v[2:3], v[4:5]", d.u64 = a.u64 + b.u64);
    EXPECT(s, "v_add_nc_u64 v[0:1], v[2:3], v[4:5] clamp",
           d.u64 = a.u64 + b.u64 < a.u64 ? UINT64_MAX : a.u64 + b.u64);
    EXPECT(s, "v_sub_nc_u64 v[0:1], v[2:3], v[4:5]", d.u64 = a.u64 - b.u64);
    EXPECT(s, "v_sub_nc_u64 v[0:1], v[2:3], v[4:5] clamp",
           d.u64 = a.u64 < b.u64 ? 0 : a.u64 - b.u64);
    EXPECT(s, "v_mul_u64 v[0:1], v[2:3], v[4:5]", d.u64 = a.u64 * b.u64);
    EXPECT(s, "v_mad_u32 v0, v2, v4, v6", d.u32 = a.u32 * b.u32 + c.u32);
    EXPECT(s, "v_mad_nc_u64_u32 v[0:1], v2, v4, v[6:7]", d.u64 = (uint64_t)a.u32 * b.u32 + c.u64);
    EXPECT(s, "v_mad_nc_i64_i32 v[0:1], v2, v4, v[6:7]",
           d.u64 = (uint64_t)((int64_t)a.i32 * b.i32) + c.u64);
    EXPECT(s, "v_add_nc_u64 v[0:1], 0x12345678ffffffff, v[4:5]",
           d.u64 = 0x12345678ffffffff + b.u64);
    EXPECT(s, "s_add_nc_u64 s[0:1], s[2:3], 0x1ffffffff", d.u64 = a.u64 + 0x1ffffffff);
    EXPECT(s, "s_mov_b64 s[0:1], 0x123456789abcdef0", d.u64 = 0x123456789abcdef0);
    sheet_verify(s);
    // A literal of 32 bits extends its sign only for a signed operand (CDNA5 manual, 4.1).
    EXPECT_KNOWN({"gfx1250", "v_max_i64 v[0:1], -100, v[2:3]", INT64_MIN, 0, 0, (uint64_t)-100, 0},
                 {"gfx1250", ".long 0x500004ff, 0x80000000", 1, 0, 0, 0x80000001, 0});
}

Test(exec_alu_integer, a_sum_saturates_before_its_minimum_or_maximum)
{
    Sheet *s = sheet_new("gfx1250", SAMPLES_INTEGER);
    for (int i = 0; i < 4; i++) {
        const char *name = i & 1 ? "max" : "min", *clamp = i & 2 ? "clamp" : "";
        int64_t least = i & 2 ? 0 : INT64_MIN;
#define PICK(x, y, low, high, z)                                       \
    MAX(least, (i & 1 ? MAX(clamped((int64_t)(x) + (y), low, high), z) \
                      : MIN(clamped((int64_t)(x) + (y), low, high), z)))
        EXPECT_FORMATTED(s, ("v_add_%s_u32 v0, v2, v4, v6 %s", name, clamp),
                         d.u32 = PICK(a.u32, b.u32, 0, UINT32_MAX, c.u32));
        EXPECT_FORMATTED(s, ("v_add_%s_i32 v0, v2, v4, v6 %s", name, clamp),
                         d.u32 = PICK(a.i32, b.i32, INT32_MIN, INT32_MAX, c.i32));
        EXPECT_FORMATTED(s, ("v_pk_add_%s_u16 v0, v2, v4, v6 %s", name, clamp),
                         for (int h = 0; h < 2; h++) d.u16s[h] =
                             PICK(a.u16s[h], b.u16s[h], 0, UINT16_MAX, c.u16s[h]));
        EXPECT_FORMATTED(s, ("v_pk_add_%s_i16 v0, v2, v4, v6 %s", name, clamp),
                         for (int h = 0; h < 2; h++) d.u16s[h] =
                             PICK(a.i16s[h], b.i16s[h], INT16_MIN, INT16_MAX, c.i16s[h]));
    }
    sheet_verify(s);
}
