// Scalar memory, buffers and the flat segments.
#include "isa/buffer_format.h"
#include "isa/print/printer.h"

// The data, with the comparand that follows it.
static void put_data(Printer *printer)
{
    const Operand *data = &printer->inst->src[SRC_DATA];
    if (data->kind != OPERAND_NONE)
        put_registers(printer, data->reg, data->dwords + printer->inst->src[SRC_DATA2].dwords);
}

// Where one field names both.
static void put_data_or_result(Printer *printer)
{
    if (printer->inst->src[SRC_DATA].kind != OPERAND_NONE)
        put_data(printer);
    else
        put_operand(printer, &printer->inst->dst[0]);
}

static void put_signed_hex(const Printer *printer, int32_t value)
{
    put_format(printer, "%s0x%x", value < 0 ? "-" : "", ABS(value));
}

static void put_scalar_offset(Printer *printer)
{
    const Inst *inst = printer->inst;
    const Operand *soffset = &inst->src[SRC_SOFFSET];
    start_operand(printer);
    if (printer->dialect <= DIALECT_GFX7 && soffset->kind != OPERAND_REGISTER &&
        soffset->kind != OPERAND_SPECIAL) {
        put_format(printer, "0x%x", inst->size == 8 ? inst->words[1] : inst_bits(inst, 7, 0));
    } else if (soffset->kind == OPERAND_NONE) {
        put_signed_hex(printer, inst->memory.offset);
    } else {
        put_value(printer, soffset);
        bool has_both =
            printer->dialect >= DIALECT_GFX10
                ? inst->memory.offset != 0 || printer->dialect == DIALECT_GFX12
                : printer->dialect >= DIALECT_GFX9 && inst_bit(inst, 14) && inst_bit(inst, 17);
        if (has_both) {
            put(printer, " offset:");
            put_signed_hex(printer, inst->memory.offset);
        }
    }
}

static void put_prefetch_operands(Printer *printer)
{
    const Inst *inst = printer->inst;
    put_operand(printer, &inst->src[SRC_BASE]);
    start_operand(printer);
    put_signed_hex(printer, inst->memory.offset);
    const Operand *length = &inst->src[SRC_SOFFSET];
    put_registers(printer, length->kind == OPERAND_NONE ? REG_NULL : length->reg, 1);
    print_immediate(printer);
}

void print_scalar_memory(Printer *printer)
{
    const Inst *inst = printer->inst;
    if (inst->op == OP_PREFETCH) {
        put_prefetch_operands(printer);
        return;
    }
    if (inst->row->immediate)
        print_immediate(printer);
    put_data_or_result(printer);
    if (inst->row->src[SRC_BASE]) {
        put_operand(printer, &inst->src[SRC_BASE]);
        put_scalar_offset(printer);
    }
    print_policy(printer);
}

static const char *const data_formats[] = {
    "INVALID",     "8",        "16",          "8_8",        "32",      "16_16",
    "10_11_11",    "11_11_10", "10_10_10_2",  "2_10_10_10", "8_8_8_8", "32_32",
    "16_16_16_16", "32_32_32", "32_32_32_32", "RESERVED_15"};
static const char *const number_formats[] = {"UNORM", "SNORM", "USCALED",    "SSCALED",
                                             "UINT",  "SINT",  "RESERVED_6", "FLOAT"};

static void put_split_format(const Printer *printer, BufferFormat format)
{
    put(printer, " format:[");
    if (format.data != DATA_FORMAT_8)
        put_format(printer, "BUF_DATA_FORMAT_%s%s", data_formats[format.data],
                   format.number ? "," : "");
    bool is_opengl = format.number == NUMBER_FORMAT_SNORM_OGL && printer->dialect <= DIALECT_GFX7;
    if (format.number != NUMBER_FORMAT_UNORM)
        put_format(printer, "BUF_NUM_FORMAT_%s",
                   is_opengl ? "SNORM_OGL" : number_formats[format.number]);
    put(printer, "]");
}

static void put_buffer_format(const Printer *printer)
{
    uint32_t code = printer->inst->memory.format;
    BufferFormat format = buffer_format(printer->isa.target, code);
    if (format.data == DATA_FORMAT_8 && format.number == NUMBER_FORMAT_UNORM)
        return;
    if (printer->dialect < DIALECT_GFX10)
        put_split_format(printer, format);
    else if (format.data != DATA_FORMAT_INVALID)
        put_format(printer, " format:[BUF_FMT_%s_%s]", data_formats[format.data],
                   number_formats[format.number]);
    else if (code == 0)
        put(printer, " format:[BUF_FMT_INVALID]");
    else
        put_format(printer, " format:%u", code);
}

static bool has_lds_bit(const Inst *inst)
{
    return inst->op != inst->row->op;
}

void print_buffer(Printer *printer)
{
    const Inst *inst = printer->inst;
    uint32_t flags = inst->memory.flags;
    put_data_or_result(printer);
    if (inst->op != OP_CACHE_CONTROL && inst->op != OP_STORE_FROM_LDS)
        put_operand_or_off(printer, &inst->src[SRC_ADDRESS]);
    put_operand(printer, &inst->src[SRC_BASE]);
    put_operand(printer, &inst->src[SRC_SOFFSET]);
    if (flags & MEMORY_TYPED)
        put_buffer_format(printer);
    put_flag(printer, "idxen", flags & MEMORY_IDXEN);
    put_flag(printer, "offen", flags & MEMORY_OFFEN);
    put_flag(printer, "addr64", flags & MEMORY_ADDR64);
    put_number(printer, "offset", inst->memory.offset);
    put_flag(printer, "lds", inst->op == OP_STORE_FROM_LDS);
    print_policy(printer);
    put_flag(printer, "lds", has_lds_bit(inst));
    put_flag(printer, "tfe", flags & MEMORY_TFE);
}

void print_flat(Printer *printer)
{
    const Inst *inst = printer->inst;
    if (inst->op != OP_CACHE_CONTROL && inst->op != OP_TENSOR_STOP) {
        bool loads_to_lds = inst->op == OP_LOAD_TO_LDS;
        put_operand(printer, loads_to_lds ? &inst->src[SRC_LDS_ADDRESS] : &inst->dst[0]);
        if (!(inst->memory.flags & MEMORY_ADD_LANE) && inst->op != OP_TENSOR_SAVE)
            put_operand_or_off(printer, &inst->src[SRC_ADDRESS]);
        put_data(printer);
        if (!loads_to_lds)
            put_operand(printer, &inst->src[SRC_LDS_ADDRESS]);
        (inst->memory.segment == SEGMENT_FLAT ? put_operand
                                              : put_operand_or_off)(printer, &inst->src[SRC_BASE]);
    }
    put_number(printer, "offset", inst->memory.offset);
    print_policy(printer);
    put_flag(printer, "lds", has_lds_bit(inst));
}

// The last two groups are left out if both are null.
void print_tensor(Printer *printer)
{
    const Operand *groups = printer->inst->src;
    uint32_t count = groups[2].reg == REG_NULL && groups[3].reg == REG_NULL ? 2 : 4;
    for (uint32_t i = 0; i < count; i++)
        put_operand(printer, &groups[i]);
    print_policy(printer);
}
