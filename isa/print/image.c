// MIMG, VIMAGE and VSAMPLE.
#include "isa/print/printer.h"

static void put_data(Printer *printer)
{
    const Inst *inst = printer->inst;
    const Operand *data = &inst->src[SRC_DATA];
    bool has_status = inst->memory.image_flags & IMAGE_TFE;
    if (data->kind == OPERAND_NONE && inst->dst[0].kind == OPERAND_NONE) {
        start_operand(printer);
        put(printer, "off");
        return;
    }
    if (data->kind == OPERAND_NONE) {
        // LLVM leaves out the status register of lwe.
        bool hides_status = (inst->memory.flags & MEMORY_TFE) && !has_status;
        put_registers(printer, inst->dst[0].reg, inst->dst[0].dwords - hides_status);
        return;
    }
    put_registers(
        printer, data->reg,
        MIN(data->dwords + inst->src[SRC_DATA2].dwords + has_status, 256 - data->reg % 256));
}

// The decoder lists them first among the reads, in the order of their fields.
static void put_addresses(Printer *printer)
{
    const Inst *inst = printer->inst;
    uint32_t count = 0;
    while (reg_is_vector(inst->reads[count].first) && (inst->reads[count].use & USE_ADDRESS))
        count++;
    bool is_list = count > 1 || (inst->memory.flags & MEMORY_NSA);
    start_operand(printer);
    for (uint32_t i = 0; i < count; i++) {
        put(printer, i > 0 ? ", " : is_list ? "[" : "");
        print_registers(printer->text, inst->reads[i].first, inst->reads[i].count);
    }
    put(printer, is_list ? "]" : "");
}

static void put_modifiers(const Printer *printer)
{
    static const char *const dimensions[] = {"1D",       "2D",       "3D",      "CUBE",
                                             "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
    const MemoryFields *memory = &printer->inst->memory;
    if (memory->dmask != 0)
        put_format(printer, " dmask:0x%x", memory->dmask);
    if (printer->dialect >= DIALECT_GFX10)
        put_format(printer, " dim:SQ_RSRC_IMG_%s", dimensions[memory->dimension]);
    put_flag(printer, "unorm", memory->image_flags & IMAGE_UNORM);
    print_policy(printer);
    put_flag(printer, "r128", memory->image_flags & IMAGE_R128);
    put_flag(printer, "a16", memory->image_flags & IMAGE_A16);
    put_flag(printer, "tfe", memory->image_flags & IMAGE_TFE);
    put_flag(printer, "lwe", memory->image_flags & IMAGE_LWE);
    put_flag(printer, "da", memory->image_flags & IMAGE_ARRAY);
    put_flag(printer, "d16", memory->image_flags & IMAGE_D16);
}

void print_image(Printer *printer)
{
    const Inst *inst = printer->inst;
    put_data(printer);
    put_addresses(printer);
    // LLVM writes eight registers even for the four that r128 reads.
    put_registers(printer, inst->src[SRC_BASE].reg, inst->row->image.bvh ? 4 : 8);
    put_operand(printer, &inst->src[SRC_SAMPLER]);
    if (inst->row->image.bvh)
        put_flag(printer, "a16", inst->memory.image_flags & IMAGE_A16);
    else
        put_modifiers(printer);
}
