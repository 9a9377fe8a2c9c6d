// SOP1, SOP2, SOPK, SOPC and SOPP.
#include "isa/decode/decoder.h"

enum { HARDWARE_REGISTER_FLAT_SCRATCH_LO = 20, HARDWARE_REGISTER_FLAT_SCRATCH_HI };

static uint8_t limit_of(uint32_t field, uint32_t all_ones)
{
    return (field & all_ones) == all_ones ? NO_WAIT : field & all_ones;
}

static void set_limit(const Decoder *decoder, Counter counter, uint32_t field)
{
    decoder->inst->wait.limit[counter] = limit_of(field, decoder->target->counter_max[counter]);
}

static void decode_wait(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    uint32_t waits_for = inst->row->waits_for;
    memset(&inst->wait, NO_WAIT, sizeof inst->wait);
    inst->unit = UNIT_CONTROL;
    // The SOPK forms add a register to the count, so only null gives a count that is known.
    if (inst->src[0].kind != OPERAND_NONE && inst->src[0].reg != REG_NULL)
        return;
    if (waits_for < COUNTER_COUNT) {
        set_limit(decoder, waits_for, inst->simm16);
    } else if (waits_for == WAITS_FOR_LOAD_AND_DS || waits_for == WAITS_FOR_STORE_AND_DS) {
        set_limit(decoder, waits_for == WAITS_FOR_LOAD_AND_DS ? COUNTER_VM : COUNTER_STORE,
                  inst->simm16 >> 8);
        set_limit(decoder, COUNTER_LGKM, inst->simm16);
    } else if (waits_for == WAITS_FOR_ALL || decoder->dialect == DIALECT_GFX12) {
        // gfx12 runs s_waitcnt as s_wait_idle.
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            set_limit(decoder, counter, 0);
    } else {
        WaitcntFields fields = waitcnt_fields(decoder->dialect, inst->simm16);
        set_limit(decoder, COUNTER_VM, fields.vm);
        set_limit(decoder, COUNTER_EXP, fields.exp);
        set_limit(decoder, COUNTER_LGKM, fields.lgkm);
    }
}

static void decode_alu_wait(const Decoder *decoder)
{
    uint32_t fields = decoder->inst->simm16;
    bool has_hold_count = decoder->target->family >= FAMILY_GFX10_3;
    decoder->inst->alu_wait = (AluWait){
        .va_vdst = limit_of(fields >> 12, 15),
        .va_sdst = limit_of(fields >> 9, 7),
        .va_ssrc = limit_of(fields >> 8, 1),
        .hold_cnt = has_hold_count ? limit_of(fields >> 7, 1) : NO_WAIT,
        .vm_vsrc = limit_of(fields >> 2, 7),
        .va_vcc = limit_of(fields >> 1, 1),
        .sa_sdst = limit_of(fields, 1),
    };
}

// From gfx10 on, s_setreg is the only way to write flat_scratch.
static void list_hardware_register(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    uint32_t id = inst->simm16 & 63;
    if (decoder->dialect != DIALECT_GFX10 ||
        (id != HARDWARE_REGISTER_FLAT_SCRATCH_LO && id != HARDWARE_REGISTER_FLAT_SCRATCH_HI))
        return;
    Reg half = REG_FLAT_SCRATCH_LO + id - HARDWARE_REGISTER_FLAT_SCRATCH_LO;
    if (inst->op == OP_S_GETREG_B32)
        read_implicitly(inst, half, 1);
    else
        write_implicitly(inst, half, 1);
}

static void make_relative_jump(Inst *inst)
{
    inst->flow = FLOW_BRANCH;
    inst->branch_target = inst->address + inst->size + inst->src[0].value;
}

static void interpret_immediate(const Decoder *decoder)
{
    Inst *inst = decoder->inst;
    if (inst->op == OP_WAIT)
        decode_wait(decoder);
    else if (inst->row->immediate == IMMEDIATE_BRANCH)
        inst->branch_target = inst->address + 4 + (uint64_t)((int64_t)(int16_t)inst->simm16 * 4);
    else if (inst->op == OP_S_ADD_PC_I64 && inst->src[0].kind == OPERAND_CONSTANT)
        make_relative_jump(inst);
    else if (inst->row->immediate == IMMEDIATE_ALU_WAIT)
        decode_alu_wait(decoder);
    else if (inst->row->immediate == IMMEDIATE_HARDWARE_REGISTER)
        list_hardware_register(decoder);
}

