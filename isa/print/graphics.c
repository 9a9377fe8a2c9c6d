// VINTRP, parameter loads and exports.
#include "isa/print/printer.h"

void put_attribute(Printer *printer, uint32_t attribute, uint32_t channel)
{
    start_operand(printer);
    put_format(printer, "attr%u.%c", attribute, "xyzw"[channel]);
}

void put_interpolation_parameter(Printer *printer, uint32_t parameter)
{
    static const char *const names[] = {"p10", "p20", "p0"};
    start_operand(printer);
    if (parameter < G_N_ELEMENTS(names))
        put(printer, names[parameter]);
    else
        put_format(printer, "invalid_param_%u", parameter);
}

void print_vintrp(Printer *printer)
{
    const Inst *inst = printer->inst;
    put(printer, printer->dialect >= DIALECT_GFX8 ? "_e32" : "");
    put_operand(printer, &inst->dst[0]);
    if (inst->row->src[1])
        put_operand(printer, &inst->src[1]);
    else
        put_interpolation_parameter(printer, inst_bits(inst, 7, 0));
    put_attribute(printer, inst_bits(inst, 15, 10), inst_bits(inst, 9, 8));
}

void print_parameter_load(Printer *printer)
{
    const Inst *inst = printer->inst;
    put_operand(printer, &inst->dst[0]);
    if (inst->row->traits & NAMES_ATTRIBUTE)
        put_attribute(printer, inst_bits(inst, 15, 10), inst_bits(inst, 9, 8));
    if (printer->dialect == DIALECT_GFX12)
        put_format(printer, " wait_va_vdst:%u wait_vm_vsrc:%u", inst_bits(inst, 19, 16),
                   inst_bits(inst, 23, 23));
    else
        put_format(printer, " wait_vdst:%u", inst_bits(inst, 19, 16));
}

void print_export_target(GString *text, const Target *target, uint32_t id)
{
    static const struct {
        uint8_t first, last;
        Dialect oldest, newest;
        const char *name;
    } kinds[] = {
        {0, 7, DIALECT_GFX6, DIALECT_GFX12, "mrt"},
        {8, 8, DIALECT_GFX6, DIALECT_GFX12, "mrtz"},
        {9, 9, DIALECT_GFX6, DIALECT_GFX10, "null"},
        {12, 15, DIALECT_GFX6, DIALECT_GFX942, "pos"},
        {12, 16, DIALECT_GFX10, DIALECT_GFX12, "pos"},
        {20, 20, DIALECT_GFX10, DIALECT_GFX12, "prim"},
        {21, 22, DIALECT_GFX11, DIALECT_GFX12, "dual_src_blend"},
        {32, 63, DIALECT_GFX6, DIALECT_GFX10, "param"},
    };
    Dialect dialect = dialect_of(target);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (id < kinds[i].first || id > kinds[i].last || dialect < kinds[i].oldest ||
            dialect > kinds[i].newest)
            continue;
        g_string_append(text, kinds[i].name);
        if (kinds[i].first != kinds[i].last)
            g_string_append_printf(text, "%u", id - kinds[i].first);
        return;
    }
    g_string_append_printf(text, "invalid_target_%u", id);
}

void print_export(Printer *printer)
{
    static const Operand off;
    const Inst *inst = printer->inst;
    const ExportFields *export = &inst->export;
    put(printer, " ");
    print_export_target(printer->text, printer->isa.target, export->target);
    for (uint32_t i = 0; i < 4; i++)
        put_operand_or_off(printer,
                           export->enabled >> i & 1 ? &inst->src[i >> export->compressed] : &off);
    put_flag(printer, "done", export->done);
    put_flag(printer, "compr", export->compressed);
    put_flag(printer, "vm", export->valid_mask);
    put_flag(printer, "row_en", export->row);
}
