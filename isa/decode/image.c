// MIMG, and gfx12's VIMAGE and VSAMPLE. Operand widths follow LLVM's getAddrSizeMIMGOp and
// convertMIMGInst.
#include "isa/decode/memory.h"

enum { MAX_ADDRESS_FIELDS = 13 };

typedef struct {
    Field opcode, opcode_high, dmask, dimension, agpr;
    Field unorm, array, r128, a16, d16, tfe, lwe;
    Field extra_words; // of addresses, a byte each
    Field data, descriptor, sampler;
    PolicyLayout policy;
} ImageLayout;

#define EARLY                                                                       \
    .opcode = BITS(24, 18), .dmask = BITS(11, 8), .unorm = BIT(12), .lwe = BIT(17), \
    .data = BITS(47, 40), .descriptor = BITS(52, 48), .sampler = BITS(57, 53),      \
    .policy.glc = BIT(13), .policy.slc = BIT(25)
#define GFX6 EARLY, .array = BIT(14), .r128 = BIT(15), .tfe = BIT(16)
#define GFX9 EARLY, .opcode_high = BIT(0), .array = BIT(14), .a16 = BIT(15), .d16 = BIT(63)
#define GFX12                                                                                      \
    .dimension = BITS(2, 0), .r128 = BIT(4), .d16 = BIT(5), .a16 = BIT(6), .opcode = BITS(21, 14), \
    .dmask = BITS(25, 22), .data = BITS(39, 32), .descriptor = BITS(47, 43),                       \
    .policy = {GFX12_POLICY}

static const ImageLayout layouts[DIALECT_COUNT] = {
    [DIALECT_GFX6] = {GFX6},
    [DIALECT_GFX7] = {GFX6},
    [DIALECT_GFX8] = {GFX6, .d16 = BIT(63)},
    [DIALECT_GFX9] = {GFX9, .tfe = BIT(16)},
    [DIALECT_GFX90A] = {GFX9, .agpr = BIT(16), .policy.scc = BIT(7)},
    [DIALECT_GFX942] = {GFX9}, // whose table has no such opcode
    [DIALECT_GFX10] = {EARLY, .opcode_high = BIT(0), .extra_words = BITS(2, 1),
                       .dimension = BITS(5, 3), .policy.dlc = BIT(7), .r128 = BIT(15),
                       .tfe = BIT(16), .a16 = BIT(62), .d16 = BIT(63)},
    [DIALECT_GFX11] = {.extra_words = BIT(0),
                       .dimension = BITS(4, 2),
                       .unorm = BIT(7),
                       .dmask = BITS(11, 8),
                       .r128 = BIT(15),
                       .a16 = BIT(16),
                       .d16 = BIT(17),
                       .opcode = BITS(25, 18),
                       .data = BITS(47, 40),
                       .descriptor = BITS(52, 48),
                       .tfe = BIT(53),
                       .lwe = BIT(54),
                       .sampler = BITS(62, 58),
                       .policy = {.slc = BIT(12), .dlc = BIT(13), .glc = BIT(14)}},
    [DIALECT_GFX12] = {GFX12, .tfe = BIT(55)},
};

static const ImageLayout gfx12_sample_layout = {GFX12, .tfe = BIT(3), .unorm = BIT(13),
                                                .lwe = BIT(40), .sampler = BITS(61, 57)};

// The address registers come in parts, each with a field of its own where fields are enough.
typedef struct {
    uint8_t dwords[MAX_ADDRESS_FIELDS];
    uint32_t count;
} Parts;

static uint32_t address_dwords(const Inst *inst)
{
    static const struct {
        uint8_t coordinates, gradients;
    } dimensions[] = {{1, 2}, {2, 4}, {3, 6}, {3, 4}, {2, 2}, {3, 4}, {3, 4}, {4, 4}};
    const OpcodeRow *row = inst->row;
    uint32_t components =
        row->image.coordinates * dimensions[inst->memory.dimension].coordinates + row->image.level;
    if (inst->memory.image_flags & IMAGE_A16)
        components = (components + 1) / 2;
    uint32_t gradients = row->image.gradients * dimensions[inst->memory.dimension].gradients;
    if (row->image.half_gradients) // each direction starts a register
        gradients = (gradients / 2 + 1) & ~1U;
    return row->image.extra_addresses + components + gradients;
}

// The node, the extent, the origin, the direction and its inverse, which a16 packs together.
static Parts ray_parts(const Inst *inst)
{
    uint32_t kind = inst->row->image.bvh;
    if (kind == BVH_DUAL || kind == BVH_8)
        return (Parts){{2, 2, 3, 3, kind == BVH_DUAL ? 2 : 1}, 5};
    return (Parts){{kind == BVH_64 ? 2 : 1, 1, 3, 3, 3},
                   inst->memory.image_flags & IMAGE_A16 ? 4 : 5};
}

static uint32_t total_dwords(const Parts *parts)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < parts->count; i++)
        total += parts->dwords[i];
    return total;
}

// A register a field. From gfx11 on the last field starts all that are left.
static Parts address_parts(Decoder *decoder, uint32_t fields)
{
    const Inst *inst = decoder->inst;
    uint32_t total;
    if (inst->row->image.bvh) {
        Parts ray = ray_parts(inst);
        if (fields > 1 && decoder->dialect >= DIALECT_GFX11)
            return ray;
        total = total_dwords(&ray);
    } else {
        total = decoder->dialect >= DIALECT_GFX10 ? address_dwords(inst)
                                                  : shape_dwords(inst->row->src[SRC_ADDRESS]);
    }
    Parts parts = {.count = total < fields ? total : fields};
    memset(parts.dwords, 1, parts.count);
    parts.dwords[parts.count - 1] += total - parts.count;
    if (decoder->dialect == DIALECT_GFX10 && fields > 1 && total > fields)
        reject(decoder, DECODE_BAD_OPERAND);
    return parts;
}

