// The state of printing one instruction, and the steps that all encodings share.
#pragma once

#include "isa/encoding.h"
#include "isa/opcodes.h"
#include "isa/print.h"

typedef struct {
    GString *text;
    const Inst *inst;
    Isa isa;
    Dialect dialect;
    bool has_operand;  // one is printed already, so the next needs a comma
    bool names_halves; // a true16 operand gets its ".l" or ".h"
} Printer;

// Each prints what follows the mnemonic.
void print_scalar(Printer *printer);
void print_vector(Printer *printer);
void print_matrix(Printer *printer);
void print_scalar_memory(Printer *printer);
void print_lds(Printer *printer);
void print_buffer(Printer *printer);
void print_flat(Printer *printer);
void print_tensor(Printer *printer);
void print_image(Printer *printer);
void print_vintrp(Printer *printer);
void print_parameter_load(Printer *printer);
void print_export(Printer *printer);

// The immediate of a scalar instruction, in the syntax that its row names.
void print_immediate(Printer *printer);

// The cache bits of a memory instruction.
void print_policy(const Printer *printer);

#define put_format(printer, ...) g_string_append_printf((printer)->text, __VA_ARGS__)

static inline void put(const Printer *printer, const char *text)
{
    g_string_append(printer->text, text);
}

static inline void start_operand(Printer *printer)
{
    put(printer, printer->has_operand ? ", " : " ");
    printer->has_operand = true;
}

// " name", if it is set.
static inline void put_flag(const Printer *printer, const char *name, bool is_set)
{
    if (is_set)
        put_format(printer, " %s", name);
}

// " name:value", unless the value is 0.
static inline void put_number(const Printer *printer, const char *name, int32_t value)
{
    if (value != 0)
        put_format(printer, " %s:%d", name, value);
}

// " name:[1,0,1]", lowest bit first, unless the bits are those that go without saying.
void put_bit_list(const Printer *printer, const char *name, uint32_t bits, uint32_t count,
                  uint32_t usual);

// Bit N is whether source N has the modifier.
uint32_t sources_with(const Inst *inst, Modifier modifier);

// The register, constant or special value alone.
void put_value(const Printer *printer, const Operand *operand);

// Whether it is a literal that could be inline, which is written "lit(0x1)".
bool spells_lit(const Printer *printer, const Operand *operand);

// The value of an operand that is always a literal.
void put_literal(const Printer *printer, const Operand *operand);

// Each is the next operand. An absent operand prints nothing, or "off".
void put_operand(Printer *printer, const Operand *operand);
void put_operand_or_off(Printer *printer, const Operand *operand);
void put_registers(Printer *printer, Reg first, uint32_t count);
void put_attribute(Printer *printer, uint32_t attribute, uint32_t channel);
void put_interpolation_parameter(Printer *printer, uint32_t parameter);
