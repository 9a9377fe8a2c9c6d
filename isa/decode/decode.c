// Picks the encoding by the leading bits.
#include "isa/decode/decoder.h"

static void decode_scalar(Decoder *decoder)
{
    uint32_t prefix = inst_bits(decoder->inst, 31, 23);
    if (prefix == 0x17f)
        decode_sopp(decoder);
    else if (prefix == 0x17e)
        decode_sopc(decoder);
    else if (prefix == 0x17d)
        decode_sop1(decoder);
    else if (prefix >= 0x160)
        decode_sopk(decoder);
    else
        decode_sop2(decoder);
}

static void decode_short_vector(Decoder *decoder)
{
    uint32_t prefix = inst_bits(decoder->inst, 31, 25);
    if (prefix == 0x3f)
        decode_vop1(decoder);
    else if (prefix == 0x3e)
        decode_vopc(decoder);
    else
        decode_vop2(decoder);
}

static void decode_gfx8_long_vector(Decoder *decoder)
{
    if (inst_bits(decoder->inst, 25, 23) == 7)
        decode_vop3p(decoder);
    else
        decode_vop3(decoder);
}

static void decode_rdna_packed_or_parameter(Decoder *decoder)
{
    uint32_t kind = inst_bits(decoder->inst, 25, 24);
    if (kind == 0)
        decode_vop3p(decoder);
    else if (kind == 1)
        decode_vinterp(decoder);
    else if (kind == 2)
        decode_ldsdir(decoder);
    else if (target_has(decoder->target, FEATURE_VOPD3))
        decode_vopd3(decoder);
    else
        reject(decoder, DECODE_UNKNOWN_OPCODE);
}

static void decode_gfx12_buffer(Decoder *decoder)
{
    if (inst_bits(decoder->inst, 21, 18) == 8)
        decode_mtbuf(decoder);
    else
        decode_mubuf(decoder);
}

// A target has images or tensors, never both.
static void decode_gfx12_image(Decoder *decoder)
{
    if (target_has(decoder->target, FEATURE_COMPUTE_ONLY))
        decode_tensor(decoder);
    else
        decode_mimg(decoder);
}

// By bits 29:26, where bits 31:30 are both set.
static void (*const other_encodings[GENERATION_COUNT][16])(Decoder *) = {
    [GENERATION_GFX6] = {[0x0] = decode_smem,
                         [0x1] = decode_smem,
                         [0x2] = decode_vintrp,
                         [0x4] = decode_vop3,
                         [0x6] = decode_ds,
                         [0x7] = decode_flat,
                         [0x8] = decode_mubuf,
                         [0xa] = decode_mtbuf,
                         [0xc] = decode_mimg,
                         [0xe] = decode_exp},
    [GENERATION_GFX8] = {[0x0] = decode_smem,
                         [0x1] = decode_exp,
                         [0x4] = decode_gfx8_long_vector,
                         [0x5] = decode_vintrp,
                         [0x6] = decode_ds,
                         [0x7] = decode_flat,
                         [0x8] = decode_mubuf,
                         [0xa] = decode_mtbuf,
                         [0xc] = decode_mimg},
    [GENERATION_GFX10] = {[0x2] = decode_vintrp,
                          [0x3] = decode_rdna_packed_or_parameter,
                          [0x5] = decode_vop3,
                          [0x6] = decode_ds,
                          [0x7] = decode_flat,
                          [0x8] = decode_mubuf,
                          [0xa] = decode_mtbuf,
                          [0xc] = decode_mimg,
                          [0xd] = decode_smem,
                          [0xe] = decode_exp},
    [GENERATION_GFX11] = {[0x2] = decode_vopd,
                          [0x3] = decode_rdna_packed_or_parameter,
                          [0x5] = decode_vop3,
                          [0x6] = decode_ds,
                          [0x7] = decode_flat,
                          [0x8] = decode_mubuf,
                          [0xa] = decode_mtbuf,
                          [0xc] = decode_mimg,
                          [0xd] = decode_smem,
                          [0xe] = decode_exp},
    [GENERATION_GFX12] = {[0x1] = decode_gfx12_buffer,
                          [0x2] = decode_vopd,
                          [0x3] = decode_rdna_packed_or_parameter,
                          [0x4] = decode_gfx12_image,
                          [0x5] = decode_vop3,
                          [0x6] = decode_ds,
                          [0x9] = decode_gfx12_image,
                          [0xb] = decode_flat,
                          [0xd] = decode_smem,
                          [0xe] = decode_exp},
};

static void decode_by_prefix(Decoder *decoder)
{
    uint32_t prefix = inst_bits(decoder->inst, 31, 26);
    if (prefix < 0x20)
        decode_short_vector(decoder);
    else if (prefix < 0x30)
        decode_scalar(decoder);
    else if (other_encodings[decoder->generation][prefix - 0x30])
        other_encodings[decoder->generation][prefix - 0x30](decoder);
    else
        reject(decoder, DECODE_UNKNOWN_OPCODE);
}

static void make_invalid(Inst *inst, const uint8_t *bytes, size_t available, uint64_t address)
{
    *inst =
        (Inst){.address = address, .row = &opcode_rows[0], .size = available < 4 ? available : 4};
    if (available > 0)
        memcpy(inst->words, bytes, inst->size);
}

DecodeStatus decode_with_msbs(Isa isa, uint8_t msbs, const uint8_t *bytes, size_t available,
                              uint64_t address, Inst *inst)
{
    static const uint8_t sgprs[GENERATION_COUNT] = {104, 102, 106, 106, 106};
    static const Inst blank;
    Dialect dialect = dialect_of(isa.target);
    Decoder decoder = {
        .inst = inst,
        .target = isa.target,
        .bytes = bytes,
        .available = available,
        .dialect = dialect,
        .generation = generation_of(dialect),
        .mask_dwords = isa.wave_size == 32 ? 1 : 2,
        .sgprs = sgprs[generation_of(dialect)],
        .msbs = msbs,
    };
    *inst = blank;
    inst->address = address;
    take_words(&decoder, 1);
    if (decoder.status == DECODE_OK)
        decode_by_prefix(&decoder);
    if (decoder.status != DECODE_OK)
        make_invalid(inst, bytes, available, address);
    return decoder.status;
}

DecodeStatus decode(Isa isa, const uint8_t *bytes, size_t available, uint64_t address, Inst *inst)
{
    return decode_with_msbs(isa, 0, bytes, available, address, inst);
}