static uint32_t address_field(const Decoder *decoder, uint32_t index)
{
    uint32_t low = index == 0 ? 32 : 56 + 8 * index;
    if (decoder->dialect == DIALECT_GFX12)
        low = index == 4 ? 56 : 64 + 8 * index;
    return inst_bits(decoder->inst, low + 7, low);
}

static void decode_addresses(Decoder *decoder, uint32_t fields)
{
    Inst *inst = decoder->inst;
    Parts parts = address_parts(decoder, fields);
    bool moves_ray = inst->row->image.bvh == BVH_DUAL || inst->row->image.bvh == BVH_8;
    for (uint32_t i = 0; i < parts.count; i++) {
        Operand part = {0};
        set_vector(decoder, &part, untyped(parts.dwords[i]), REG_V0, address_field(decoder, i));
        read_operand(decoder, &part, USE_WHOLE | USE_ADDRESS);
        if (i == 0)
            inst->src[SRC_ADDRESS] = part;
        if (moves_ray && (i == 2 || i == 3))
            write_operand(inst, &part, USE_WHOLE);
    }
}

static uint32_t data_dwords(const Decoder *decoder)
{
    const Inst *inst = decoder->inst;
    if (inst->row->image.bvh)
        return inst->row->image.bvh >= BVH_DUAL ? 10 : 4;
    bool packs = (inst->memory.flags & MEMORY_D16_LOW) && target_packs_d16(decoder->target);
    return packs ? (inst->memory.components + 1) / 2 : inst->memory.components;
}

static void decode_data(Decoder *decoder, const ImageLayout *layout)
{
    Inst *inst = decoder->inst;
    MemoryFields *memory = &inst->memory;
    memory->components = memory->dmask == 0 ? 1 : __builtin_popcount(memory->dmask);
    if (inst->row->image.four_results)
        memory->components = 4;
    if ((memory->image_flags & IMAGE_D16) && inst->op != OP_ATOMIC && inst->op != OP_IMAGE_BVH)
        memory->flags |= MEMORY_D16_LOW;
    uint32_t dwords = data_dwords(decoder), first = inst_field(inst, layout->data);
    Reg file = inst_field(inst, layout->agpr) ? REG_A0 : REG_V0;
    if (inst->op == OP_ATOMIC && dwords > 1 &&
        (memory->atomic == ATOMIC_CMPSWAP || memory->atomic == ATOMIC_CMPSWAP_FLOAT)) {
        dwords /= 2;
        set_vector(decoder, &inst->src[SRC_DATA2], untyped(dwords), file, first + dwords);
    }
    if (inst->op == OP_ATOMIC || inst->op == OP_STORE)
        set_vector(decoder, &inst->src[SRC_DATA], untyped(dwords), file, first);
    if (inst->op == OP_STORE || (inst->op == OP_ATOMIC && !returns_data(inst)))
        return;
    if (memory->image_flags & (IMAGE_TFE | IMAGE_LWE)) {
        memory->flags |= MEMORY_TFE;
        dwords++;
    }
    set_vector(decoder, &inst->dst[0], untyped(dwords), file, first);
}

static uint32_t image_flags(const Inst *inst, const ImageLayout *layout)
{
    return inst_field(inst, layout->unorm) * IMAGE_UNORM |
           inst_field(inst, layout->array) * IMAGE_ARRAY |
           inst_field(inst, layout->r128) * IMAGE_R128 | inst_field(inst, layout->a16) * IMAGE_A16 |
           inst_field(inst, layout->d16) * IMAGE_D16 | inst_field(inst, layout->tfe) * IMAGE_TFE |
           inst_field(inst, layout->lwe) * IMAGE_LWE;
}

void decode_mimg(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    bool is_gfx12 = decoder->dialect == DIALECT_GFX12;
    bool is_vsample = is_gfx12 && inst_bit(inst, 29);
    const ImageLayout *layout = is_vsample ? &gfx12_sample_layout : &layouts[decoder->dialect];
    uint32_t extra_words = inst_field(inst, layout->extra_words);
    take_words(decoder, is_gfx12 ? 3 : 2 + extra_words);
    uint32_t opcode = inst_field(inst, layout->opcode_high) << 7 | inst_field(inst, layout->opcode);
    const OpcodeRow *row = identify_memory(decoder, ENCODING_MIMG, UNIT_VMEM, SPACE_MIMG, opcode);
    if (!row)
        return;
    if (is_gfx12 && is_vsample != (row->image.sampler || (row->memory.flags & MEMORY_MSAA_LOAD)))
        reject(decoder, DECODE_UNKNOWN_OPCODE);
    decode_policy(decoder, &layout->policy);
    inst->memory.dmask = inst_field(inst, layout->dmask);
    inst->memory.dimension = inst_field(inst, layout->dimension);
    inst->memory.image_flags = image_flags(inst, layout);
    if (extra_words > 0)
        inst->memory.flags |= MEMORY_NSA;

    decode_addresses(decoder, is_gfx12 ? 5U - is_vsample : 1 + 4 * extra_words);
    decode_data(decoder, layout);
    bool short_descriptor = row->image.bvh || (inst->memory.image_flags & IMAGE_R128);
    set_scalar_register(decoder, &inst->src[SRC_BASE], untyped(short_descriptor ? 4 : 8),
                        4 * inst_field(inst, layout->descriptor));
    if (row->image.sampler)
        set_scalar_register(decoder, &inst->src[SRC_SAMPLER], untyped(4),
                            4 * inst_field(inst, layout->sampler));
    list_memory_uses(decoder);
}
