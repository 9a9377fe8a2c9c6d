#include "isa/encoding.h"

static const DppControl dpp_controls[] = {
    {0x101, 0x10f, "row_shl", 1, DIALECT_GFX8, DIALECT_GFX12},
    {0x111, 0x11f, "row_shr", 1, DIALECT_GFX8, DIALECT_GFX12},
    {0x121, 0x12f, "row_ror", 1, DIALECT_GFX8, DIALECT_GFX12},
    {0x130, 0x130, "wave_shl", 1, DIALECT_GFX8, DIALECT_GFX942},
    {0x134, 0x134, "wave_rol", 1, DIALECT_GFX8, DIALECT_GFX942},
    {0x138, 0x138, "wave_shr", 1, DIALECT_GFX8, DIALECT_GFX942},
    {0x13c, 0x13c, "wave_ror", 1, DIALECT_GFX8, DIALECT_GFX942},
    {0x140, 0x140, "row_mirror", -1, DIALECT_GFX8, DIALECT_GFX12},
    {0x141, 0x141, "row_half_mirror", -1, DIALECT_GFX8, DIALECT_GFX12},
    {0x142, 0x142, "row_bcast", 15, DIALECT_GFX8, DIALECT_GFX942},
    {0x143, 0x143, "row_bcast", 31, DIALECT_GFX8, DIALECT_GFX942},
    {0x150, 0x15f, "row_newbcast", 0, DIALECT_GFX90A, DIALECT_GFX942},
    {0x150, 0x15f, "row_share", 0, DIALECT_GFX10, DIALECT_GFX12},
    {0x160, 0x16f, "row_xmask", 0, DIALECT_GFX10, DIALECT_GFX12},
};

const DppControl *find_dpp_control(Dialect dialect, uint32_t control)
{
    for (size_t i = 0; i < sizeof dpp_controls / sizeof dpp_controls[0]; i++) {
        const DppControl *row = &dpp_controls[i];
        if (control >= row->first && control <= row->last && dialect >= row->oldest &&
            dialect <= row->newest)
            return row;
    }
    return NULL;
}

WaitcntFields waitcnt_fields(Dialect dialect, uint16_t immediate)
{
    if (dialect >= DIALECT_GFX11)
        return (WaitcntFields){
            .vm = immediate >> 10, .exp = immediate & 7, .lgkm = immediate >> 4 & 63};
    uint32_t vm_high = dialect >= DIALECT_GFX9 ? immediate >> 14 : 0;
    return (WaitcntFields){.vm = (immediate & 15) | vm_high << 4,
                           .exp = immediate >> 4 & 7,
                           .lgkm = immediate >> 8 & (dialect == DIALECT_GFX10 ? 63 : 15)};
}

// A 16-bit integer gets the bits of the f32, and a packed float has nothing in its high half:
// LLVM's getInlineEncodingV216.
uint64_t inline_float_bits(uint32_t code, OperandType type, uint32_t dwords)
{
    static const struct {
        uint16_t f16, bf16;
        uint32_t f32;
        uint64_t f64;
    } floats[] = {
        {0x3800, 0x3f00, 0x3f000000, 0x3fe0000000000000},
        {0xb800, 0xbf00, 0xbf000000, 0xbfe0000000000000},
        {0x3c00, 0x3f80, 0x3f800000, 0x3ff0000000000000},
        {0xbc00, 0xbf80, 0xbf800000, 0xbff0000000000000},
        {0x4000, 0x4000, 0x40000000, 0x4000000000000000},
        {0xc000, 0xc000, 0xc0000000, 0xc000000000000000},
        {0x4400, 0x4080, 0x40800000, 0x4010000000000000},
        {0xc400, 0xc080, 0xc0800000, 0xc010000000000000},
        {0x3118, 0x3e22, 0x3e22f983, 0x3fc45f306dc9c882},
    };
    if (type == TYPE_F16 || type == TYPE_PACKED_F16)
        return floats[code - CODE_HALF].f16;
    if (type == TYPE_BF16 || type == TYPE_PACKED_BF16)
        return floats[code - CODE_HALF].bf16;
    return is_64_bits(type, dwords) ? floats[code - CODE_HALF].f64 : floats[code - CODE_HALF].f32;
}