static void list_implicit_uses(const Decoder *decoder, uint32_t traits)
{
    Inst *inst = decoder->inst;
    // The saveexec forms say themselves how much of EXEC they use.
    bool sized = inst->encoding == ENCODING_SOP1 && inst->dst[0].kind != OPERAND_NONE;
    uint32_t exec_dwords = sized ? inst->dst[0].dwords : decoder->mask_dwords;
    if (traits & READS_EXEC)
        read_implicitly(inst, REG_EXEC_LO, exec_dwords);
    if (traits & READS_VCC)
        read_implicitly(inst, REG_VCC_LO, decoder->mask_dwords);
    if (traits & READS_SCC)
        read_implicitly(inst, REG_SCC, 1);
    if (traits & READS_M0)
        read_implicitly(inst, REG_M0, 1);
    if (traits & READS_DESTINATION)
        read_operand(decoder, &inst->dst[0], USE_WHOLE);
    if (traits & WRITES_EXEC)
        write_implicitly(inst, REG_EXEC_LO, exec_dwords);
    if (traits & WRITES_SCC)
        write_implicitly(inst, REG_SCC, 1);
    if (traits & WRITES_M0)
        write_implicitly(inst, REG_M0, 1);
}

static void set_immediate(const Decoder *decoder, Operand *operand, Shape shape)
{
    uint16_t immediate = decoder->inst->simm16;
    set_operand(decoder, operand, shape, immediate);
    operand->kind = OPERAND_CONSTANT;
    operand->value = operand->type == TYPE_I32 ? (uint32_t)(int16_t)immediate : immediate;
}

// The sources that have a field take first_code and then second_code.
static void decode_operands(Decoder *decoder, uint32_t first_code, uint32_t second_code)
{
    Inst *inst = decoder->inst;
    const OpcodeRow *row = inst->row;
    decoder->literal_word = 1;
    inst->flow = row->flow;
    inst->alu.compare = row->compare;
    if (row->dst[0]) {
        set_scalar_register(decoder, &inst->dst[0], row->dst[0], inst_bits(inst, 22, 16));
        write_operand(inst, &inst->dst[0], USE_WHOLE);
    }
    uint32_t code = first_code;
    for (uint32_t i = 0; row->src[i]; i++) {
        Shape shape = row->src[i];
        if (shape & SHAPE_TIED) {
            inst->src[i] = inst->dst[0];
        } else if (shape & SHAPE_IMMEDIATE) {
            set_immediate(decoder, &inst->src[i], shape);
        } else if (shape & SHAPE_LITERAL) {
            set_source(decoder, &inst->src[i], shape, CODE_LITERAL);
        } else {
            set_source(decoder, &inst->src[i], shape, code);
            code = second_code;
        }
        read_operand(decoder, &inst->src[i], USE_WHOLE);
    }
    if (row->traits)
        list_implicit_uses(decoder, row->traits);
    interpret_immediate(decoder);
}

void decode_sop1(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    if (!identify(decoder, ENCODING_SOP1, UNIT_SALU, SPACE_SOP1, inst_bits(inst, 15, 8)))
        return;
    if (inst->row->immediate)
        inst->simm16 = inst_bits(inst, 7, 0);
    decode_operands(decoder, inst_bits(inst, 7, 0), 0);
}

void decode_sop2(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    if (identify(decoder, ENCODING_SOP2, UNIT_SALU, SPACE_SOP2, inst_bits(inst, 29, 23)))
        decode_operands(decoder, inst_bits(inst, 7, 0), inst_bits(inst, 15, 8));
}

void decode_sopk(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    inst->simm16 = inst_bits(inst, 15, 0);
    if (identify(decoder, ENCODING_SOPK, UNIT_SALU, SPACE_SOPK, inst_bits(inst, 27, 23)))
        decode_operands(decoder, inst_bits(inst, 22, 16), 0);
}

void decode_sopc(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    if (!identify(decoder, ENCODING_SOPC, UNIT_SALU, SPACE_SOPC, inst_bits(inst, 22, 16)))
        return;
    if (inst->row->immediate)
        inst->simm16 = inst_bits(inst, 15, 8);
    decode_operands(decoder, inst_bits(inst, 7, 0), inst_bits(inst, 15, 8));
}

void decode_sopp(Decoder *decoder)
{
    Inst *inst = decoder->inst;
    inst->simm16 = inst_bits(inst, 15, 0);
    if (identify(decoder, ENCODING_SOPP, UNIT_CONTROL, SPACE_SOPP, inst_bits(inst, 22, 16)))
        decode_operands(decoder, 0, 0);
}
