#include "tests/support/encodings.h"

typedef struct {
    FamilySet families;
    uint32_t first_word;             // with opcode 0
    uint8_t prefix_bits;             // the leading bits that name the encoding
    uint8_t opcode_low, opcode_bits; // its place in the first word
    uint8_t words;
    uint8_t source_low, sources; // 9-bit source fields
    uint32_t more_fixed_bits;    // of the first word
} Format;

#define EVERY ALL_FAMILIES
#define GCN1 FAMILIES(GFX6, GFX7)
#define GCN3 FAMILIES(GFX8, GFX950)
#define RDNA FAMILIES(GFX10_1, GFX1250)
#define RDNA1 FAMILIES(GFX10_1, GFX10_3)
#define RDNA3 FAMILIES(GFX11_0, GFX11_5)
#define RDNA4 FAMILIES(GFX12, GFX1250)
#define CDNA5 FAMILY(GFX1250)

// The chapter "Microcode Formats" of each manual.
// clang-format off
static const Format formats[] = {
    {EVERY,                0xbe800000, 9,  8,  8,  3, 0,  0, 0},        // SOP1
    {EVERY,                0x80000000, 2,  23, 7,  3, 0,  0, 0},        // SOP2, and SOPK from 96 on
    {EVERY,                0xbf000000, 9,  16, 7,  2, 0,  0, 0},        // SOPC
    {EVERY,                0xbf800000, 9,  16, 7,  1, 0,  0, 0},        // SOPP
    {EVERY,                0x7e000000, 7,  9,  7,  3, 0,  1, 0x10000},  // VOP1
    {EVERY,                0x00000000, 1,  25, 6,  3, 0,  1, 0},        // VOP2
    {EVERY,                0x7c000000, 7,  17, 8,  3, 0,  1, 0},        // VOPC
    {GCN1,                 0xd0000000, 6,  17, 9,  2, 32, 3, 0},        // VOP3
    {GCN3,                 0xd0000000, 6,  16, 10, 2, 32, 3, 0},        // VOP3, and VOP3P from 896 on
    {RDNA,                 0xd4000000, 6,  16, 10, 3, 32, 3, 0},        // VOP3
    {RDNA,                 0xcc000000, 9,  16, 7,  3, 32, 3, 0},        // VOP3P
    {RDNA3 | RDNA4,        0xc8000000, 6,  17, 9,  3, 0,  1, 0},        // VOPD
    {CDNA5,                0xcc800000, 9,  16, 7,  3, 32, 3, 0},        // VOP3P from 128 on
    {CDNA5,                0xcf000000, 8,  18, 6,  3, 0,  1, 0},        // VOPD3, by its first half
    {CDNA5,                0xcf000000, 8,  12, 6,  3, 0,  1, 0},        // and by its second
    {RDNA3 | RDNA4,        0xcd000000, 9,  16, 7,  2, 32, 3, 0},        // VINTERP
    {RDNA3 | RDNA4,        0xce000000, 8,  20, 2,  1, 0,  0, 0},        // LDSDIR
    {GCN1 | RDNA1,         0xc8000000, 6,  16, 2,  1, 0,  0, 0},        // VINTRP
    {GCN3,                 0xd4000000, 6,  16, 2,  1, 0,  0, 0},
    {GCN1,                 0xc0000000, 5,  22, 5,  2, 0,  0, 0},        // SMRD
    {GCN3,                 0xc0000000, 6,  18, 8,  2, 0,  0, 0},        // SMEM
    {RDNA1 | RDNA3,        0xf4000000, 6,  18, 8,  2, 0,  0, 0},
    {RDNA4,                0xf4000000, 6,  13, 6,  2, 0,  0, 0x180000},
    {GCN1 | RDNA,          0xd8000000, 6,  18, 8,  2, 0,  0, 0},        // DS
    {GCN3,                 0xd8000000, 6,  17, 8,  2, 0,  0, 0},
    {EVERY & ~RDNA4,       0xe0000000, 6,  18, 8,  2, 0,  0, 0},        // MUBUF
    {EVERY & ~RDNA4,       0xe8000000, 6,  15, 4,  2, 0,  0, 0},        // MTBUF
    {RDNA4,                0xc4000000, 6,  14, 8,  3, 0,  0, 0},        // VBUFFER
    {GCN1 | GCN3 | RDNA1,  0xdc000000, 6,  18, 7,  2, 0,  0, 0xc000},   // FLAT
    {GCN3 | RDNA1,         0xdc004000, 6,  18, 7,  2, 0,  0, 0xc000},   // scratch
    {GCN3 | RDNA1,         0xdc008000, 6,  18, 7,  2, 0,  0, 0xc000},   // global
    {RDNA3,                0xdc000000, 6,  16, 9,  2, 0,  0, 0},
    {RDNA4,                0xec000000, 8,  14, 7,  3, 0,  0, 0x200000}, // VFLAT
    {RDNA4,                0xed000000, 8,  14, 7,  3, 0,  0, 0x200000}, // VSCRATCH
    {RDNA4,                0xee000000, 8,  14, 7,  3, 0,  0, 0x200000}, // VGLOBAL
    {GCN1 | GCN3 | RDNA1,  0xf0000000, 6,  18, 7,  5, 0,  0, 1},        // MIMG
    {GCN3 | RDNA1,         0xf0000001, 6,  18, 7,  5, 0,  0, 1},        // its opcodes from 128 on
    {RDNA3,                0xf0000000, 6,  18, 8,  3, 0,  0, 0},
    {RDNA4,                0xd0000000, 6,  14, 8,  3, 0,  0, 0},        // VIMAGE
    {RDNA4,                0xe4000000, 6,  14, 8,  3, 0,  0, 0},        // VSAMPLE
    {GCN1 | RDNA,          0xf8000000, 6,  4,  6,  2, 0,  0, 0},        // EXP, by its target
    {GCN3,                 0xc4000000, 6,  4,  6,  2, 0,  0, 0},
};
// clang-format on

