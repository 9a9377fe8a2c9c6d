// MUBUF and MTBUF, and gfx12's VBUFFER.
#include "isa/decode/memory.h"

typedef struct {
    Field opcode, opcode_high, offset, offen, idxen, addr64, lds, tfe, agpr, format;
    Field address, data, descriptor, soffset;
    PolicyLayout policy;
} BufferLayout;

#define OPERANDS                                                          \
    .offset = BITS(11, 0), .address = BITS(39, 32), .data = BITS(47, 40), \
    .descriptor = BITS(52, 48), .soffset = BITS(63, 56), .format = BITS(25, 19)
#define EARLY OPERANDS, .offen = BIT(12), .idxen = BIT(13), .policy.glc = BIT(14)
#define GFX6 EARLY, .addr64 = BIT(15), .policy.slc = BIT(54), .tfe = BIT(55)
#define GFX8_UNTYPED EARLY, .opcode = BITS(24, 18), .lds = BIT(16), .policy.slc = BIT(17)
#define GFX8_TYPED EARLY, .opcode = BITS(18, 15), .policy.slc = BIT(54)
#define GFX10 EARLY, .policy.dlc = BIT(15), .policy.slc = BIT(54), .tfe = BIT(55)
#define GFX11                                                     \
    OPERANDS, .tfe = BIT(53), .offen = BIT(54), .idxen = BIT(55), \
        .policy = {.slc = BIT(12), .dlc = BIT(13), .glc = BIT(14)}
#define GFX12                                                                                \
    .soffset = BITS(6, 0), .tfe = BIT(22), .data = BITS(39, 32), .descriptor = BITS(47, 43), \
    .format = BITS(61, 55), .offen = BIT(62), .idxen = BIT(63), .address = BITS(71, 64),     \
    .offset = BITS(95, 72), .policy = {GFX12_POLICY}

static const BufferLayout untyped_layouts[DIALECT_COUNT] = {
    [DIALECT_GFX6] = {GFX6, .opcode = BITS(24, 18), .lds = BIT(16)},
    [DIALECT_GFX7] = {GFX6, .opcode = BITS(24, 18), .lds = BIT(16)},
    [DIALECT_GFX8] = {GFX8_UNTYPED, .tfe = BIT(55)},
    [DIALECT_GFX9] = {GFX8_UNTYPED, .tfe = BIT(55)},
    [DIALECT_GFX90A] = {GFX8_UNTYPED, .agpr = BIT(55), .policy.scc = BIT(15)},
    [DIALECT_GFX942] = {GFX8_UNTYPED, .agpr = BIT(55), .policy.scc = BIT(15)},
    [DIALECT_GFX10] = {GFX10, .opcode = BITS(25, 18), .lds = BIT(16)},
    [DIALECT_GFX11] = {GFX11, .opcode = BITS(25, 18)},
    [DIALECT_GFX12] = {GFX12, .opcode = BITS(21, 14)},
};

static const BufferLayout typed_layouts[DIALECT_COUNT] = {
    [DIALECT_GFX6] = {GFX6, .opcode = BITS(18, 16)},
    [DIALECT_GFX7] = {GFX6, .opcode = BITS(18, 16)},
    [DIALECT_GFX8] = {GFX8_TYPED, .tfe = BIT(55)},
    [DIALECT_GFX9] = {GFX8_TYPED, .tfe = BIT(55)},
    [DIALECT_GFX90A] = {GFX8_TYPED, .agpr = BIT(55), .policy.scc = BIT(53)},
    [DIALECT_GFX942] = {GFX8_TYPED, .agpr = BIT(55), .policy.scc = BIT(53)},
    [DIALECT_GFX10] = {GFX10, .opcode = BITS(18, 16), .opcode_high = BIT(53)},
    [DIALECT_GFX11] = {GFX11, .opcode = BITS(18, 15)},
    [DIALECT_GFX12] = {GFX12, .opcode = BITS(17, 14)},
};

static void decode_address(Decoder *decoder, const BufferLayout *layout)
{
    Inst *inst = decoder->inst;
    uint32_t offen = inst_field(inst, layout->offen), idxen = inst_field(inst, layout->idxen);
    uint32_t addr64 = inst_field(inst, layout->addr64);
    inst->memory.flags |= offen * MEMORY_OFFEN | idxen * MEMORY_IDXEN | addr64 * MEMORY_ADDR64;
    inst->memory.offset = decoder->dialect == DIALECT_GFX12
                              ? inst_signed_field(inst, layout->offset)
                              : (int32_t)inst_field(inst, layout->offset);
    uint32_t dwords = 2 * addr64 + offen + idxen;
    if (dwords > 2)
        reject(decoder, DECODE_BAD_OPERAND);
    if (dwords > 0)
        set_vector(decoder, &inst->src[SRC_ADDRESS], untyped(dwords), REG_V0,
                   inst_field(inst, layout->address));
    set_scalar_register(decoder, &inst->src[SRC_BASE], untyped(4),
                        4 * inst_field(inst, layout->descriptor));
    set_source(decoder, &inst->src[SRC_SOFFSET], untyped(1), inst_field(inst, layout->soffset));
}

static void decode_data(Decoder *decoder, const BufferLayout *layout)
{
    Inst *inst = decoder->inst;
    if (inst->op == OP_LOAD && inst_field(inst, layout->lds))
        inst->op = OP_LOAD_TO_LDS;
    Reg file = inst_field(inst, layout->agpr) ? REG_A0 : REG_V0;
    uint32_t data = inst_field(inst, layout->data);
    set_vector_data(decoder, file, data);
    if (!returns_data(inst))
        return;
    uint32_t tfe = inst->op == OP_LOAD ? inst_field(inst, layout->tfe) : 0;
    inst->memory.flags |= tfe * MEMORY_TFE;
    set_vector(decoder, &inst->dst[0], untyped(shape_dwords(inst->row->dst[0]) + tfe), file, data);
}

static void decode_buffer(Decoder *decoder, Encoding encoding, Space space,
                          const BufferLayout *layout)
{
    Inst *inst = decoder->inst;
    take_words(decoder, decoder->dialect == DIALECT_GFX12 ? 3 : 2);
    uint32_t opcode = inst_field(inst, layout->opcode_high) << layout->opcode.width |
                      inst_field(inst, layout->opcode);
    if (!identify_memory(decoder, encoding, UNIT_VMEM, space, opcode))
        return;
    decode_policy(decoder, &layout->policy);
    if (encoding == ENCODING_MTBUF)
        inst->memory.format = inst_field(inst, layout->format);
    if (inst->op != OP_CACHE_CONTROL) {
        decode_address(decoder, layout);
        decode_data(decoder, layout);
    }
    list_memory_uses(decoder);
}

void decode_mubuf(Decoder *decoder)
{
    decode_buffer(decoder, ENCODING_MUBUF, SPACE_MUBUF, &untyped_layouts[decoder->dialect]);
}

void decode_mtbuf(Decoder *decoder)
{
    decode_buffer(decoder, ENCODING_MTBUF, SPACE_MTBUF, &typed_layouts[decoder->dialect]);
}