uint32_t opcode_slot_count(const Target *target)
{
    uint32_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (target_in(target, formats[i].families))
            count += 1U << formats[i].opcode_bits;
    return count;
}

static uint32_t below(GRand *random, uint32_t end)
{
    return g_rand_int(random) % end;
}

// Runs of random bits between runs of zeros, since most opcodes want their unused fields clear.
static uint32_t sparse_word(GRand *random, uint32_t eighths_filled)
{
    uint32_t mask = 0;
    for (uint32_t low = 0, width; low < 32; low += width) {
        width = 1 + below(random, 8);
        if (below(random, 8) < eighths_filled)
            mask |= ((1U << width) - 1) << low;
    }
    return g_rand_int(random) & mask;
}

static uint32_t source_code(GRand *random, bool is_first)
{
    static const uint16_t announcing_a_word[] = {233, 234, 249, 249, 250, 250, 254, 255, 255};
    switch (below(random, 8)) {
    case 0:
        return below(random, 256);
    case 1:
        return 235 + below(random, 21);
    case 2:
    case 3:
    case 4:
        return is_first ? announcing_a_word[below(random, G_N_ELEMENTS(announcing_a_word))]
                        : 256 + 8 * below(random, 28);
    default:
        return 256 + below(random, 256);
    }
}

static void fill_sources(const Format *format, Encoded *encoded, GRand *random)
{
    uint32_t *word = &encoded->words[format->source_low / 32];
    uint32_t used = format->sources == 3 ? 1 + below(random, 4) : format->sources;
    for (uint32_t i = 0; i < format->sources; i++) {
        *word &= ~(511U << 9 * i);
        *word |= i < used ? source_code(random, i == 0) << 9 * i : 0;
    }
}

Encoded random_words(const Target *target, uint32_t slot, GRand *random)
{
    const Format *format = formats;
    for (; !target_in(target, format->families) || slot >> format->opcode_bits; format++)
        if (target_in(target, format->families))
            slot -= 1U << format->opcode_bits;
    Encoded encoded = {.size = 4 * format->words};
    uint32_t eighths_filled = 1U << below(random, 4);
    for (uint32_t i = 0; i < format->words; i++)
        encoded.words[i] = sparse_word(random, eighths_filled);
    fill_sources(format, &encoded, random);
    uint32_t opcode_mask = ((1U << format->opcode_bits) - 1) << format->opcode_low;
    encoded.words[0] &= UINT32_MAX >> format->prefix_bits & ~opcode_mask & ~format->more_fixed_bits;
    encoded.words[0] |= format->first_word | slot << format->opcode_low;
    return encoded;
}

bool random_encoding(Isa isa, uint32_t slot, GRand *random, Inst *inst)
{
    for (uint32_t attempt = 0; attempt < 200; attempt++) {
        Encoded encoded = random_words(isa.target, slot, random);
        if (decode_words(isa, &encoded, inst) == DECODE_OK)
            return true;
    }
    return false;
}
